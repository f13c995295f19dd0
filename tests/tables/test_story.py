"""Whatever happens to a player's own cards is still told when they next move."""

import re
from collections import Counter
from dataclasses import replace
from random import Random

import pytest

from bot.games.registry import GAMES
from bot.games.shedding.rules import load_deck
from bot.games.shedding.screens.cards import short_name
from bot.games.swing.screens.cards import name_of
from bot.panels.text import TEXT_LENGTH, length
from bot.screens.table import hand_panel
from bot.tables import actions
from bot.tables.turns import sight
from tests.tables.room import PEOPLE, Room, play, position, rig


def panel_text(runner, person, focus=""):
    shown = hand_panel(runner.view, GAMES[runner.table.game].screens, person.id, focus, "", "")
    return "\n".join(block for block in shown.blocks if isinstance(block, str))


def own_story(runner, person):
    lines = panel_text(runner, person).splitlines()
    return "\n".join(line for line in lines if line.startswith("> "))


def changes(game, before, after, player, frame):
    """Words that must be said of one step, judged from the states and not from the wording."""
    if game == "swing":
        hand_was, hand = Counter(before.hands[player]), Counter(after.hands[player])
        yield from map(name_of, hand - hand_was)
        yield from ["You redrew"] if frame.move == "redraw" and frame.player == player else []
        yield from map(name_of, hand_was - hand if frame.move != "redraw" else ())
        left = {piece.uid: piece.endurance for piece in after.seats[player].room}
        for piece in before.seats[player].room:
            if piece.uid not in left:
                yield from map(name_of, (piece.card, *piece.equipped))
            elif (lost := piece.endurance - left[piece.uid]) > 0:
                yield f"{name_of(piece.card)} lost {lost} Endurance"
        return
    if '["super"' in frame.events or '["swap"' in frame.events:
        if before.hands[player] != after.hands[player]:
            yield "You now hold"
        return
    was, now = Counter(before.hands[player]), Counter(after.hands[player])
    for card in (now - was) + (was - now):
        yield short_name(game, load_deck(game).kind_of[card])


@pytest.mark.parametrize("seed", range(3))
@pytest.mark.parametrize(
    ("game", "people"), [("swap", 5), ("switchedup", 2), ("swing", 2), ("swing", 5)]
)
async def test_every_change_to_your_cards_is_told_when_you_next_move(game, people, seed):
    room, random = Room(seed), Random(seed)
    house = {"mode": "orgy"} if (game, people) == ("swing", 5) else {}
    runner = await room.start(PEOPLE[:people], game, **house)
    rules, table_id, normal = runner.game, runner.table.id, GAMES[game].computers["normal"]
    frames = room.store.frames[table_id]
    unread, checked = [1] * people, 0
    while not runner.table.ending and len(frames) < 250:
        table = runner.table
        if not (asked := rules.waiting_on(table.state)):
            await room.clock.advance(5)
            continue
        player = asked[0]
        person = PEOPLE[table.seats[player].user_id - 1]
        if random.random() < 0.05 and not any(seat.timeouts for seat in table.seats):
            await room.clock.advance(61 if game != "swing" else 31)
            continue
        await runner.do(actions.attend, person)
        told = own_story(runner, person)
        for at in range(unread[player], len(frames)):
            before, after = rules.load(frames[at - 1].state), rules.load(frames[at].state)
            for words in changes(game, before, after, player, frames[at]):
                assert words in told, panel_text(runner, person)
                checked += 1
        unread[player] = len(frames)
        seen = sight(rules, table.state, runner.view.history, player)
        await play(runner, person, str(normal(seen, random).move))
        if random.random() < 0.03 and not runner.table.ending:
            await room.restart()
            runner = room.tables.get(table_id)
    assert checked >= 10


async def test_a_move_of_several_taps_wipes_nothing_until_it_is_over():
    a, b, c = PEOPLE[:3]
    runner = await Room().start([a, b, c])
    await rig(runner, position("swap swap red red", "red red", "red red red"))
    await play(runner, a, "play swap", "target 1", "color red")
    for move in ("play swap", "target 2"):
        assert "A swapped!" in own_story(runner, b)
        await play(runner, b, move)
    assert "A swapped!" in own_story(runner, b)
    await play(runner, b, "color red")
    assert "A swapped!" not in own_story(runner, b)
    assert "You now hold C's hand: 3 cards" in own_story(runner, b)


@pytest.mark.parametrize("game", ["swap", "switchedup", "swing"])
async def test_a_hand_fits_after_any_absence(game):
    room = Room()
    runner = await room.start(PEOPLE[:2], game)
    for _ in range(12):
        for person in PEOPLE[:2]:
            await runner.do(actions.attend, person)
        await room.clock.advance(61)
    runner.view = replace(runner.view, history=runner.view.history * 30)
    text = panel_text(runner, PEOPLE[0])
    assert length(text) <= TEXT_LENGTH
    assert "tap **Log** for the rest" in text
    assert "Log: page 1 of" in panel_text(runner, PEOPLE[0], "!log 0")


async def test_a_game_saved_by_the_release_tells_its_story_so_far():
    a, b = PEOPLE[:2]
    room = Room()
    runner = await room.start([a, b])
    await rig(runner, position("swap red red", "red red red"))
    await play(runner, a, "play swap", "color red")
    saved = room.store.saved[runner.table.id]
    older, dropped = re.subn(r'"moved_\w+":\w+,', "", saved.snapshot)
    assert dropped == 6
    room.store.saved[saved.id] = saved._replace(snapshot=older)
    await room.restart()
    assert "You now hold A's hand: 2 cards" in own_story(room.tables.get(saved.id), b)
