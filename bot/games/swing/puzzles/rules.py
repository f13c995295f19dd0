"""Which moments of a game can be puzzles, and every plan that can be made in one."""

from collections.abc import Callable, Hashable, Iterator, Sequence
from itertools import takewhile

from bot.engine import Event, Move
from bot.engine.puzzles import RIVAL, SOLVER, Choice, Puzzles
from bot.games.swing.puzzles import notation
from bot.games.swing.rules import DONE, ORGASM, SWING, State, catalogue
from bot.games.swing.rules.events import Clashed, Drew, Laundered, TurnBegan
from bot.games.swing.rules.game import plan_of
from bot.games.swing.rules.moves import FROM_HAND
from bot.games.swing.rules.planning import extend, in_season, options
from bot.games.swing.rules.state import Plan
from bot.games.swing.screens.puzzle import open_cards
from bot.wording import say

# More than these would not be taken in on a phone.
MOST_IN_ROOM = 4
MOST_IN_HAND = 4
MOST_TO_ANSWER = 2
# That the rival's meter lacks.
LEAST_POINTS = 2


class SwingPuzzles(Puzzles[State]):
    game = SWING

    def read(self, text: str) -> State:
        return notation.read(text)

    def candidate(self, state: State, at_best: Callable[[State], int]) -> str | None:
        top, cards = state.top, catalogue()
        if state.phase not in ("foreplay", "seduction") or not state.waiting:
            return None
        moves, seat, hand = plan_of(state, top)
        # The Location is already down, or else each one in the hand would make another plan.
        if len(moves) > 1 or any(m.verb != "place" or cards[m.args[0]].arrives for m in moves):
            return None
        if not seat.placed and any(cards[card].type == "location" for card in hand):
            return None
        seats, hands = list(state.seats), list(state.hands)
        seats[top], hands[top] = seat, hand
        if len(set(hand)) > MOST_IN_HAND or any(len(each.room) > MOST_IN_ROOM for each in seats):
            return None
        if any(each.meter == ORGASM for each in seats):
            return None

        def line(meter: int) -> str:
            seats[1 - top] = seats[1 - top]._replace(meter=meter)
            return notation.write(state._replace(seats=tuple(seats), hands=tuple(hands)))

        start = self.read(line(0))
        if not _offers_a_choice(start) or len(answers(start)) > MOST_TO_ANSWER:
            return None
        # Few games have a turn that only one plan wins, so the meter is set to make it so.
        meter = at_best(start)
        return line(meter) if 0 < meter <= ORGASM - LEAST_POINTS else None

    def choices(self, state: State) -> Iterator[Choice[State]]:
        player = state.waiting[0]
        for plan in _plans(state, player, plan_of(state, player), set()):
            plans = (plan, None) if player == SOLVER else (None, plan)
            after, _ = SWING.apply(state._replace(plans=plans), player, DONE, (DONE,))
            yield Choice((*plan.moves, DONE), after)

    def between_choices(self, before: State, after: State) -> bool:
        return after.question != before.question

    def shortfall(self, state: State) -> int | None:
        if state.outcome and SOLVER in state.outcome.winners:
            return 0
        if state.outcome or state.top != SOLVER:
            return max(1, ORGASM - state.seats[RIVAL].meter)
        return None

    def goal(self, state: State) -> str:
        return say("swing_puzzle.goal")

    def open_cards(self, state: State, rival: str) -> str:
        return open_cards(SWING.view(state, SOLVER), answers(state), rival)

    def lacking(self, state: State, rival: str) -> str:
        if state.outcome:
            return say("swing_puzzle.beaten", name=rival)
        return say("swing_puzzle.short", name=rival, points=self.shortfall(state))

    def worth_telling(self, events: Sequence[Event]) -> Sequence[Event]:
        """This turn's, without the wear and the draws that would matter only in another."""
        return [
            event
            for event in takewhile(lambda event: not isinstance(event, TurnBegan), events)
            if not isinstance(event, Clashed | Drew)
            and not (isinstance(event, Laundered) and event.why == "spent")
        ]

    def formality(self, state: State) -> Move | None:
        """Passing in Aftercare, once the turn is won."""
        if state.phase != "aftercare":
            return None
        return DONE if self.shortfall(SWING.apply(state, SOLVER, DONE)[0]) == 0 else None

    def gist(self, state: State, moves: Sequence[Move]) -> Hashable:
        """The moves in any order. A card Introduced on the way goes by its name, not its uid."""
        plan = plan_of(state, SOLVER)
        for move in moves[:-1]:
            plan = extend(plan, SOLVER, move)
        if state.phase == "seduction":
            return plan.seat.room
        old = {piece.uid for piece in state.seats[SOLVER].room}
        fresh = {str(piece.uid): piece.card for piece in plan.seat.room if piece.uid not in old}
        return tuple(sorted((m.verb, *(fresh.get(word, word) for word in m.args)) for m in moves))


def answers(state: State) -> list[str]:
    """The cards in the rival's hand that they may yet Introduce this turn."""
    held = dict.fromkeys(state.hands[RIVAL] if state.phase == "foreplay" else ())
    cards = (catalogue()[card] for card in held)
    return [c.id for c in cards if in_season(c, "answer") and c.cost <= state.seats[RIVAL].left]


def _offers_a_choice(state: State) -> bool:
    """Whether there is more to it than playing every card, or Seducing with all."""
    seat, cards = state.seats[SOLVER], catalogue()
    if state.phase == "seduction":
        return any(cards[piece.card].aim in ("own_card", "their_card") for piece in seat.room)
    costs = [cards[card].cost for card in state.hands[SOLVER] if cards[card].cost <= seat.left]
    return sum(costs) > seat.left and any(piece.endurance for piece in seat.room)


def _plans(state: State, player: int, plan: Plan, seen: set[Hashable]) -> Iterator[Plan]:
    """Each different seat and hand that this plan can grow into, fuller plans first."""
    last = plan.moves[-1] if plan.moves else None
    for move in options(state.rules.mode, state.phase, state.top, state.seats, player, plan):
        # Tags do the same in any order. Sorted, a `resist` comes before the `use` that Buffs it.
        if move.verb == "all" or (last and move.verb not in FROM_HAND and move < last):
            continue
        longer = extend(plan, player, move)
        if longer[1:] not in seen:
            seen.add(longer[1:])
            yield from _plans(state, player, longer, seen)
    yield plan


PUZZLES = SwingPuzzles()
