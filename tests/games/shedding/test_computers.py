"""The three levels: how they choose, that they cannot cheat, and that their reasons are true."""

from collections import Counter
from dataclasses import replace
from random import Random
from types import SimpleNamespace

import pytest

from bot.engine import UNDO, Event, Luck, Secret, seen_by
from bot.engine.computers import LEVELS, Sight
from bot.games.shedding.computers import COMPUTERS
from bot.games.shedding.rules.events import (
    Dealt,
)
from bot.games.shedding.rules.state import left_of
from bot.games.shedding.rules.swap import SWAP
from bot.games.shedding.rules.switched_up import SWITCHED_UP
from bot.host.simulate import Match, play
from bot.tables.events import (
    TimedOut,
)
from bot.wording import say
from tests.support.shedding import TABLES, Scene, decisions


def advice(level, scene, seed=0):
    return COMPUTERS[level](scene.sight(), Random(seed))


def choices(level, scene, times=1200):
    sight, random = scene.sight(), Random(0)
    return Counter(str(COMPUTERS[level](sight, random).move) for _ in range(times))


def sampled(table, games=2, one_in=6):
    """Some of the real choices that come up in random games."""
    random = Random(table)
    for scene in decisions(table, games):
        if len(scene.moves) > 1 and not random.randrange(one_in):
            yield scene


def test_easy_counts_each_copy():
    made = choices("easy", Scene(SWAP, "red red red swap blue", "blue", top="red"))
    assert made["play red"] / 1200 == pytest.approx(0.75, abs=0.04)


def test_easy_plays_or_keeps_at_even_odds():
    made = choices("easy", Scene(SWITCHED_UP, "5S", "7C", top="5H", draw="KH").do("draw"))
    assert made["keep"] / 1200 == pytest.approx(0.5, abs=0.04)


def test_easy_picks_evenly_among_a_cards_choices():
    made = choices("easy", Scene(SWAP, "red-switch red", "blue", top="red").do("play red-switch"))
    assert made.keys() == {"color blue", "color green", "color purple"}
    assert min(made.values()) > 350


@pytest.mark.parametrize(
    ("hands", "moves"),
    [
        (["red-slap swap", "blue", "blue"], ["play red-slap"]),
        (["swap red-slap red red", "blue " * 5, "blue"], ["play swap", "target 2", "color blue"]),
        (["red-super red red", "blue", "blue " * 5], ["play red-super", "direction right"]),
        (["swap red-slap red", "blue " * 5, "blue " * 5], ["play red-slap"]),
        (["red-switch red blue blue blue", "blue", "blue"], ["play red-switch", "color blue"]),
        (["red-switch red red blue", "blue", "blue"], ["play red"]),
        (["swap red-switch blue", "blue " * 5, "blue " * 5], ["play red-switch"]),
    ],
    ids=["win", "swap", "super", "slap", "change", "plain", "avoid a bad swap"],
)
def test_normal_follows_its_rules(hands, moves):
    scene = Scene(SWAP, *hands, top="red")
    for move in moves:
        assert choices("normal", scene, 10).keys() == {move}
        scene.do(move)


def test_normal_favours_a_colour_missing_from_the_hand_it_gave_away():
    scene = Scene(SWAP, "swap red blue purple", "blue blue green red", top="red")
    scene.events.append(Dealt(1, "red", 4, hand=scene.state.hands[0]))
    assert choices("normal", scene.do("play swap"), 10).keys() == {"color green"}


@pytest.mark.parametrize(("theirs", "move"), [("7C", "play switch"), ("3C 4C 5C 6C 7C", "keep")])
def test_normal_keeps_a_drawn_switch_that_would_cost_it(theirs, move):
    scene = Scene(SWITCHED_UP, "5S 6S", theirs, top="5H", draw="KH").do("draw")
    assert str(advice("normal", scene).move) == move


def test_hard_does_not_let_a_last_card_that_it_has_seen_be_played():
    scene = Scene(SWITCHED_UP, "KH 5S", "6S 7S", top="5H", draw="JH QH JD QD JS QS")
    scene.events.append(Dealt(1, "5H", 2, hand=("KH", "5S")))
    assert "color black" not in choices("hard", scene.do("play switch"), 5)


@pytest.mark.parametrize("table", TABLES)
@pytest.mark.parametrize("level", LEVELS)
def test_any_level_can_take_over_any_decision(level, table):
    for scene in sampled(table):
        sight = scene.sight()
        strange = [TimedOut(0, False), Event(None)]
        move = advice(level, scene).move
        assert move in set(sight.moves) - {UNDO}
        padded = sight._replace(events=[*strange, *sight.events, *strange])
        assert COMPUTERS[level](padded, Random(0)).move == move


