"""What the hard computer remembers is true, and what it imagines could happen."""

from collections import Counter
from random import Random

import pytest

from bot.engine import UNDO, capabilities
from bot.games.shedding.computers.deals import Dealer
from bot.games.shedding.computers.instinct import follow, options
from bot.games.shedding.computers.judge import load_weights
from bot.games.shedding.computers.memory import Memory
from bot.games.shedding.computers.packing import BYTE, HELD, SIZE, packing_for
from bot.games.shedding.computers.playout import Deal, Playout
from bot.games.shedding.computers.practice import COURSES, practise
from bot.games.shedding.computers.rivals import rival_turn
from bot.games.shedding.rules.events import (
    Dealt,
)
from bot.games.shedding.rules.swap import SWAP
from bot.games.shedding.rules.switched_up import SWITCHED_UP
from tests.support.shedding import TABLES, Scene, decisions


def kinds(game, cards):
    return Counter(game.deck.kind_of[card].name for card in cards)


def unpacked(packing, hand):
    return +Counter({name: hand >> card.shift & BYTE for name, card in packing.cards.items()})


def remembered(scene):
    sight = scene.sight()
    return Memory(sight.view, sight.events)


def fits(cards, hand):
    """Whether these kinds could be the remembered hand."""
    unexplained = list((cards - Counter(hand.known)).elements())
    # Later blanks allow all that earlier ones do, so fill the strictest first.
    for blank in hand.blanks:
        if match := next((kind for kind in unexplained if kind not in blank.cannot_be), None):
            unexplained.remove(match)
    return not unexplained and cards.total() == len(hand)


def written(hands, game=SWAP, **position):
    """A scene whose events begin with its deal. The hands must be of one size."""
    scene = Scene(game, *hands, **position)
    hand = tuple(hands[0].split())
    scene.events.append(Dealt(1, scene.top, len(hand), hand=hand))
    return scene


@pytest.mark.parametrize("table", TABLES)
def test_memory_is_always_true_of_the_real_hands(table):
    known = 0
    for scene in decisions(table, 3):
        for player, hand in enumerate(remembered(scene).hands):
            assert fits(kinds(scene.game, scene.state.hands[player]), hand)
            known += len(hand.known) * (player != scene.active)
    assert known > 100


def test_a_hand_is_followed_through_swaps_and_super_swaps():
    hands = "swap blue purple", "red-super green green", "red red red", "red red swap"
    scene = written(hands, top="red").do("play swap", "target 2", "color red")
    scene.do("play red-super", "direction left")
    memory = Memory(SWAP.view(scene.state, 0), [event.seen_by(0) for event in scene.events])
    assert [hand.known for hand in memory.hands[1:]] == [["red"] * 3, [], ["blue", "purple"]]


def test_a_forced_draw_rules_out_the_colour_and_every_swap():
    scene = written(["red red", "blue green"], top="red", draw="purple").do("play red", "draw")
    ruled_out = {"red", "red-slap", "red-switch", "red-super", "swap"}
    assert [blank.cannot_be for blank in remembered(scene).hands[1].blanks] == [ruled_out] * 3


def test_in_switched_up_the_drawn_card_itself_may_have_been_kept():
    scene = written(["5H 6H", "5S 6S"], SWITCHED_UP, top="7H", draw="KH")
    *held, drawn = remembered(scene.do("play red", "draw", "keep")).hands[1].blanks
    assert all("red" in blank.cannot_be for blank in held)
    assert not drawn.cannot_be


def test_when_the_stock_runs_out_the_only_other_hand_is_known():
    checked = 0
    for scene in decisions("switchedup", 6):
        if [event.kind for event in scene.events[-3:]] == ["reshuffle", "draw", "pass"]:
            assert len(remembered(scene).hands[1 - scene.active].blanks) == 1
            checked += 1
    assert checked


