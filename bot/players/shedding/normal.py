"""The normal computer. It remembers nothing, and follows these rules, first to last:

1. Win if you can.
2. Trade hands, by SWAP or SUPER SWAP, when that leaves you with clearly fewer cards.
3. Play a SLAP, which sheds two cards.
4. Change the colour when you hold more of another.
5. Play a plain card.
6. If you must trade, lose as little as you can. Keep a drawn Switch that would cost you.

It names the colour that it holds most of.
"""

from collections import Counter
from random import Random

from bot.engine import UNDO, Move
from bot.games.shedding import DRAW, KEEP, Kind, View, load_deck
from bot.games.shedding.state import left_of
from bot.players import Advice, Sight

# A trade must beat playing a plain card by this many cards.
_CLEAR_GAIN = 1


def normal(sight: Sight[View], random: Random) -> Advice:
    view = sight.view
    moves = [move for move in sight.moves if move != UNDO]
    if moves == [DRAW]:
        return Advice(DRAW, "advice.draw")
    # Shuffled, so that ties fall at random.
    random.shuffle(moves)
    if view.phase in ("play", "keep"):
        return _card(view, moves)
    if view.phase in ("target", "direction"):
        move = min(moves, key=lambda move: view.counts[giver(view, move)])
        who = giver(view, move)
        return Advice(move, "advice.smallest_hand", {"who": who, "count": view.counts[who]})
    held = colors_held(view)
    move = max(moves, key=lambda move: held[move.args[0]])
    if count := held[move.args[0]]:
        return Advice(move, "advice.color_held", {"count": count})
    return Advice(move, "advice.color_any")


def giver(view: View, move: Move) -> int:
    """Whose hand a `target` or `direction` move brings."""
    if move.verb == "target":
        return int(move.args[0])
    return left_of(view.seating, view.active, -1 if move.args[0] == "left" else 1)


def colors_held(view: View) -> Counter[str | None]:
    kind_of = load_deck(view.game).kind_of
    held = Counter(kind_of[card].color for card in view.hand)
    if view.picked:
        held[kind_of[view.picked].color] -= 1
    return held


def _card(view: View, moves: list[Move]) -> Advice:
    kinds = load_deck(view.game).kinds
    ranked = [_rank(view, move, kinds[move.args[0]]) for move in moves if move != KEEP]
    rank, advice = max(ranked, key=lambda pair: pair[0])
    if rank < 0 and KEEP in moves:
        return Advice(KEEP, "advice.keep")
    if len(moves) == 1 and rank < 100:
        return Advice(advice.move, "advice.only")
    return advice


def _rank(view: View, move: Move, kind: Kind) -> tuple[int, Advice]:
    """How much the rules like a card. Below zero, they would rather not play it."""
    left = len(view.hand) - 1
    if left == 0 or (left == 1 and kind.effect == "slap"):
        return 100, Advice(move, "advice.wins")
    if kind.effect == "slap":
        return 3, Advice(move, "advice.slap")
    if kind.effect == "plain":
        return 1, Advice(move, "advice.plain")
    if kind.effect == "change":
        held = colors_held(view)
        held[kind.color] -= 1
        if any(count > held[view.color] for color, count in held.items() if color):
            return 2, Advice(move, "advice.change")
        return 0, Advice(move, "advice.no_trade")

    if kind.effect == "super":
        others = [left_of(view.seating, view.active, way) for way in (1, -1)]
    else:
        others = [player for player in view.seating if player != view.active]
    who = min(others, key=view.counts.__getitem__)
    gain = left - view.counts[who]
    facts = {"who": who, "count": view.counts[who], "gave": left}
    if gain >= _CLEAR_GAIN:
        return 3 + gain, Advice(move, "advice.trade", facts)
    # A Switch + 2 makes up for a slightly larger hand.
    if kind.effect == "swap2" and gain >= _CLEAR_GAIN - 2:
        return 3, Advice(move, "advice.trade_and_draw", facts)
    return gain - _CLEAR_GAIN, Advice(move, "advice.least_bad")
