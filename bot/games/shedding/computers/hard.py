"""The hard computer: it tries each plan on many deals that agree with what it remembers.

Every plan meets the same deals and the same luck, so a difference in results is the plan's own.
Plans that fall clearly behind are dropped, which leaves the samples to the close calls.
"""

from collections.abc import Sequence
from random import Random
from typing import NamedTuple

from bot.engine import UNDO, Move
from bot.engine.computers import Advice, Sight
from bot.games.shedding.computers.deals import Dealer
from bot.games.shedding.computers.instinct import Choice, follow, options, targets
from bot.games.shedding.computers.judge import chance, load_weights, weights_name
from bot.games.shedding.computers.memory import Memory
from bot.games.shedding.computers.normal import WINS, giver, normal
from bot.games.shedding.computers.packing import SWAPPING, packing_for
from bot.games.shedding.computers.playout import Deal, Playout
from bot.games.shedding.computers.reasons import explain
from bot.games.shedding.computers.rivals import rival_turn
from bot.games.shedding.rules import KEEP, View

# Deals between weedings of the plans, and the playouts after which the leader is taken.
_DEALS_A_ROUND = 10
_PLAYOUTS = 120
# A plan is dropped when it trails by this many standard errors.
_CLEARLY_BEHIND = 2.0
# How many more of its own turns a playout covers. At a larger table luck soon drowns a plan.
_TURNS_IN_A_DUEL, _TURNS_AT_A_TABLE = 2, 1


class Plan(NamedTuple):
    """A move, and the whole turn that it is meant to begin."""

    move: Move
    choice: Choice


def hard(sight: Sight[View], random: Random) -> Advice:
    simple = normal(sight, random)
    moves = [move for move in sight.moves if move != UNDO]
    if len(moves) == 1 or simple.reason == WINS:
        return simple
    view = sight.view
    memory = Memory(view, sight.events)
    best = Search(memory, random).best(moves)
    return explain(memory, best.move, view.seating[best.choice.other])


class Search:
    def __init__(self, memory: Memory, random: Random) -> None:
        self._memory = memory
        self._random = random
        self._view = view = memory.view
        self._packing = packing_for(view.game, view.rules)
        self._weights = load_weights(weights_name(view.game, len(view.counts)))
        self._depth = _TURNS_IN_A_DUEL if len(view.counts) == 2 else _TURNS_AT_A_TABLE
        self._seat = view.seating.index(view.active)
        self._color = self._packing.colors.index(view.color) if view.color else 0

    def best(self, moves: Sequence[Move]) -> Plan:
        dealer = Dealer(self._memory, self._packing, self._random)
        results: dict[Plan, list[float]] = {
            Plan(move, choice): [] for move in moves for choice in self._choices(move)
        }
        # Luck for twice the usual number of turns, since trading seats can delay a player's own.
        turns = 1 + 2 * self._depth * len(self._view.counts)
        playouts = 0
        while True:
            for _ in range(_DEALS_A_ROUND):
                deal, luck = dealer.deal(), [self._random.getrandbits(60) for _ in range(turns)]
                for plan, chances in results.items():
                    chances.append(self._try(plan.choice, deal, luck))
            playouts += _DEALS_A_ROUND * len(results)
            best = max(results, key=lambda plan: sum(results[plan]))
            results = {
                plan: chances
                for plan, chances in results.items()
                if plan == best or _in_the_running(chances, results[best])
            }
            if playouts >= _PLAYOUTS or all(plan.move == best.move for plan in results):
                return best

    def _choices(self, move: Move) -> list[Choice]:
        view, packing, seat = self._view, self._packing, self._seat
        card = packing.cards[self._memory.deck.kind_of[view.picked].name] if view.picked else None
        if move == KEEP:
            return [Choice(None, seat)]
        if move.verb == "color":
            return [Choice(card, seat, packing.colors.index(move.args[0]))]
        if card:
            return [Choice(card, view.seating.index(giver(view, move)))]
        card, colors = packing.cards[move.args[0]], range(len(packing.colors))
        if card.effect == "change":
            return [Choice(card, seat, color) for color in colors if color != self._color]
        others = targets(card, seat, len(view.seating))
        if card.effect in SWAPPING and not any(hand.blanks for hand in self._memory.hands):
            # The swap will show nothing new, so its colour can be planned now.
            return [Choice(card, other, color) for other in others for color in colors]
        return [Choice(card, other) for other in others]

    def _try(self, choice: Choice, deal: Deal, luck: Sequence[int]) -> float:
        """The chance of winning that a choice leaves, a few turns on."""
        view, weights = self._view, self._weights
        playout = Playout(self._packing, deal, self._color, self._seat)
        playout.luck = luck[0]
        if view.traded_with is None:
            follow(playout, weights, choice)
        else:
            # Only a colour is owed, and the turn began in another seat.
            assert choice.color is not None
            playout.color = choice.color
            playout.end_turn(view.seating.index(view.traded_with))
        turns_left, log_odds = self._depth, 0.0
        for playout.luck in luck[1:]:
            if playout.winner is not None:
                break
            if playout.seat != playout.me:
                rival_turn(playout)
                continue
            log_odds, choice, _ = max(options(playout, weights), key=lambda option: option.log_odds)
            turns_left -= 1
            if not turns_left:
                break
            follow(playout, weights, choice)
        return chance(log_odds) if playout.winner is None else float(playout.winner == playout.me)


def _in_the_running(results: Sequence[float], best: Sequence[float]) -> bool:
    """Whether luck could explain how far one plan's results fall short of the best plan's."""
    gaps = [theirs - mine for mine, theirs in zip(results, best, strict=True)]
    total = sum(gaps)
    spread = sum(gap * gap for gap in gaps) - total * total / len(gaps)
    return total * total < _CLEARLY_BEHIND**2 * spread