@pytest.mark.parametrize("table", ["switchedup", "swap-seats"])
def test_hard_still_moves_when_the_early_events_are_missing(table):
    for scene in sampled(table):
        sight = scene.sight()
        for events in ([], sight.events[-5:], sight.events[len(sight.events) // 2 :]):
            assert COMPUTERS["hard"](sight._replace(events=events), Random(0)).move in sight.moves


def disguised(scene, random):
    """The mover's sight, after every card and secret that they cannot see has been changed."""
    state, me, deck = scene.state, scene.active, scene.game.deck
    unseen = [*state.draw, *(c for at, hand in enumerate(state.hands) if at != me for c in hand)]
    random.shuffle(unseen)
    hands = tuple(
        hand if at == me else tuple(sorted(unseen.pop() for _ in hand))
        for at, hand in enumerate(state.hands)
    )
    state = state._replace(hands=hands, draw=tuple(unseen), luck=Luck("other"))
    false = {"card": random.choice(deck.cards), "hand": random.sample(deck.cards, 3)}
    events = [
        replace(
            event,
            secrets=tuple(
                s if me in s.players else Secret(s.players, SimpleNamespace(**false))
                for s in event.secrets
            ),
        )
        for event in scene.events
    ]
    return Sight(scene.game.view(state, me), scene.game.legal_moves(state, me), seen_by(events, me))


@pytest.mark.parametrize("table", ["switchedup", "swap", "swap-seats"])
@pytest.mark.parametrize("level", LEVELS)
def test_changing_unseen_cards_never_changes_a_move_or_its_reason(level, table):
    for seed, scene in enumerate(sampled(table)):
        other = disguised(scene, Random(seed))
        assert COMPUTERS[level](other, Random(seed)) == advice(level, scene, seed)


def claims(scene, given):
    """What each reason that states a fact needs to be true of the real cards."""
    state, kind_of, facts = scene.state, scene.game.deck.kind_of, given.facts
    mine, theirs = list(state.hands[state.active]), state.hands[facts.get("who", 0)]
    if state.picked:
        mine.remove(state.picked)
    my_colors, their_colors = ([kind_of[card].color for card in hand] for hand in (mine, theirs))
    color = given.move.args[0] if given.move.args else None
    played = scene.game.deck.kinds.get(color)
    left = len(state.hands[state.active]) - 1
    trade = (facts.get("gave"), facts.get("count")) == (left, len(theirs))
    return {
        "trade": trade,
        "trade_and_draw": trade,
        "smallest_hand": facts.get("count") == len(theirs),
        "keep": len(mine) == min(map(len, state.hands)),
        "gain_swap": None in their_colors,
        "gain_run": max(Counter(their_colors).values()) >= facts.get("count", 0),
        "larger_hand": facts.get("count") == len(theirs) > min(map(len, state.hands)),
        "moves_next": facts.get("who") == left_of(state.seating, state.active),
        "trade_down": facts.get("gave") == left > min(map(len, state.hands)),
        "last_swap": my_colors.count(None) == 1,
        "last_switch": my_colors.count(None) == 1,
        "color_held": my_colors.count(color) == facts.get("count"),
        "color_any": all(move.removeprefix("color ") not in my_colors for move in scene.moves),
        "color_lacked": color not in their_colors,
        "forces_swap": color not in their_colors and None in their_colors,
        "mixed_hand": len(set(my_colors) - {None, played and played.color}) == facts.get("count"),
        "save": sum(held in (None, state.color) for held in my_colors) == 1,
        "color_played": color not in my_colors
        and facts.get("played") == [kind_of[card].color for card in state.discard].count(color),
        "no_draw": color in their_colors,
    }


def test_every_reason_reads_as_a_sentence_and_is_true():
    checked = set()
    for table in ("switchedup", "switchedup-short", "swap-seats", "swap-skip"):
        for scene in sampled(table, games=4, one_in=2):
            for level in ("normal", "hard"):
                given = advice(level, scene)
                assert say(given.reason, **given.facts).endswith(".")
                reason = given.reason.removeprefix("advice.")
                assert claims(scene, given).get(reason, True), given
                checked.add(reason)
                if scene.state.phase in ("target", "direction"):
                    assert "who" in given.facts
    assert checked >= claims(scene, given).keys()


@pytest.mark.parametrize(
    ("levels", "games", "least"), [(("normal", "easy"), 200, 140), (("hard", "normal"), 12, 9)]
)
def test_each_level_beats_the_one_below(levels, games, least):
    match = Match("switchedup", levels, "ladder")
    assert sum(play(match, number).outcome.winners == (0,) for number in range(games)) >= least
