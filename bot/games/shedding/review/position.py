"""One moment of a shedding game as one player knew it, tried out on deals that fit their memory."""

from collections.abc import Iterator, Sequence
from random import Random

from bot.engine import UNDO, Move
from bot.engine.computers import Sight
from bot.engine.review import Plan, Remark
from bot.games.shedding.computers.deals import Dealer
from bot.games.shedding.computers.judge import load_weights
from bot.games.shedding.computers.memory import Memory
from bot.games.shedding.computers.normal import giver, normal
from bot.games.shedding.computers.packing import packing_for
from bot.games.shedding.computers.playout import Deal, Playout
from bot.games.shedding.computers.rivals import play_and_name
from bot.games.shedding.review import remarks
from bot.games.shedding.review.chances import chances_name, play_on
from bot.games.shedding.rules import View
from bot.games.shedding.rules.play import choice_owed

_DEALS_FOR_A_CHANCE = 40
# How many more of the player's own turns are played before the weights take over.
_TURNS_IN_A_DUEL, _TURNS_AT_A_TABLE = 5, 3
_TURNS_FOR_A_CHANCE = 2


class SheddingPosition:
    def __init__(self, sight: Sight[View]) -> None:
        self._sight = sight
        self._view = view = sight.view
        assert view.player is not None
        players = len(view.counts)
        self._memory = Memory(view, sight.events)
        self._packing = packing_for(view.game, view.rules)
        self._weights = load_weights(chances_name(view.game, players, view.rules))
        self._turns = _TURNS_IN_A_DUEL if players == 2 else _TURNS_AT_A_TABLE
        self._seat, self._me = view.seating.index(view.active), view.seating.index(view.player)
        self._color = self._packing.colors.index(view.color) if view.color else 0
        self._dealers: dict[Random, Dealer] = {}
        # A larger table makes each deal dearer, and each decision matter less.
        self.deals = max(16, 200 // (players + 1))

    def chance(self, random: Random) -> float:
        total = 0.0
        for _ in range(_DEALS_FOR_A_CHANCE):
            deal, luck = self._imagine(random, _TURNS_FOR_A_CHANCE)
            total += play_on(self._playout(deal), self._weights, _TURNS_FOR_A_CHANCE, luck)
        return total / _DEALS_FOR_A_CHANCE

    def plans(self, random: Random) -> Sequence[Plan]:
        sight = self._sight
        every = list(self._every_plan())
        usual: Plan = (normal(sight, random).move,)
        if choices := [plan[1] for plan in every if plan[1:] and plan[0] == usual[0]]:
            asked = Sight(remarks.picking(self._view, usual[0]), choices, sight.events)
            usual += (normal(asked, random).move,)
        return sorted(every, key=lambda plan: plan != usual)

    def try_out(self, plans: Sequence[Plan], random: Random) -> Sequence[float]:
        deal, luck = self._imagine(random, self._turns)
        chances = []
        for plan in plans:
            playout = self._playout(deal)
            playout.luck = luck[0]
            self._follow(playout, plan)
            chances.append(play_on(playout, self._weights, self._turns, luck[1:]))
        return chances

    def merit(self, better: Plan, worse: Plan) -> Remark:
        return remarks.merit(self._sight, better, worse)

    def drawback(self, better: Plan, worse: Plan) -> Remark | None:
        return remarks.drawback(self._memory, better, worse)

    def _every_plan(self) -> Iterator[Plan]:
        view, deck = self._view, self._memory.deck
        for move in self._sight.moves:
            effect = deck.kinds[move.args[0]].effect if move.verb == "play" else "plain"
            owed = choice_owed(effect, len(view.hand), len(view.counts))
            if owed == "change":
                yield from ((move, Move.of("color", c)) for c in deck.colors if c != view.color)
            elif owed == "direction":
                yield from ((move, Move.of("direction", way)) for way in ("left", "right"))
            elif owed:
                yield from ((move, Move.of("target", p)) for p in view.seating if p != view.active)
            elif move != UNDO:
                yield (move,)

    def _imagine(self, random: Random, own_turns: int) -> tuple[Deal, list[int]]:
        if random not in self._dealers:
            self._dealers[random] = Dealer(self._memory, self._packing, random)
        # Trading seats can delay a player's own turn.
        turns = 1 + own_turns * len(self._view.counts) * (1 + self._packing.swap_seats)
        return self._dealers[random].deal(), [random.getrandbits(60) for _ in range(turns)]

    def _playout(self, deal: Deal) -> Playout:
        playout = Playout(self._packing, deal, self._color, self._seat)
        playout.me = self._me
        return playout

    def _follow(self, playout: Playout, plan: Plan) -> None:
        view, last = self._view, plan[-1]
        if kind := remarks.kind_played(view, plan):
            other = (self._seat + 1) % len(view.counts)
            if last.verb in ("target", "direction"):
                other = view.seating.index(giver(view, last))
            play_and_name(playout, self._packing.cards[kind.name], other, as_normal=True)
        if last.verb == "color":
            playout.color = self._packing.colors.index(last.args[0])
        began = view.active if view.traded_with is None else view.traded_with
        playout.end_turn(view.seating.index(began))
