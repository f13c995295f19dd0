"""Each thing that can go wrong has the outcome that docs/tournaments.md states."""

import json
from dataclasses import replace

import pytest
from sqlalchemy import update

from bot.storage import schema
from bot.storage.moderation import Act
from bot.tables.table import Person
from tests.cogs.club.conftest import downloaded
from tests.storage.conftest import everything


async def test_who_may(club, night):
    outsider = await club.member("Oz")
    assert "Manage Events" in (await outsider.command("tournament create")).text
    assert "No tournament" in (await outsider.command("tournament show")).text
    await night.create(3)
    assert "organiser" in (await outsider.tap(night.post, "Start")).text
    assert "organiser" in (await outsider.command("tournament cancel")).text
    assert "aren't playing" in (await outsider.tap(night.post, "Withdraw")).text
    assert "already has" in (await night.organiser.command("tournament create")).text
    start = night.post.button("Start")
    await night.start()
    assert "already started" in (await night.organiser.tap_stale(night.post, start)).text
    player = night.seated(night.playing[0])[0]
    await player.command("end")
    assert len(night.playing) == 1


async def test_what_cannot_work_is_refused_at_once(club, night):
    create = night.organiser.command
    assert "couldn't read" in (await create("tournament create", starts="whenever")).text
    assert "as many rounds" in (await create("tournament create", format="knockout", rounds=2)).text
    in_thread = night.organiser.within(await club.thread())
    assert "text channel" in (await in_thread.command("tournament create")).text
    await club.deny("create_public_threads")
    assert "Create Public Threads" in (await create("tournament create")).text
    assert await night.stored() is None


@pytest.mark.parametrize("mended", [True, False])
async def test_a_lost_permission_holds_it_up_for_a_day(club, night, mended):
    await night.create(3)
    await club.deny("create_public_threads")
    await night.start()
    await club.wait(3600)
    assert "Create Public Threads" in night.post.text
    assert not night.threads
    if mended:
        await club.deny()
        await club.wait(2)
        assert len(night.playing) == 1
        assert "can't open" not in night.post.text
    else:
        await club.wait(86400 + 3600)
        assert "couldn't open for a day" in night.last.text


async def test_without_attach_files_the_standings_are_text(club, night):
    await club.deny("attach_files")
    await night.start(3)
    assert not night.post.attachments
    assert "Ann" in night.post.text


async def test_too_few_entrants(club, night):
    await night.create(3, starts="in 1 hour")
    await night.people[0].tap(night.post, "Withdraw")
    assert "1 more player" in (await night.organiser.tap(night.post, "Start")).text
    await club.wait(3601)
    assert "too few" in night.last.text
    assert "Join" not in night.post.labels


async def test_a_game_that_the_server_switches_off_is_not_started(club, night):
    await night.create(3, starts="in 1 hour")
    blocked = ("switchedup",)
    await club.bot.db.servers.change(club.guild.id, lambda s: replace(s, blocked_games=blocked))
    await club.wait(3601)
    assert "switched the game off" in night.last.text


async def test_a_deleted_thread_is_dealt_again_once_and_then_the_better_seed_goes_on(club, night):
    await night.start(3, format="knockout")
    for name in ("Round 1 · Table 2", "Round 1 · Table 2 (deal 2)"):
        (thread,) = night.playing
        assert thread.name == name
        await club.bot.get_channel(thread.id).delete()
        await club.wait(2)
    await club.wait(31)
    assert [person.name for person in night.seated(night.playing[0])] == ["Ann", "Ben"]


async def test_a_deleted_post_comes_back(club, night):
    await night.create(3)
    club.env.backend.delete_message(club.channel.id, night.post.id)
    await club.wait(2)
    assert "Ann, Ben, Cat" in night.post.text


async def test_a_finished_tournaments_post_stays_deleted(club, night):
    await night.start(3, rounds=1)
    await night.play_to_the_end()
    await club.wait(2)
    club.env.backend.delete_message(club.channel.id, night.post.id)
    await club.bot.tournaments.change(await night.stored(), lambda t: t.but(organiser=None))
    await club.wait(2)
    assert not any("How it works" in seen.labels for seen in club.tables())


async def test_someone_who_quit_is_not_dealt_in_again_when_the_thread_goes(club, night):
    await night.start(4, game="swap", rounds=1)
    (thread,) = night.playing
    quitter, *others = await night.sit(thread)
    await quitter.tap(await quitter.command("leave"), "Leave")
    await club.bot.get_channel(thread.id).delete()
    await club.wait(2)
    assert [each.id for each in night.seated(night.playing[0])] == [each.id for each in others]


