import re

import pytest
from sqlalchemy import update

from bot.engine import Move
from bot.games.registry import GAMES
from bot.panels.text import TEXT_LENGTH, length
from bot.screens.club.playback import Playback
from bot.screens.club.replay import step_panel
from bot.storage import schema
from bot.storage.retention import DAY, REPLAY_DAYS
from tests.cogs.club.conftest import downloaded, now, options, record, record_replay

PLAYERS = ["Annika", "Benedict", "Catriona"]


async def open_newest(member, command="replay"):
    listing = await member.command(command)
    return await member.pick(listing, options(listing)[0]["value"])


@pytest.mark.parametrize(("key", "computers"), [("swap", 2), ("switchedup", 0)])
async def test_a_game_played_by_tapping_replays_to_its_result(club, ann, ben, key, computers):
    await club.start(ann, ben, game=key, computers=computers, rules={"hand_size": "5"})
    table_id, game = club.live().table.id, GAMES[key].game
    assert "No finished games" in (await ann.command("replay")).text
    await club.play_out(ann, ben)

    result, frames = await club.bot.db.replays.get(club.guild.id, table_id)
    state = game.load(frames[0].state)
    for frame in frames[1:]:
        move = Move.parse(frame.move)
        if move.verb == "race":
            state, _ = game.finish_race(state, [int(player) for player in move.args])
        elif move.verb:
            state, _ = game.apply(state, frame.player, move)
        assert game.dump(state) == frame.state
    (winner,) = (result.seats[player] for player in game.outcome(state).winners)
    assert [seat for seat in result.seats if seat.finish == "won"] == [winner]

    listing = await ben.command("replay")
    assert options(listing)[0]["description"].count(f"{winner.name} beat") == 1
    last = await ben.tap(await ben.pick(listing, table_id), "Last")
    assert last.ephemeral
    assert f"{winner.name} wins" in last.text


async def test_stepping_shows_every_hand(club, ann):
    await record_replay(club, "swap", PLAYERS)
    step = await open_newest(ann)
    assert "Step 1 of" in step.text
    assert all(re.search(rf"\*\*{name}\*\*: \w", step.text) for name in PLAYERS)
    assert step.button("Back")["disabled"]
    assert "Step 2 of" in (await ann.tap(step, "Next")).text
    assert "Step 1 of" in (await ann.tap(step, "Back")).text
    spot = options(step)[5]
    assert f"{spot['label']} of" in (await ann.pick(step, spot["value"])).text
    await ann.tap(step, "Last")
    assert step.button("Next")["disabled"]
    assert step.button("Hint")["disabled"]
    assert "Pick a finished game" in (await ann.tap(step, "List")).text


async def test_a_hint_comes_from_only_what_that_player_had_seen(club, ann, monkeypatch):
    stored = await record_replay(club, "swap", PLAYERS)
    step = await open_newest(ann)
    for _ in range(6):
        await ann.tap(step, "Next")
    sights, advise = [], club.bot.thinker.advise

    async def watched(computers, level, sight, seed):
        sights.append(sight)
        return await advise(computers, "normal", sight, seed)

    monkeypatch.setattr(club.bot.thinker, "advise", watched)
    await ann.tap(step, "Hint")
    playback = Playback(
        await club.bot.db.replays.get(club.guild.id, stored.table_id), *GAMES["swap"]
    )
    state = playback.state(6)
    assert f"Hint for {PLAYERS[state.active]}" in step.text
    assert sights[0].view == playback.game.view(state, state.active)
    assert sights[0].events
    assert not any(event.secrets for event in sights[0].events)


async def test_a_download_is_plain_text_with_names_as_written(club, ann):
    await record_replay(club, "swap", ["a*b_c\\", "@everyone", "`x`"], rules={"hand_size": "5"})
    text = await downloaded(await ann.tap(await open_newest(ann), "Download"))
    assert "Players: a*b_c\\, @everyone and `x`\nRules: Deal 5 cards" in text
    assert "**" not in text
    assert " wins" in text.splitlines()[-1]


@pytest.mark.parametrize(
    ("key", "players", "rules"),
    [("swap", 10, {}), ("switchedup", 2, {}), ("swing", 2, {}), ("swing", 4, {"mode": "couples"})],
)
async def test_every_step_fits_a_message_and_shows_something(club, key, players, rules):
    stored = await record_replay(club, key, ["🃏*" * 16] * players, rules=rules)
    playback = Playback(await club.bot.db.replays.get(club.guild.id, stored.table_id), *GAMES[key])
    for step in range(playback.last + 1):
        texts = [block for block in step_panel(playback, step).blocks if isinstance(block, str)]
        assert sum(map(length, texts)) <= TEXT_LENGTH
        assert playback.story(step)


async def test_older_games_are_on_later_pages(club, ann, ben):
    oldest = await record(club, [ann], [ben])
    await club.wait(3 * 3600)
    for _ in range(25):
        await record(club, [ben], [ann])
    listing = await ann.tap(await ann.command("replay"), "Next")
    assert [(o["value"], o["label"]) for o in options(listing)] == [
        (oldest.table_id, "SWAP! · 3 hours ago")
    ]


async def test_an_expired_replay_says_so_and_its_totals_remain(club, ann, ben):
    await record(club, [ann], [ben], finished_at=now(club) - REPLAY_DAYS * DAY)
    listing = await ann.command("replay")
    await club.wait(600)
    assert "no longer kept" in (await ann.pick(listing, options(listing)[0]["value"])).text
    assert "1 win in 1 game" in (await ann.command("stats")).text


async def test_a_damaged_replay_says_so(club, ann, ben):
    await record(club, [ann], [ben])
    assert "damaged" in (await open_newest(ann)).text
    async with club.bot.db.link.write() as sql:
        await sql.execute(update(schema.replays).values(frames=b"\x01rubbish"))
    assert "damaged" in (await open_newest(ann)).text


async def test_a_game_is_loaded_once_yet_a_deleted_name_goes_at_once(club, ann, monkeypatch):
    stored = await record_replay(club, "swap", PLAYERS)
    step = await open_newest(ann)
    monkeypatch.setattr(club.bot.db.replays, "get", None)
    await club.bot.db.people.delete(stored.seats[1].user_id)
    text = (await ann.tap(step, "Next")).text
    assert "A former player" in text
    assert "Benedict" not in text


@pytest.mark.parametrize(("limit", "value", "held"), [("GAMES", 1, 1), ("CHARACTERS", 9, 0)])
async def test_few_games_are_held_and_not_for_long(club, ann, monkeypatch, limit, value, held):
    monkeypatch.setattr(f"cogs.replay.HELD_{limit}", value)
    for _ in range(2):
        await club.wait(1)
        await record_replay(club, "swap", PLAYERS)
        assert "Step 1 of" in (await open_newest(ann)).text
    assert len(club.bot.get_cog("Replays")._held) == held
    await club.wait(601)
    assert not club.bot.get_cog("Replays")._held


@pytest.mark.parametrize("club_settings", [{"games": ("swap", "swing")}])
async def test_a_game_held_in_memory_is_still_behind_the_age_gate(club, ann):
    await club.restrict()
    await club.bot.db.people.confirm_adult(ann.id)
    await record_replay(club, "swing", PLAYERS[:2])
    step = await open_newest(ann, "swing replay")
    await club.restrict(on=False)
    assert "age-restricted" in (await ann.tap(step, "Next")).text
