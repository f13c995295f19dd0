"""Discord is slow, fails, or drops the connection."""

import asyncio
import json

import pytest

from bot.games.registry import GAMES
from tests.wire.fake import RESET, Fault
from tests.wire.ledger import Ledger
from tests.wire.party import Party
from tests.wire.process import BotProcess


async def play_a_turn(party, settled):
    """Enough to change the table. Playing on until it shows that could end the game."""
    turn = GAMES[party.game].game.turn
    first = turn((await settled(party)).state)
    while turn((await settled(party)).state) == first:
        await party.play(1)
        await party.refresh()


async def test_taps_are_answered_whatever_becomes_of_table_edits(discord, bot, ledger, settled):
    async def tap_during(game, **problem):
        party = Party(discord, game)
        outsider = discord.add_person(party.channel.guild, "Zed")
        old = await party.open()
        old_join = old.button("Join")
        await party.host.slash(party.channel, "end")
        await party.channel.until(lambda: not party.lobby)
        await party.deal()
        # A hand that came from a tap on the table shares a token with it, and would wait its turn.
        await party.refresh()
        fault = discord.faults.add(
            Fault("PATCH *", times=None, message_id=party.table.id, **problem)
        )
        await play_a_turn(party, settled)
        await bot.until(lambda: fault.struck)
        before, choice = await settled(party), party.choices()[0]
        await asyncio.gather(
            choice.make(), outsider.tap(party.table, "My hand"), party.host.tap(old, old_join)
        )
        await bot.until(lambda: ledger.table(party.id).frames > before.frames)
        assert ledger.frames(party.id)[before.frames].move == choice.moves.split(";")[0]
        await settled(party)

    problems = ({"delay": 5}, {"status": 429}, {"status": 500}, {"status": 503})
    games = ("swap", "switchedup", "swing")
    await asyncio.gather(*(tap_during(game, **problem) for game in games for problem in problems))


@pytest.mark.parametrize("after", [False, True], ids=["refused", "response lost"])
async def test_a_retry_never_posts_twice(discord, bot, ledger, settled, after):
    for status in (500, 503, RESET):
        party = Party(discord)

        def spoil(pattern, status=status):
            return discord.faults.add(Fault(pattern, status, after=after))

        faults = [spoil("POST /interactions/*")]
        await party.deal()
        assert len(party.channel.seen_by(None)) == 1
        await settled(party)

        faults.append(spoil("POST /channels/*/messages"))
        discord.messages.delete(party.table)
        await bot.until(lambda p=party: p.table and ledger.table(p.id).message_id == p.table.id)
        assert sum(bool(m.button("Rules")) for m in party.channel.seen_by(None)) == 1

        faults.append(spoil("POST /interactions/*"))
        old = party.hand(party.host)
        await party.host.slash(party.channel, "hand")
        await party.channel.until(lambda old=old: old.deleted)
        # The old hand may have gone because it was moving below the new table.
        await party.channel.until(
            lambda p=party: sum(m.viewer is p.host.user for m in p.channel.messages.values()) == 1
        )

        before, choice = await settled(party), party.choices()[0]
        faults.append(spoil("POST /interactions/*"))
        await party.make(choice)
        await settled(party)
        assert ledger.frames(party.id)[before.frames].move == choice.moves
        assert [fault.struck for fault in faults] == [1] * 4


@pytest.mark.parametrize("resumable", [True, False], ids=["resume", "identify"])
async def test_nobody_times_out_while_the_gateway_is_down(discord, tmp_path, resumable):
    party = Party(discord, "switchedup")
    async with BotProcess(discord, tmp_path, turn_seconds=3) as bot:
        ledger = Ledger(bot.database)
        await party.deal()
        # A move, so that the timer has only just begun.
        await party.play(1)
        discord.gateway.reachable.clear()
        discord.gateway.drop(resumable=resumable)
        before = ledger.table(party.id)
        await asyncio.sleep(4)
        discord.gateway.reachable.set()
        await bot.until(lambda: discord.gateway.online(party.channel.guild))
        assert ledger.table(party.id).state == before.state
        assert (discord.gateway.resumes, len(discord.gateway.identifies)) == (
            (1, 1) if resumable else (0, 2)
        )
        # The clock runs again.
        await bot.until(lambda: ledger.table(party.id).frames > before.frames, 10)
        assert json.loads(ledger.frames(party.id)[before.frames].events)[0][0] == "timeout"


async def test_a_dead_token_blocks_nothing(discord, bot, parties, each, settled):
    await each(Party.deal)
    await each(settled)
    discord.age_tokens(16 * 60)

    async def play_on(party):
        edits = party.table.edits
        await play_a_turn(party, settled)
        await party.channel.until(lambda: party.table.edits > edits)

    await each(play_on)
    assert any(request.status == 401 for request in discord.requests)


async def test_a_wrong_token_is_explained_and_never_printed(discord, tmp_path):
    bot = BotProcess(discord, tmp_path)
    try:
        process = await bot.launch()
        wrong, discord.token = discord.token, "reset in the portal"
        assert await asyncio.wait_for(process.wait(), 30) != 0
    finally:
        await bot.kill()
    assert "DISCORD_TOKEN" in bot.log
    assert wrong not in bot.log
    assert "Traceback" not in bot.log


async def test_a_retried_answer_leaves_alone_what_a_later_tap_made_of_it(discord, bot, parties):
    party = parties[2]
    ben = party.people.pop()
    lobby = await party.open()
    discord.faults.add(Fault("POST /interactions/*", 500, after=True))
    # He confirms his age, and the question becomes his hand, before the bot tries again.
    await party.join(ben, lobby)
    await bot.until(lambda: any(r.route.endswith("@original") for r in discord.requests))
    assert party.hand(ben)
    assert not discord.invalid()


async def test_a_race_whose_follow_up_was_posted_after_all_is_not_left_twice(discord, bot):
    party = Party(discord)
    await party.deal()
    await party.refresh()
    await party.refresh()
    # Hands that come to the bottom are follow-ups too.
    fault = discord.faults.add(Fault("POST /webhooks/*", 500, after=True, times=None))
    race = await party.play_to_a_race()
    assert fault.struck
    await party.channel.until(
        lambda: [m for m in party.channel.seen_by(None) if "# SLAP!" in m.content] == [race]
    )


async def test_an_answer_that_fails_four_times_is_still_in_time(discord, bot, parties):
    lobby = await parties[0].open()
    fault = discord.faults.add(Fault("POST /interactions/*", 502, times=4))
    await parties[0].host.tap(lobby, "Start")
    assert fault.struck == 4
