"""Searches a Seduction, in which every card that can matter is already in plain sight."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

from bot.engine import Move
from bot.games.swing.computers.judge import judge
from bot.games.swing.rules import Piece, View, host_of
from bot.games.swing.rules.meters import after_gifts
from bot.games.swing.rules.planning import options, seducers, seducible, tagged
from bot.games.swing.rules.seduction import resolve
from bot.games.swing.rules.state import Plan, going_left

Moves: TypeAlias = tuple[Move, ...]
Rooms: TypeAlias = tuple[tuple[Piece, ...], ...]
Ranking: TypeAlias = list[tuple[float, Moves]]

# Work for one decision. A Seduction tried costs more in a fuller Room: about 15 in a 1 v 1.
BUDGET = 15_000
ANSWER_BEAM = 6


class Tactics:
    def __init__(self, view: View, me: int) -> None:
        self.view, self.me, self.mode = view, me, view.rules.mode
        self.rooms: Rooms = tuple(seat.room for seat in view.seats)
        self.budget = BUDGET
        self.cost = sum(4 + len(room) for room in self.rooms)

    def ranking(self) -> Ranking:
        """Ways to finish this phase, the best first."""
        if self.view.phase == "resist":
            scores = self._answers(self.rooms, self.me, ANSWER_BEAM)
        else:
            scores = self._seductions()
        return sorted(((score, moves) for moves, score in scores.items()), key=_best_first)

    def _seductions(self) -> dict[Moves, float]:
        """From each obvious plan, add, drop or change one tag for as long as that helps."""
        singles = [m for m in self._options(self.rooms, self.me) if m.verb != "all"]
        starts: list[Moves] = [
            tuple(sorted(m for m in singles if m.verb == "seduce" and m.args[1] == str(host)))
            for host in seducible(self.mode, self.view.seats, self.me)
        ]
        scores = {moves: self._answered(moves) for moves in dict.fromkeys([(), *starts])}
        for best in sorted(scores, key=scores.__getitem__, reverse=True)[:2]:
            while True:
                start = best
                for move in singles:
                    others = (other for other in best if other.args[0] != move.args[0])
                    moves = tuple(sorted(others if move in best else (*others, move)))
                    if moves not in scores and self.budget > 0:
                        scores[moves] = self._answered(moves)
                    if moves in scores and scores[moves] > scores[best]:
                        best = moves
                if best == start:
                    break
        return {_shortened(moves, starts): score for moves, score in scores.items()}

    def _answered(self, moves: Moves) -> float:
        """What these tags are worth once each Seduced Bottom has answered well."""
        rooms = _after(self.rooms, self.me, moves)
        top = self.view.seats[self.me]._replace(room=rooms[self.me])
        for bottom in going_left(self.me, len(rooms))[1:]:
            if seducers(top, bottom):
                answers = self._answers(rooms, bottom, 1)
                rooms = _after(rooms, bottom, max(answers, key=answers.__getitem__))
        return self._score(rooms, self.me)

    def _answers(self, rooms: Rooms, bottom: int, width: int) -> dict[Moves, float]:
        """A beam search that adds a tag at a time. A poor step may lead on to a good answer."""
        scores: dict[Moves, float] = {(): self._score(rooms, bottom)}
        beam: list[tuple[float, Moves, Rooms]] = [(0, (), rooms)]
        while beam:
            steps = []
            for _, moves, before in beam:
                for move in self._options(before, bottom):
                    # Sorted, a `resist` still comes before the `use` that Buffs it.
                    longer = tuple(sorted((*moves, move)))
                    if longer not in scores:
                        after = _after(before, bottom, (move,))
                        scores[longer] = self._score(after, bottom)
                        steps.append((scores[longer], longer, after))
            steps.sort(key=lambda step: -step[0])
            beam = steps[: width if self.budget > 0 else 1]
        return scores

    def _options(self, rooms: Rooms, player: int) -> Iterator[Move]:
        seats, top = list(self.view.seats), self.view.top
        for host in {top, player}:
            seats[host] = seats[host]._replace(room=rooms[host])
        phase = self.view.phase if player == self.me else "resist"
        return options(self.mode, phase, top, seats, player, Plan((), seats[player], ()))

    def _score(self, rooms: Rooms, player: int) -> float:
        self.budget -= self.cost
        view = self.view
        result = resolve(self.mode, view.top, rooms)
        seats = [seat._replace(room=r) for seat, r in zip(view.seats, result.rooms, strict=True)]
        seats = after_gifts(seats, result.gifts, view.turn)
        hands = list(view.hand_counts)
        for host, count, _ in result.drawings:
            hands[host] += count
        for piece, _ in result.departures:
            hands[host_of(piece.uid)] += "afterglow" in piece.hashtags
        return judge(self.mode, seats, hands, view.top, view.turn, player)


def _after(rooms: Rooms, player: int, moves: Sequence[Move]) -> Rooms:
    room = rooms[player]
    for move in moves:
        room = tagged(room, move)
    return (*rooms[:player], room, *rooms[player + 1 :])


def _shortened(moves: Moves, all_in: Sequence[Moves]) -> Moves:
    """Use `all` where it fits, so that a hint gives the whole idea."""
    seducing = tuple(move for move in moves if move.verb == "seduce")
    if len(seducing) < 2 or seducing not in all_in:
        return moves
    return Move("all", seducing[0].args[1:]), *moves[len(seducing) :]


def _best_first(entry: tuple[float, Moves]) -> tuple[float, int]:
    return -entry[0], len(entry[1])