@pytest.mark.parametrize("table", TABLES)
def test_imagined_deals_agree_with_what_was_seen(table):
    game, random = TABLES[table][0], Random(0)
    for scene in decisions(table, 2):
        memory, state = remembered(scene), scene.state
        packing = packing_for(game.key, state.rules)
        deal = Dealer(memory, packing, random).deal()
        hands = [unpacked(packing, hand) for hand in deal.hands]
        piles = Counter(card.name for card in (*deal.draw, *deal.discard))
        assert sum(hands, piles) == kinds(game, game.deck.cards)
        assert Counter(card.name for card in deal.discard) == kinds(game, state.discard)
        for player, hand in zip(state.seating, hands, strict=True):
            assert fits(hand, memory.hands[player])


def copy_of(scene):
    """The real position as a playout."""
    state, kind_of = scene.state, scene.game.deck.kind_of
    packing = packing_for(scene.game.key, state.rules)

    def packed(cards):
        return [packing.cards[kind_of[card].name] for card in cards]

    hands = [sum(card.unit for card in packed(state.hands[player])) for player in state.seating]
    deal = Deal(hands, packed(state.draw), packed(state.discard))
    seat = state.seating.index(state.active)
    return Playout(packing, deal, packing.colors.index(state.color), seat)


def position(playout):
    hands = tuple(hand & ~HELD for hand in playout.hands)
    if playout.winner is not None:
        return playout.winner, hands
    return playout.seat, playout.me, playout.color, hands, *playout.draw, None, *playout.discard


def real_endings(scene):
    """Every way that the real rules let this turn end, bar which card a SLAP takes."""
    game, start = scene.game, scene.state
    found, open_states = [], [start]
    while open_states:
        state = open_states.pop()
        if state.turn > start.turn or state.phase == "over":
            scene.state = state
            playout = copy_of(scene)
            playout.me = state.seating.index(start.active)
            playout.winner = playout.seat if state.phase == "over" else None
            found.append(playout)
        elif racers := capabilities.racers(game, state):
            orders = ([racer for racer in racers if racer != loser] for loser in racers)
            open_states += (game.finish_race(state, order)[0] for order in orders)
        else:
            moves = set(game.legal_moves(state, state.active)) - {UNDO}
            open_states += (game.apply(state, state.active, move)[0] for move in moves)
    scene.state = start
    return found


def outline(playout):
    """A position, without the faces of the cards in hand if a SLAP has just moved one."""
    if playout.discard[-1].effect != "slap":
        return position(playout)
    sizes = [hand & SIZE for hand in playout.hands]
    return *sizes, sum(hand & ~HELD for hand in playout.hands), playout.winner, playout.color


@pytest.mark.parametrize("table", TABLES)
def test_a_playouts_turn_is_one_that_the_real_rules_allow(table):
    random, played = Random(0), Counter()
    for scene in decisions(table, 4):
        # Playouts shuffle with their own luck, and leave out false slaps.
        if scene.state.phase != "play" or len(scene.state.draw) < 3 or scene.state.owing:
            continue
        allowed = {outline(ending) for ending in real_endings(scene)}
        rival = copy_of(scene)
        rival.luck = random.getrandbits(60)
        rival_turn(rival)
        assert outline(rival) in allowed
        for option in options(copy_of(scene), {}):
            own = copy_of(scene)
            own.luck = random.getrandbits(60)
            options(own, {})
            follow(own, {}, option.choice)
            assert outline(own) in allowed
            played[own.discard[-1].effect] += 1
    assert played.keys() == {kind.effect for kind in scene.game.deck.kinds.values()}


def test_a_playout_refills_the_draw_pile_from_all_discards_but_the_top():
    playout = copy_of(Scene(SWAP, "blue", "blue", top="red", under="green green"))
    rival_turn(playout)
    assert unpacked(playout.packing, playout.hands[0]) == {"blue": 1, "green": 1}
    assert [card.name for card in (*playout.draw, *playout.discard)] == ["green", "red"]


@pytest.mark.parametrize("name", COURSES)
def test_the_shipped_weights_cover_the_features_that_practice_meets(name):
    game, tables, _ = COURSES[name]
    met = practise(game, tables, 20, Random(0)).keys()
    assert len(met & load_weights(name).keys()) > 0.99 * len(met) > 100
