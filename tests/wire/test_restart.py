"""SIGKILL in a lobby, a choice, a race and just after a win."""

import asyncio
import re
import signal

import pytest

from tests.wire.fake import Fault
from tests.wire.ledger import is_current
from tests.wire.party import Party
from tests.wire.process import BotProcess


def deadline(party):
    return int(re.search(r"<t:(\d+):R>", party.table.text)[1])


def in_mid_move(party, table):
    if party.game == "swing":
        return any(party.hand(person).button("Undo") for person in party.people)
    return table.state.phase != "play"


async def test_a_lobby_and_then_a_half_made_move_survive(bot, ledger, each, settled):
    lobbies = await each(Party.open)
    await bot.restart()
    await each(Party.start)

    async def play_to_a_choice(party):
        await party.refresh()
        while not in_mid_move(party, table := await settled(party)):
            await party.play(1)
        await party.channel.until(lambda: "<t:" in party.table.text)
        return party, table, party.choices()[0]

    positions = await each(play_to_a_choice)
    await asyncio.sleep(1.1)
    deadlines = [deadline(party) for party, _, _ in positions]
    await bot.restart()
    for (party, before, choice), lobby, due in zip(positions, lobbies, deadlines, strict=True):
        assert party.table is lobby
        assert [seat.name for seat in before.seats] == [person.user.name for person in party.people]
        assert ledger.table(party.id).state == before.state
        await party.channel.until(lambda party=party, due=due: deadline(party) > due)
        await party.make(choice)
        made = ledger.frames(party.id)[before.frames]
        assert (made.player, made.move) == (
            before.player(choice.person.user.id),
            choice.moves.split(";")[0],
        )


async def test_a_race_is_run_again(bot, ledger, parties):
    party = parties[0]
    await party.deal()
    first = await party.play_to_a_race()
    before = ledger.table(party.id)
    early, late = (p for n, p in enumerate(party.people) if n != before.state.active)
    await bot.until(lambda: ledger.table(party.id).call_id)
    await bot.kill()
    early.react(first)
    await bot.start()
    second = await party.channel.until(lambda: first.deleted and party.race)
    assert ledger.table(party.id).state == before.state
    late.react(second)
    await party.channel.until(lambda: second.deleted)
    assert ledger.frames(party.id)[before.frames].move == f"race {before.player(late.user.id)}"


async def test_a_win_that_the_table_never_showed_counts_once(discord, bot, ledger, parties, each):
    await each(Party.deal)
    for party in parties:
        discord.faults.add(Fault("PATCH *", 503, times=None, message_id=party.table.id))
    await each(Party.play)
    await bot.kill()
    discord.faults.clear()
    await bot.start()
    for party in parties:
        assert party.result is None
        await party.people[1].tap(party.table, "My hand")
        result = await party.channel.until(lambda party=party: party.result)
        assert re.search(r"\bwins?\b", result.text)
        winners = ledger.rows("SELECT user_id FROM seats WHERE finish = 'won'")
        for person in party.people:
            assert ledger.record(person.user.id) == (1, (person.user.id,) in winners)
        await party.host.tap(result, "Rematch")
        assert await party.channel.until(lambda party=party: party.lobby)


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_a_clean_stop_loses_nothing(discord, bot, ledger, parties, settled, how):
    party = parties[1]
    await party.deal()
    before = await settled(party)
    assert await bot.stop(how) == 0
    await bot.start()
    tap = await party.host.tap(party.hand(party.host), "Refresh")
    assert is_current(tap.original, before)
    assert [r.method for r in discord.requests if r.route.endswith("/commands")].count("PUT") == 1


async def test_a_second_run_on_the_same_file_is_refused(discord, bot, parties, tmp_path):
    second = BotProcess(discord, tmp_path / "second", database=bot.database)
    try:
        assert await asyncio.wait_for((await second.launch()).wait(), 30) != 0
    finally:
        await second.kill()
    assert "already" in second.log
    assert "Traceback" not in second.log
    assert len(discord.gateway.identifies) == 1
    await parties[0].deal()
