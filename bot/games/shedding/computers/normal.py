"""The normal computer. It follows these rules, first to last:

1. Win if you can.
2. Trade hands, by SWAP or SUPER SWAP, for one with fewer cards. With two players, naming the
   colour is worth more, so trade for a hand with up to one card more.
3. Play a SLAP, which sheds two cards.
4. Change the colour if you hold more of another. Otherwise play a plain card.
5. If you must trade, lose as little as you can. Keep a drawn Switch that would cost you.

It names the colour that it holds most of, favouring one that is missing from the hand it has
just given away. That hand is all that it remembers.
"""

from collections import Counter
from random import Random

from bot.engine import UNDO, Move
from bot.engine.computers import Advice, Sight
from bot.games.shedding.computers.memory import Memory
from bot.games.shedding.rules import DRAW, KEEP, Kind, View, load_deck
from bot.games.shedding.rules.state import left_of

WINS = "advice.wins"
# A colour missing from the hand given away counts as this many cards held.
MISSING_IS_WORTH = 2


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
    return _color(sight, moves)


def gain_wanted(players: int) -> int:
    """By how many cards a trade must beat playing a plain card."""
    return -1 if players == 2 else 1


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


def _color(sight: Sight[View], moves: list[Move]) -> Advice:
    view, held = sight.view, colors_held(sight.view)
    missing: set[str] = set()
    if view.phase == "color" and (given := Memory(view, sight.events).given_away):
        kinds = load_deck(view.game).kinds
        missing = {move.args[0] for move in moves} - {kinds[kind].color for kind in given.known}

    def liking(move: Move) -> tuple[int, bool]:
        color = move.args[0]
        return held[color] + MISSING_IS_WORTH * (color in missing), color == view.color

    move = max(moves, key=liking)
    if move.args[0] in missing:
        return Advice(move, "advice.color_missing")
    if count := held[move.args[0]]:
        return Advice(move, "advice.color_held", {"count": count})
    return Advice(move, "advice.color_any")


def _card(view: View, moves: list[Move]) -> Advice:
    kinds = load_deck(view.game).kinds
    ranked = [_rank(view, move, kinds[move.args[0]]) for move in moves if move != KEEP]
    rank, advice = max(ranked, key=lambda pair: pair[0])
    if rank < 0 and KEEP in moves:
        return Advice(KEEP, "advice.keep")
    if len(moves) == 1 and advice.reason != WINS:
        return Advice(advice.move, "advice.only")
    return advice


def _rank(view: View, move: Move, kind: Kind) -> tuple[int, Advice]:
    """How much the rules like a card. Below zero, they would rather not play it."""
    left = len(view.hand) - 1
    if left == 0 or (left == 1 and kind.effect == "slap"):
        return 1000, Advice(move, WINS)
    if kind.effect == "slap":
        return 3, Advice(move, "advice.slap")
    if kind.effect == "plain":
        return 1, Advice(move, "advice.plain")
    if kind.effect == "change":
        held = colors_held(view)
        better = any(count > held[view.color] for color, count in held.items() if color)
        return 2 if better else 0, Advice(move, "advice.change")

    if kind.effect == "super":
        others = [left_of(view.seating, view.active, way) for way in (1, -1)]
    else:
        others = [player for player in view.seating if player != view.active]
    who = min(others, key=view.counts.__getitem__)
    draws = 2 if kind.effect == "swap2" else 0
    spare = left + draws - view.counts[who] - gain_wanted(len(view.counts))
    if spare < 0:
        return spare, Advice(move, "advice.least_bad")
    facts = {"who": who, "count": view.counts[who], "gave": left}
    return 4 + spare, Advice(move, "advice.trade_and_draw" if draws else "advice.trade", facts)
