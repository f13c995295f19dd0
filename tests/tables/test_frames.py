"""What is stored of a game is enough to play it again, move by move, to its recorded result."""

import pytest

from bot.engine import Move
from bot.storage import Database
from bot.tables import actions
from tests.tables.room import PEOPLE, Room, play_on


@pytest.mark.parametrize(
    ("key", "people", "computers", "rules"),
    [
        ("swap", 3, 1, {"false_slap": "draw", "swap_seats": "true"}),
        ("switchedup", 2, 0, {}),
        ("swing", 2, 0, {}),
        ("swing", 3, 1, {"mode": "couples"}),
    ],
)
async def test_a_stored_game_replays_to_its_result(tmp_path, key, people, computers, rules):
    db = await Database.open(tmp_path / "frames.db")
    try:
        room = Room(store=db.tables)
        runner = await room.start(PEOPLE[:people], key, computers, **rules)
        await runner.false_slap(PEOPLE[1].id, room.clock.now())
        await room.clock.advance(61)
        await runner.do(actions.attend, PEOPLE[0])
        await play_on(room, runner)
        result, frames = await db.replays.get(1, runner.table.id)
    finally:
        await db.close()
    game = runner.game
    state = game.load(frames[0].state)
    for frame in frames[1:]:
        move = Move.parse(frame.move)
        if move.verb == "race":
            state, _ = game.finish_race(state, [int(player) for player in move.args])
        elif move.verb == "slap":
            state, _ = game.false_slap(state, frame.player)
        elif move.verb:
            state, _ = game.apply(state, frame.player, move)
        assert game.dump(state) == frame.state
    winners = [player for player, seat in enumerate(result.seats) if seat.finish == "won"]
    assert winners == list(game.outcome(state).winners)
