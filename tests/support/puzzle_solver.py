"""A second opinion on puzzles, from the rules alone. It shares no search code with the miner.

It tries every legal move, one at a time and in every order, and knows nothing of shortfalls,
sorted plans or alpha-beta. Only the reading of a position is common to both.
"""

from collections import Counter
from random import Random

from bot.engine import UNDO, Luck
from bot.engine.computers import Sight
from bot.games.registry import GAMES
from bot.games.swing.rules import pool


class Solver:
    def __init__(self, key):
        self.game, self.swing, self.known = GAMES[key].game, key == "swing", {}

    def steps(self, state):
        player = self.game.waiting_on(state)[0]
        moves = self.game.legal_moves(state, player)
        return ((self.game.apply(state, player, m, moves)[0], m) for m in moves if m != UNDO)

    def place(self, state):
        """The state, without the order in which a plan was made."""
        if not self.swing:
            return state
        return state._replace(plans=tuple(plan and plan[1:] for plan in state.plans))

    def wins(self, state):
        if outcome := self.game.outcome(state):
            return 0 in outcome.winners
        # One turn in SWING!; otherwise three of the solver's, with the rival's two between.
        if self.game.turn(state).number > (1 if self.swing else 5):
            return False
        if (place := self.place(state)) not in self.known:
            decide = any if self.game.waiting_on(state) == (0,) else all
            self.known[place] = decide(self.wins(after) for after, _ in self.steps(state))
        return self.known[place]

    def finished(self, start, state):
        """Whether the first turn, or SWING!'s first plan, is behind."""
        if self.swing:
            return state.question != start.question
        return state.turn != start.turn or state.phase == "over"

    def openings(self, start):
        """Each way to make the first turn or plan, as its moves and the state that it leaves."""
        todo, seen = [((), start)], set()
        while todo:
            moves, state = todo.pop()
            for after, move in self.steps(state):
                if self.finished(start, after):
                    yield (*moves, move), state, after
                elif (place := self.place(after)) not in seen:
                    seen.add(place)
                    todo.append(((*moves, move), after))

    def idea(self, start, moves, planned):
        """A turn's moves; or what a plan does with each card, whatever the order."""
        if not self.swing:
            return moves
        seat = planned.plans[0].seat if planned.plans[0] else start.seats[0]
        old = {piece.uid for piece in start.seats[0].room}
        room = (
            (p.uid if p.uid in old else 0, p.card, p.tag, p.target, *sorted(p.equipped))
            for p in seat.room
        )
        return frozenset(Counter(room).items())

    def normal(self, start, seed):
        state, moves, random = start, [], Random(seed)
        while True:
            sight = Sight(self.game.view(state, 0), self.game.legal_moves(state, 0), ())
            moves.append(GAMES[self.game.key].computers["normal"](sight, random).move)
            state, _ = self.game.apply(state, 0, moves[-1])
            if self.finished(start, state):
                return state

    def with_other_luck(self, state, seed):
        """The same open cards, with another seed and other cards wherever nobody can see."""
        random = Random(seed)
        state = state._replace(luck=Luck(str(seed)))
        if self.swing:
            cards = list(pool(state.rules.card_set))
            return state._replace(libraries=tuple(tuple(random.choices(cards, k=20)) for _ in "ab"))
        *rest, top = state.discard
        return state._replace(draw=(*random.sample(rest, len(rest)), *state.draw), discard=(top,))


def faults(key, start, seeds=(1, 2)):
    """Each way in which this position is not a sound puzzle."""
    solver, found = Solver(key), []
    winning = [each for each in solver.openings(start) if solver.wins(each[2])]
    ideas = {solver.idea(start, moves, planned) for moves, planned, _ in winning}
    if len(ideas) != 1:
        return [f"{len(ideas)} ways to win"]
    if any(solver.wins(solver.normal(start, f"check {seed}")) for seed in seeds):
        found.append("normal finds it")
    for seed in seeds:
        state = other = solver.with_other_luck(start, seed)
        for move in winning[0][0]:
            state, _ = solver.game.apply(state, 0, move)
        # A puzzle of SWING! deals only draws that cannot help, so only the win is in question.
        rivals = () if solver.swing else solver.openings(other)
        if not solver.wins(state) or sum(solver.wins(after) for *_, after in rivals) > 1:
            return [*found, "luck matters"]
    return found
