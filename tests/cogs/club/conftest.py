from dataclasses import replace
from random import Random

import pytest

from bot.engine import Setup, capabilities
from bot.games.registry import GAMES
from bot.tables.records import Frame
from bot.tables.snapshot import dump_events
from bot.tables.turns import sight
from tests.support.results import finish, result


@pytest.fixture
async def ann(club):
    return await club.member("Annika")


@pytest.fixture
async def ben(club):
    return await club.member("Benedict")


@pytest.fixture
async def mod(club):
    return await club.member("Morgan", moderator=True)


def now(club):
    return club.env.backend.clock.now().timestamp()


async def record(club, won=(), lost=(), left=(), void=(), **fields):
    """Store a result for these members, as if their game had just ended."""
    groups = [[member.id for member in group] for group in (won, lost, left, void)]
    names = {member.id: member.name for member in (*won, *lost, *left, *void)}
    usual = {"guild_id": club.guild.id, "finished_at": now(club), "names": names}
    await club.wait(0.001)
    return await finish(club.bot.db, *groups, **usual | fields)


async def record_replay(club, key, names, seed=0, rules=None):
    """Store a whole game, played by computers under these names, far faster than by tapping."""
    game, computer, luck = GAMES[key].game, GAMES[key].computers["normal"], Random(seed)
    state, events = game.start(Setup(len(names), str(seed), rules or {}))
    frames, history = [Frame(0, None, "", dump_events(list(events)), game.dump(state))], [*events]
    while not game.outcome(state):
        if racers := capabilities.racers(game, state):
            player, move = None, ""
            state, events = game.finish_race(state, luck.sample(racers, len(racers)))
        else:
            player = game.waiting_on(state)[0]
            move = computer(sight(game, state, history, player), luck).move
            state, events = game.apply(state, player, move)
        history += events
        told = dump_events(list(events))
        frames.append(Frame(len(frames), player, str(move), told, game.dump(state)))
    stored = result(
        lost=range(1, len(names) + 1),
        names=dict(enumerate(names, 1)),
        guild_id=club.guild.id,
        game=key,
        rules=game.full_rules(rules or {}),
        finished_at=now(club),
    )
    winners = game.outcome(state).winners
    seats = [replace(s, finish="won") if n in winners else s for n, s in enumerate(stored.seats)]
    stored = replace(stored, seats=tuple(seats))
    await club.bot.db.tables.close(stored.table_id, stored, frames)
    return stored


def options(message, menu=0):
    return message.menus[menu]["options"]


async def downloaded(message):
    return (await message.attachments[0].read()).decode()
