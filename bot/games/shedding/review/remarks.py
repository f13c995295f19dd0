"""True things about the cards that tell a better plan from a worse one."""

from bot.engine import Move
from bot.engine.computers import Sight
from bot.engine.review import Plan, Remark
from bot.games.shedding.computers.memory import Memory
from bot.games.shedding.computers.normal import colors_held, giver
from bot.games.shedding.computers.reasons import explain, surely_holds, surely_lacks
from bot.games.shedding.rules import KEEP, Kind, View, load_deck
from bot.games.shedding.rules.play import choice_owed
from bot.games.shedding.rules.state import left_of, next_player

_TRADING = ("super", "swap", "swap2")


def kind_played(view: View, plan: Plan) -> Kind | None:
    deck = load_deck(view.game)
    if view.picked:
        return deck.kind_of[view.picked]
    return deck.kinds[plan[0].args[0]] if plan[0].verb == "play" else None


def picking(view: View, move: Move) -> View:
    """The view once this card is picked, and its choice is owed."""
    deck = load_deck(view.game)
    card = next(card for card in view.hand if deck.move_of[card] == move)
    phase = choice_owed(deck.kind_of[card].effect, len(view.hand), len(view.counts))
    assert phase is not None
    return view._replace(phase=phase, picked=card)


def merit(sight: Sight[View], better: Plan, worse: Plan) -> Remark:
    view, move = sight.view, better[0]
    kind = kind_played(view, better)
    if kind and _wins(view, kind):
        return Remark("advice.wins")
    if better[1:] and (move == worse[0] or better[1].verb == "color"):
        view, move = picking(view, move), better[1]
    advice = explain(Memory(view, sight.events), move, _giver(view, better))
    return Remark(advice.reason, advice.facts)


def drawback(memory: Memory, better: Plan, worse: Plan) -> Remark | None:
    view = memory.view
    kind, rather = kind_played(view, worse), kind_played(view, better)
    if worse[-1].verb == "color" and kind == rather:
        return _against_color(memory, worse[-1].args[0], better[-1].args[0])
    if kind and kind.effect in _TRADING:
        return _against_trade(memory, kind, _giver(view, worse), _giver(view, better))
    if rather and _wins(view, rather):
        return None
    leader = min((p for p in view.seating if p != view.active), key=view.counts.__getitem__)
    if rather and rather.effect in _TRADING and view.counts[leader] < len(view.hand):
        return Remark("shedding_review.left_leader", {"who": leader, "count": view.counts[leader]})
    if worse[-1].verb == "color":
        return _against_color(memory, worse[-1].args[0], view.color)
    if worse == (KEEP,):
        return Remark("shedding_review.kept", {"count": len(view.hand)})
    return _left_in_reach(memory, kind) if kind else None


def _wins(view: View, kind: Kind) -> bool:
    return len(view.hand) <= 1 + (kind.effect == "slap")


def _giver(view: View, plan: Plan) -> int:
    """Whose hand the plan brings: the player's own, if it trades nothing."""
    if plan[-1].verb in ("target", "direction"):
        return giver(view, plan[-1])
    kind = kind_played(view, plan)
    return left_of(view.seating, view.active) if kind and kind.effect in _TRADING else view.active


def _against_trade(memory: Memory, kind: Kind, who: int, rather: int) -> Remark | None:
    view = memory.view
    gave, got = len(view.hand) - 1, view.counts[who]
    if rather != view.active and view.counts[rather] < got:
        return Remark("shedding_review.larger_hand", {"who": who, "count": got})
    if got > gave + 2 * (kind.effect == "swap2"):
        return Remark("shedding_review.bad_trade", {"gave": gave, "count": got})
    if colors_held(view._replace(picked=None))[None] > (kind.color is None):
        return Remark("shedding_review.gave_trade")
    if kind.color is None and rather == view.active:
        return Remark("shedding_review.spent_trade")
    return None


def _against_color(memory: Memory, color: str, rather: str | None) -> Remark | None:
    view, held = memory.view, colors_held(memory.view)
    following = next_player(view.seating, view.active, view.traded_with)
    if (
        rather
        and surely_holds(memory, following, color)
        and surely_lacks(memory, following, rather)
    ):
        return Remark("shedding_review.their_color", {"who": following})
    if not held[color] and held[rather]:
        return Remark("shedding_review.color_not_held")
    if surely_lacks(memory, following, color) and surely_holds(memory, following, None):
        return Remark("shedding_review.forces_trade", {"who": following})
    if surely_holds(memory, following, color):
        return Remark("shedding_review.their_color", {"who": following})
    if held[color] < held[rather]:
        return Remark("shedding_review.fewer_held", {"count": held[color]})
    return None


def _left_in_reach(memory: Memory, kind: Kind) -> Remark | None:
    """What is wrong with a card that keeps both the hand and the colour."""
    view = memory.view
    following = left_of(view.seating, view.active)
    if len(view.hand) - 1 < view.counts[following] and surely_holds(memory, following, None):
        return Remark("shedding_review.can_be_taken", {"who": following})
    if colors_held(view)[kind.color] == 1:
        return Remark("shedding_review.last_of_color")
    return None
