"""A tournament from its sign-up to its title."""

from dataclasses import replace

import pytest
from discord.utils import snowflake_time

from bot.club.tournaments import rounds
from bot.club.tournaments.pairing import Pairing
from bot.club.tournaments.state import Entrant, Plan, Tournament
from bot.delivery.tournaments import runner
from bot.panels.text import TEXT_LENGTH, length
from bot.screens.club.tournament import tournament_panel
from bot.storage import StorageFailure
from bot.tables import actions
from bot.tables.table import Person
from bot.wording import Refusal
from tests.cogs.club.conftest import record

WEEK = 7 * 86400


async def test_a_knockout_played_by_taps_names_its_winner_and_gives_a_title(club, night):
    small = {"switchedup": {"hand_size": "5"}}
    await club.bot.db.servers.change(club.guild.id, lambda s: replace(s, rules=small))
    await night.create(3, format="knockout")
    assert night.post.labels[:3] == ["Join", "Withdraw", "Start"]
    assert "Ann, Ben, Cat" in night.post.text
    await night.start()
    assert "Ann has a bye" in night.post.text
    for _ in range(2):
        (thread,) = night.playing
        assert f"<#{thread.id}>" in night.post.text
        people = night.seated(thread)
        pinged = [user for seen in club.messages(thread) for user in seen.pinged]
        assert sorted(pinged) == sorted(person.id for person in people)
        (call,) = [seen for seen in club.messages(thread) if seen.pinged]
        assert "This round" in (await people[0].tap(call, "Standings")).text
        await night.sit(thread)
        assert all(person.hand.button("Hint")["disabled"] for person in people)
        await club.play_out(*people)
        await club.wait(32)
    (winner,) = [person for person in people if f"**{person.name}** wins" in night.last.text]
    assert f"{winner.name} wins!" in night.post.text
    assert night.post.attachments
    assert len(club.tables()) == 1
    for person in people:
        stats = await person.command("stats", game="switchedup")
        assert ("Won the tournament" in stats.text) == (person is winner)


async def test_a_swiss_of_swap_seats_three_to_five_and_takes_latecomers_until_half_way(club, night):
    await night.start(7, game="swap", rounds=3)
    assert sorted(len(night.seated(thread)) for thread in night.playing) == [3, 4]
    join, (late, later) = night.post.button("Join"), await club.members("Hal", "Ivy")
    assert "from the next round" in (await late.tap(night.post, "Join")).text
    night.people.append(late)
    await night.play_round()
    assert "Round 2 starts <t:" in night.post.text
    assert not night.playing
    await club.wait(31)
    assert sum(len(night.seated(thread)) for thread in night.playing) == 8
    assert "too far along" in (await later.tap_stale(night.post, join)).text
    await night.play_to_the_end()
    assert "wins the SWAP! tournament" in night.last.text
    assert "tie-break" in (await later.command("tournament show")).text
    assert "opponents" in (await later.tap(night.post, "How it works")).text


async def test_rivals_cannot_vote_out_the_leader(club, night):
    await night.start(3, game="swap")
    (thread,) = night.playing
    runner = club.live(thread)
    with pytest.raises(Refusal, match="voted out"):
        await runner.do(actions.vote_out, Person(runner.table.seats[1].user_id, ""), 0)


async def test_seeds_follow_rating_at_the_start(club, night):
    await night.create(3, format="knockout")
    await record(club, [night.people[2]], [night.people[0]], game="switchedup")
    await night.start()
    assert [entrant.name for entrant in (await night.stored()).entrants] == ["Cat", "Ben", "Ann"]


async def test_a_no_show_forfeits_and_is_withdrawn(club, night):
    await night.start(4)
    first, second = night.playing
    await night.win(second)
    came, absent = night.seated(first)
    await came.tap(club.table(first), "My hand")
    while club.live(first):
        await (came.tap(came.hand, came.hand.moves[0]) if came.hand.moves else club.wait(20))
    await club.wait(32)
    t = await night.stored()
    assert t.rounds[0][0].winners == (t.number_of(came.id),)
    assert t.entrants[t.number_of(absent.id)].left == "no_show"
    assert t.number_of(absent.id) not in [n for match in t.rounds[1] for n in match.seats]


async def test_leaving_at_once_does_not_make_a_no_show_of_the_other(club, night):
    await night.start(3, format="knockout")
    leaver, other = night.seated(night.playing[0])
    await leaver.command("leave")
    await club.wait(32)
    assert other.id in [person.id for person in night.seated(night.playing[0])]


async def test_a_seat_that_a_computer_finished_has_forfeited(club, night):
    await night.start(3, format="knockout")
    (thread,) = night.playing
    idle, keen = await night.sit(thread)
    while club.live(thread).table.seats[0].attended:
        await (keen.tap(keen.hand, keen.hand.moves[0]) if keen.hand.moves else club.wait(20))
    await club.rig(lambda s: s._replace(hands=((), s.hands[1]), phase="over", active=0), thread)
    await club.wait(1)
    t = await night.stored()
    assert t.still_in == [0, t.number_of(keen.id)]
    assert not t.entrants[t.number_of(idle.id)].left


