"""What any release stored opens whole, and its games play on."""

import lzma
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from bot.club.review import review_frames
from bot.games.registry import GAMES
from bot.games.swing.rules import check_deck
from bot.screens.club.playback import Playback
from bot.screens.club.replay import file_panel
from bot.screens.club.review import review_panel
from bot.storage import Database
from bot.storage.migrations import REVISIONS
from bot.storage.stats import Board
from bot.tables import lobby
from bot.tables.records import Search
from tests.tables.room import PEOPLE, Room, play_on

A = PEOPLE[0]
SAMPLES = Path(__file__).parent / "released"


@pytest.fixture(params=sorted(sample.name[:4] for sample in SAMPLES.glob("*.sql.xz")))
async def released(request, tmp_path):
    sample = SAMPLES / f"{request.param}.sql.xz"
    with closing(sqlite3.connect(tmp_path / "old.db")) as old:
        old.executescript(lzma.decompress(sample.read_bytes()).decode())
    db = await Database.open(tmp_path / "old.db")
    yield db
    await db.close()


def test_the_newest_schema_has_a_sample():
    assert (SAMPLES / f"{REVISIONS[-1]}.sql.xz").exists(), "run python -m tests.storage.released"


async def test_its_tables_resume_and_play_to_the_end(released):
    room = Room(seed=1, store=released.tables)
    await room.restart()
    tables = list(room.tables)
    assert sorted(live.table.game for live in tables) == [*["swap"] * 3, "swing", "switchedup"]
    seated = await room.tables.peek(Search(player=A.id))
    assert {table.id for table, _ in seated} == {live.table.id for live in tables}
    assert [live.table.place.channel_id for live in tables if live.race] == [3]
    for live in tables:
        # The clock is shared, so the others must not time out meanwhile.
        live.pause()
    for live in tables:
        live.carry_on()
        if not live.table.started:
            await live.do(lobby.start, A, room.random)
        await play_on(room, live)
        assert live.table.ending == "finished"
        assert await released.replays.get(1, live.table.id)


async def test_its_replays_decks_and_settings_open(released):
    results = await released.replays.recent(1, list(GAMES), 10)
    assert {result.game for result in results} == set(GAMES)
    for result in results:
        playback = Playback(await released.replays.get(1, result.table_id), *GAMES[result.game])
        (winner,) = (seat.name for seat in result.seats if seat.finish == "won")
        assert f"{winner} wins".encode() in file_panel(playback).blocks[-1].content
        board = await released.stats.leaderboard(Board(1, result.game), 0, A.id)
        assert (board.standings[0].name, board.players) == (winner, len(result.seats))
    assert not check_deck(await released.decks.get(A.id, "Mine"))
    assert await released.people.is_adult(A.id)
    settings = await released.servers.settings(1)
    assert (settings.turn_seconds, settings.threads) == (30, True)


@pytest.mark.slow
async def test_its_replays_can_be_reviewed(released):
    for game, entry in GAMES.items():
        (result,) = await released.replays.recent(1, [game], 1)
        replay = await released.replays.get(1, result.table_id)
        review = review_frames(game, replay.frames, len(result.seats), 0)
        assert review.decisions
        assert review.line[-1].chance == (result.seats[0].finish == "won")
        assert "Your chance to win began" in review_panel(entry, result, review).blocks[2]
