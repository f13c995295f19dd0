"""Something true, and worth learning, to say for the move that a search chose."""

from collections import Counter

from bot.engine import Move
from bot.engine.computers import Advice
from bot.games.shedding.computers.memory import Memory
from bot.games.shedding.computers.normal import colors_held
from bot.games.shedding.rules import KEEP, Kind
from bot.games.shedding.rules.state import left_of, next_player

# Cards of one colour that are worth pointing out.
_A_RUN = 3


def explain(memory: Memory, move: Move, giver: int) -> Advice:
    """`giver` is whose hand the move would bring, if it trades."""
    view = memory.view
    if move == KEEP:
        assert view.drawn is not None
        trades = memory.deck.kind_of[view.drawn].color is None
        costly = trades and min(view.counts) == len(view.hand)
        saved = "advice.save_trade" if trades else "advice.save"
        return Advice(move, "advice.keep" if costly else saved)
    if move.verb == "color":
        return _color(memory, move)
    if view.picked:
        return _target(memory, move, giver)
    kind = memory.deck.kinds[move.args[0]]
    if giver != view.active:
        return _trade(memory, move, kind, giver)
    if kind.effect == "change":
        return Advice(move, "advice.change")
    return Advice(move, "advice.slap" if kind.effect == "slap" else "advice.plain")


def _trade(memory: Memory, move: Move, kind: Kind, giver: int) -> Advice:
    """Why to play a card that trades. Whose hand to take is explained when that is asked."""
    view = memory.view
    gave, got = len(view.hand) - 1, view.counts[giver]
    if len(view.counts) == 2:
        facts = {"who": giver, "gave": gave, "count": got}
        if kind.effect == "swap2" and got < gave + 2:
            return Advice(move, "advice.trade_and_draw", facts)
        if got < gave:
            return Advice(move, "advice.trade", facts)
        if surely_holds(memory, giver, None):
            return Advice(move, "advice.gain_swap", {"who": giver})
    elif got < gave:
        return Advice(move, "advice.trade_down", {"gave": gave})
    if kind.color is None and colors_held(view)[None] == 1:
        return Advice(move, "advice.last_switch" if memory.may_keep else "advice.last_swap")
    colors = len({color for color in colors_held(view) if color and color != kind.color})
    if colors > 1:
        return Advice(move, "advice.mixed_hand", {"count": colors})
    return Advice(move, "advice.names_color" if kind.color is None else "advice.moves_hands")


def _target(memory: Memory, move: Move, giver: int) -> Advice:
    """Why this hand, rather than another on offer."""
    view, hand = memory.view, memory.hands[giver]
    ways = (1, -1) if move.verb == "direction" else range(1, len(view.counts))
    fewest = min(view.counts[left_of(view.seating, view.active, way)] for way in ways)
    facts = {"who": giver, "count": view.counts[giver]}
    if view.counts[giver] == fewest:
        return Advice(move, "advice.smallest_hand", facts)
    if surely_holds(memory, giver, None):
        return Advice(move, "advice.gain_swap", facts)
    colors = Counter(memory.deck.kinds[kind].color for kind in hand.known)
    if (run := max(colors.values(), default=0) - hand.taken) >= _A_RUN:
        return Advice(move, "advice.gain_run", {"who": giver, "count": run})
    moves_next = giver == left_of(view.seating, view.active) and giver not in view.owing
    if moves_next and move.verb == "target" and not view.rules.swap_seats:
        return Advice(move, "advice.moves_next", facts)
    return Advice(move, "advice.larger_hand", facts)


def _color(memory: Memory, move: Move) -> Advice:
    view, color = memory.view, move.args[0]
    following = next_player(view.seating, view.active, view.traded_with)
    facts = {"who": following}
    skipped = view.rules.false_slap == "skip" and following in view.owing
    if not skipped and surely_lacks(memory, following, color):
        only_swap = surely_holds(memory, following, None) and not view.rules.wild_switch
        return Advice(move, "advice.forces_swap" if only_swap else "advice.color_lacked", facts)
    if count := colors_held(view)[color]:
        return Advice(move, "advice.color_held", {"count": count})
    if not skipped and surely_holds(memory, following, color):
        return Advice(move, "advice.no_draw", facts)
    deck = memory.deck
    played = sum(deck.kind_of[card].color == color for card in view.discard)
    total = sum(deck.kind_of[card].color == color for card in deck.cards)
    return Advice(move, "advice.color_played", facts | {"played": played, "total": total})


def surely_holds(memory: Memory, player: int, color: str | None) -> bool:
    hand = memory.hands[player]
    return sum(memory.deck.kinds[kind].color == color for kind in hand.known) > hand.taken


def surely_lacks(memory: Memory, player: int, color: str) -> bool:
    hand = memory.hands[player]
    kinds = {name for name, kind in memory.deck.kinds.items() if kind.color == color}
    return kinds.isdisjoint(hand.known) and all(kinds <= blank.cannot_be for blank in hand.blanks)