@pytest.mark.parametrize("club_settings", [{"turn_seconds": 3600}])
@pytest.mark.parametrize("outage", [False, True])
async def test_the_time_limit_gives_a_slow_table_to_whoever_is_ahead(club, night, outage):
    await night.start(3, format="knockout")
    (thread,) = night.playing
    _, ahead = await night.sit(thread)
    await club.rig(lambda s: s._replace(hands=(s.hands[0], s.hands[1][:2])), thread)
    await club.wait(24 * 60)
    if outage:
        club.bot.tournaments.scheduler.stop()
        await club.wait(120)
        await club.restart()
        await club.wait(5 * 60)
    assert club.live(thread)
    await club.wait(80)
    assert not club.live(thread)
    assert any(f"goes to **{ahead.name}**" in seen.text for seen in club.messages(thread))
    await club.wait(31)
    assert ahead.name in [person.name for person in night.seated(night.playing[0])]


async def test_a_slow_tournament_outlasts_its_tables_being_unloaded(club, night):
    await night.start(3, format="knockout", pace="day")
    (thread,) = night.threads
    assert club.live(thread).table.options.pace == "day"
    assert sum(len(seen._message.ping_user_ids) for seen in club.messages(thread)) == 2
    people = await night.sit(thread)
    await club.wait(3600)
    assert not club.live(thread)
    await club.restart()
    await people[0].tap(club.table(thread), "My hand")
    await night.win(thread)
    await club.wait(301)
    await night.play_round()
    assert "wins" in night.last.text


async def test_a_set_time_starts_it_and_a_weekly_one_comes_round_again(club, night):
    await night.grant_events()
    answer = await night.create(3, format="knockout", starts="in 2 hours", repeat=True)
    at = int((await night.stored()).plan.starts_at)
    assert at == pytest.approx(snowflake_time(answer.id).timestamp() + 7200, abs=10)
    assert f"<t:{at}:F>" in answer.text
    assert f"<t:{at}:F>" in night.post.text
    await club.restart()
    guild = club.bot.get_guild(club.guild.id)
    assert [e.start_time.timestamp() for e in await guild.fetch_scheduled_events()] == [at]
    await club.wait(7200)
    await night.play_to_the_end()
    await club.wait(11)
    assert f"<t:{at + WEEK}:F>" in night.post.text
    assert "0 players have joined" in night.post.text
    assert [e.start_time.timestamp() for e in await guild.fetch_scheduled_events()] == [at + WEEK]
    await night.organiser.command("tournament cancel")
    await club.wait(WEEK)
    assert "is cancelled" in night.last.text
    assert not await guild.fetch_scheduled_events()


async def test_a_bare_time_is_asked_about(club, night):
    asked = await night.organiser.command("tournament create", starts="20:00", format="knockout")
    assert "What time is it for you" in asked.text
    assert await night.stored() is None
    picked = asked.menus[0]["options"][3]["value"]
    assert f"{picked[:-1]}:F>" in (await night.organiser.pick(asked, picked)).text
    assert (await night.stored()).knockout


@pytest.mark.parametrize("step", ["in_thread", "dealt", "pinged"])
async def test_a_kill_between_two_steps_opens_nothing_twice(club, night, monkeypatch, step):
    def lost(*_, **__):
        raise StorageFailure

    await night.create(3, format="knockout")
    with monkeypatch.context() as patched:
        patched.setattr(rounds, step, lost)
        await night.start()
    (thread,) = night.threads
    before = club.live(thread) and club.live(thread).table.state
    await club.restart()
    await club.wait(2)
    assert [each.id for each in night.threads] == [thread.id]
    assert before in (None, club.live(thread).table.state)
    assert len(club.tables(thread)) == 1
    assert (await night.stored()).rounds[0][1].pinged


async def test_a_table_that_ends_unheard_is_not_dealt_again(club, night, monkeypatch):
    def lost(*_, **__):
        raise StorageFailure

    await night.create(3, format="knockout")
    with monkeypatch.context() as patched:
        patched.setattr(runner, "record_ending", lost)
        with monkeypatch.context() as inner:
            inner.setattr(rounds, "dealt", lost)
            await night.start()
            winner = await night.win(night.playing[0], 1)
        await club.restart()
        await club.wait(2)
        assert not night.playing
    await club.wait(45)
    assert winner.name in [person.name for person in night.seated(night.playing[0])]


@pytest.mark.parametrize("kind", ["swiss", "knockout"])
def test_every_page_of_the_largest_field_fits_discord_and_all_tables_are_linked(kind):
    people = tuple(Entrant(user_id=n + 1, name=f"{n}" + "_😀" * 14) for n in range(256))
    t = Tournament(plan=Plan(game="switchedup", format=kind), organiser=1, entrants=people)
    signing_up, t = t, rounds.start(t, 0)
    t = rounds.begin_round(t, Pairing(1, tuple((n, n + 128) for n in range(128))), 0)
    for key in t.live:
        t = rounds.dealt(rounds.in_thread(t, key, 10**18 + key.table), key, 0)
    for shown in (signing_up, t):
        pages, more = [], True
        while more:
            page = tournament_panel(shown, len(pages), pictures=False)
            more = not page.blocks[-1].buttons[-1].disabled
            pages.append("\n".join(block for block in page.blocks if isinstance(block, str)))
        assert max(map(length, pages)) <= TEXT_LENGTH
    assert "".join(pages).count("<#") == 128
