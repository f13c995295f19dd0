"""A short soak, and proof that its audit notices what it looks for."""

import sqlite3
from contextlib import closing

from benchmarks.soak import soak
from bot.storage.replays import pack
from tests.wire.fake import Message
from tests.wire.fake.payloads import BOT
from tests.wire.ledger import RULES, Ledger


def hand(party, viewer, moves):
    controls = [{"type": 2, "custom_id": f"move:{party.id}:1:{moves}"}]
    return Message(party.channel, BOT, viewer, components=controls)


async def test_games_survive_kills_and_failing_requests(tmp_path):
    trial = await soak(tmp_path, games=6, kills=3, tables=6, uptime=2, failing=0.05, seed=1)
    assert not any(trial.failures().values()), trial.failures()
    assert len(trial.finished) >= 6
    assert trial.audit.acknowledged > 100

    audit, party, ledger = trial.audit, trial.finished[0], Ledger(trial.bot.database)
    frames = ledger.frames(party.id)
    with closing(sqlite3.connect(trial.bot.database)) as database, database:
        database.execute("UPDATE totals SET games = 2")
        without_moves = pack([frame._replace(move="") for frame in frames])
        database.execute("UPDATE replays SET frames = ?", [without_moves])
        database.execute("DELETE FROM results")
    audit.saw(hand(party, None, "draw"))
    audit.saw(hand(party, party.host.user, "play nothing-they-held"))
    audit.read_log(f"PATCH /webhooks/1/{next(iter(trial.discord.interactions))}")
    audit.finished(party, log=RULES[party.game].load(frames[0].state).luck.seed)
    assert len(audit.leaked) == 4
    assert audit.miscounted
    assert audit.lost
    audit.lost.clear()
    audit.after_kill()
    assert f"the win at {party.id}" in audit.lost
