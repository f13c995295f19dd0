"""Taps and slaps that really are simultaneous, and edits that finish out of order."""

import asyncio
import json

from tests.wire.fake import Fault
from tests.wire.ledger import is_current
from tests.wire.party import Party


async def test_two_simultaneous_taps_have_one_effect(discord, bot, ledger, each, settled):
    async def tap_everything_twice(party):
        ann, cat = party.host, party.people.pop()
        lobby = await party.open()
        party.people.append(cat)
        if party.game == "swing":
            await party.confirm_age(cat, cat.slash(party.channel, "swing play"))
        await asyncio.gather(cat.tap(lobby, "Join"), cat.tap(lobby, "Join"))
        await asyncio.gather(ann.tap(lobby, "Start"), ann.tap(lobby, "Start"))
        table = await settled(party)
        assert len(table.seats) == len(party.people)
        assert [frame.move for frame in ledger.frames(party.id)].count("deal") == 1
        for person in party.people:
            await party.channel.until(lambda person=person: len(hands(party, person)) == 1)

        for _ in range(6):
            before, choices = await settled(party), party.choices()
            mine = [choice for choice in choices if choice.person is choices[0].person]
            first, second = mine[0], mine[-1]
            await asyncio.gather(first.make(), second.make(), first.make())
            await bot.until(lambda before=before: ledger.table(party.id) != before)
            after = await settled(party)
            player = before.player(first.person.user.id)
            made = [f.move for f in ledger.frames(party.id)[before.frames :] if f.player == player]
            wanted = first.moves.split(";")
            # Each tap waits for its own age check, so behind the gate either can come first.
            if party.game == "swing" and made[: len(wanted)] != wanted:
                wanted = second.moves.split(";")
            # Forced moves take no tap.
            assert made[: len(wanted)] == wanted
            assert set(made[len(wanted) :]) <= {"draw", "done"}
            assert is_current(party.hand(first.person), after)

        await party.play_to_a_win()
        await asyncio.gather(*(person.tap(party.result, "Rematch") for person in (ann, ann, cat)))
        await party.channel.until(lambda: party.lobby)
        assert sum(bool(m.button("Start")) for m in party.channel.seen_by(None)) == 1

    await each(tap_everything_twice)
    assert len(ledger.rows("SELECT 1 FROM live")) == 3


def hands(party, person):
    return [m for m in party.channel.seen_by(person.user) if m.button("Refresh")]


async def test_a_burst_of_slaps_counts_each_once(discord, bot, ledger):
    party = Party(discord, people=6)
    await party.deal()
    for silent in (1, 2):
        race = await party.play_to_a_race()
        before = ledger.table(party.id)
        racers = [n for n in range(6) if n != before.state.active]
        order = party.luck.sample(racers, len(racers) - silent)
        for player in (order[0], order[1], order[0], before.state.active, *order[2:]):
            party.people[player].react(race)
            await asyncio.sleep(0.003)
        await party.channel.until(lambda race=race: race.deleted)
        frame = ledger.frames(party.id)[before.frames]
        assert frame.move == f"race {' '.join(map(str, order))}"
        was, now = before.state.hands, json.loads(frame.state)["hands"]
        losers = [player for player in racers if len(now[player]) > len(was[player])]
        assert len(losers) == 1
        assert losers[0] not in order


async def test_a_slow_edit_never_overwrites_a_newer_one(discord, bot, parties, each, settled):
    await each(Party.deal)

    async def cross(party):
        await settled(party)
        for message in (party.table, *map(party.hand, party.people)):
            discord.faults.add(Fault("PATCH *", delay=1.5, message_id=message.id))
        await party.play(1)
        # Each answer lands before the edit that was sent ahead of it.
        for _ in range(4):
            await party.refresh()
            await party.play(1)
        await asyncio.sleep(1.6)
        return await settled(party)

    for party, table in list(zip(parties, await each(cross), strict=True))[:2]:
        counts = [f"· {len(hand)} card" for hand in table.state.hands]

        def newest(party=party, table=table, counts=counts):
            seats = [line for line in party.table.text.splitlines() if line[0] in "▫▶"]
            shown = all(count in seat for count, seat in zip(counts, seats, strict=True))
            return shown and seats[table.state.active].startswith("▶")

        await party.channel.until(newest, 5)