async def test_a_deleted_channel_calls_it_off_for_good(club, night):
    await night.start(3, repeat=True)
    club.env.backend.delete_channel(club.channel.id)
    await club.wait(60)
    assert (await night.stored()).called_off == "channel_gone"
    assert not len(club.bot.tables)


async def test_cancelling_closes_its_tables(club, night):
    await night.start(4)
    await night.organiser.within(night.playing[0]).command("tournament cancel")
    await club.wait(2)
    assert not night.playing
    assert "is cancelled" in night.last.text


async def test_withdrawing_in_mid_game_asks_first_and_is_a_loss(club, night):
    await night.start(3, format="knockout")
    (thread,) = night.playing
    table_id, (quitter, _) = club.live(thread).table.id, await night.sit(thread)
    quitter = quitter.within(club.channel)
    asked = await quitter.tap(night.post, "Withdraw")
    assert night.playing
    await quitter.tap(asked, "Withdraw anyway")
    await club.wait(2)
    assert not night.playing
    assert (await club.bot.db.tables.result(club.guild.id, table_id)).seats[0].finish == "left"


async def test_someone_banned_cannot_join_or_win(club, night):
    await night.start(3, rounds=1)
    (thread,) = night.playing
    cheat, mo = night.seated(thread)[0], Person(night.organiser.id, "Mo")
    act = Act(club.guild.id, club.bot.clock.now(), "ban", mo, Person(cheat.id, cheat.name))
    await night.sit(thread)
    await club.bot.db.moderation.ban(act)
    join = {
        **night.post.button("Withdraw"),
        "custom_id": f"tourney_join:{(await night.stored()).id}",
    }
    assert "banned" in (await cheat.within(club.channel).tap_stale(night.post, join)).text
    await club.rig(lambda s: s._replace(hands=((), s.hands[1]), phase="over", active=0), thread)
    await club.wait(2)
    assert f"3\\. {cheat.name}" in night.post.text
    assert f"**{cheat.name}** wins" not in night.last.text


async def void_latest(night):
    listing = await night.organiser.command("moderate void")
    asked = await night.organiser.pick(listing, listing.menus[0]["options"][0]["value"])
    await night.organiser.tap(asked, "Void")
    await night.club.wait(2)


async def test_a_voided_knockout_game_is_replayed_and_a_voided_final_takes_the_title(club, night):
    await night.start(3, format="knockout")
    await night.play_round()
    await void_latest(night)
    assert night.playing[0].name.endswith("(deal 2)")
    await night.play_to_the_end()
    ann = night.people[0]
    assert "Won the tournament" in (await ann.command("stats", game="switchedup")).text
    await void_latest(night)
    assert "no winner" in club.tables()[0].text
    assert "Won the tournament" not in (await ann.command("stats", game="switchedup")).text


async def test_export_and_deletion_cover_entrants_and_organisers(club, night):
    await night.start(4)
    thread = night.playing[0]
    leaver, rival = await night.sit(thread)
    for person, organiser in ((leaver, False), (night.organiser, True)):
        panel = await person.command("privacy")
        assert "1 tournament" in panel.text
        (row,) = json.loads(await downloaded(await person.tap(panel, "Export")))["entrants"]
        assert row["organiser"] == organiser
        assert organiser or row["entry"]["name"] == person.name
        await person.tap(await person.tap(panel, "Delete my data"), "Delete everything")
        await club.wait(2)
        assert str(person.id) not in str(await everything(club.bot.db))
    assert leaver.name not in str(await everything(club.bot.db)) + night.post.text
    assert "A former player" in night.post.text
    assert f"1\\. {rival.name} · **3** points" in night.post.text
    await night.play_to_the_end()
    assert "wins" in night.last.text


async def test_a_damaged_tournament_frees_its_channel(club, night, caplog):
    await night.create(3)
    async with club.bot.db.link.write() as sql:
        await sql.execute(update(schema.tournaments).values(snapshot="{"))
    await club.restart()
    await club.wait(2)
    assert "no longer kept" in (await night.people[0].tap(night.post, "Join")).text
    assert "being posted" in (await night.organiser.command("tournament create")).text
    assert "unreadable" in caplog.text
    caplog.clear()
