"""A whole review, as facts. It names players only by number, and holds nothing they did not see."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import Any, Literal, NamedTuple

from bot.club.review.history import History, Step, read
from bot.club.review.weighing import SURELY, Trial, Verdict, weigh
from bot.engine import Event, Move
from bot.engine.review import Plan, Remark
from bot.games.registry import GAMES, PACKAGES
from bot.tables.records import Frame

MOST_MOMENTS = 3
# The least change of chances that is told as luck.
_A_SWING = 0.2


class Point(NamedTuple):
    frame: int
    turn: int
    chance: float
    # What brought the chance here from the point before, if it was the player's own decision.
    cause: Literal["mistake", "find"] | None = None


class Moment(NamedTuple):
    """A mistake or a good find."""

    frame: int
    turn: int
    verdict: Verdict
    # Each move of the two plans, with the player's view before it.
    played: Sequence[tuple[Move, Any]]
    other: Sequence[tuple[Move, Any]]
    merit: Remark
    drawback: Remark | None


class Swing(NamedTuple):
    """A change of chances that came from the cards, or from the other players."""

    before: Point
    after: Point
    events: Sequence[Event]


class Review(NamedTuple):
    player: int
    line: Sequence[Point]
    # In the order of play.
    moments: Sequence[Moment]
    # The worst and the best, where they are large.
    swings: Sequence[Swing]
    decisions: int


def review_frames(key: str, frames: Sequence[Frame], players: int, player: int) -> Review:
    """Raises ValueError if a frame is damaged."""
    return review(key, read(GAMES[key].game, frames, players), player)


def review(key: str, steps: Sequence[Step], player: int) -> Review:
    """The same game always gets the same review."""
    reviewer, history = PACKAGES[key].reviewer, History(GAMES[key].game, steps, player)
    outcome = history.game.outcome(steps[-1].state)
    if reviewer is None or outcome is None:
        raise ValueError("only a finished game, of a kind that has a reviewer, can be reviewed")
    trials = {
        Trial(reviewer(history.sight(frame)), plan, Random(f"decision {frame}")): frame
        for frame, plan in history.decisions()
    }
    found = [
        _moment(history, trials[trial], trial, verdict)
        for trial, verdict in weigh(list(trials)).items()
    ]
    found = [moment for moment in found if not _could_be_made_good(history, moment, found)]
    line = [
        Point(frame, history.turn(frame), reviewer(history.sight(frame)).chance(Random(0)))
        for frame in history.turn_starts()
    ]
    moments, last = _weightiest(found), len(steps) - 1
    line = _with_moments(line, found)
    line.append(Point(last, history.turn(last) + 1, float(player in outcome.winners)))
    return Review(player, line, moments, _swings(history, line, trials), len(trials))


def _moment(history: History, frame: int, trial: Trial, verdict: Verdict) -> Moment:
    plans = (verdict.other, verdict.played)
    better, worse = plans if verdict.cost > 0 else plans[::-1]
    return Moment(
        frame,
        history.turn(frame),
        verdict,
        _with_views(history, frame, verdict.played),
        _with_views(history, frame, verdict.other),
        trial.position.merit(better, worse),
        trial.position.drawback(better, worse),
    )


def _with_views(history: History, frame: int, plan: Plan) -> list[tuple[Move, Any]]:
    """Only a plan's last move can turn up a card, and it is never made."""
    game, state, player = history.game, history.steps[frame].state, history.player
    views = [game.view(state, player)]
    for move in plan[:-1]:
        state, _ = game.apply(state, player, move)
        views.append(game.view(state, player))
    return list(zip(plan, views, strict=True))


def _could_be_made_good(history: History, moment: Moment, found: Sequence[Moment]) -> bool:
    """It looked a mistake only because `normal` would have gone wrong later in the same turn."""
    return moment.verdict.cost > 0 and any(
        later.turn == moment.turn
        and later.frame > moment.frame
        and not history.shown_a_card(moment.frame, later.frame)
        and max(later.verdict.chance, later.verdict.other_chance)
        > moment.verdict.other_chance - SURELY
        for later in found
    )


def _weightiest(found: Sequence[Moment]) -> list[Moment]:
    """The worst mistakes, leaving room for a good find."""
    finds = [moment for moment in found if moment.verdict.cost < 0]
    mistakes = sorted((m for m in found if m.verdict.cost > 0), key=lambda m: -m.verdict.cost)
    return sorted([*finds, *mistakes][:MOST_MOMENTS], key=lambda moment: moment.frame)


def _with_moments(line: Sequence[Point], moments: Sequence[Moment]) -> list[Point]:
    """Each moment is a step in the line, and stands in for the start of its turn."""
    turns = {moment.turn for moment in moments}
    points = [point for point in line if point.turn not in turns]
    for frame, turn, verdict, *_ in moments:
        points.append(Point(frame, turn, verdict.other_chance))
        points.append(Point(frame, turn, verdict.chance, "mistake" if verdict.cost > 0 else "find"))
    return sorted(points, key=lambda point: point.frame)


def _swings(history: History, line: Sequence[Point], trials: dict[Trial, int]) -> list[Swing]:
    def change(before: Point, after: Point) -> float:
        """Less what the player's own unremarked decisions seem to have added or cost."""
        if history.all_own_doing(before.frame, after.frame):
            return 0
        own = sum(
            trial.gap(trial.usual)[0]
            for trial, frame in trials.items()
            if before.frame + bool(before.cause) <= frame < after.frame
            and trial.played != trial.usual
        )
        seen = after.chance - before.chance
        return min(seen, seen + own, key=abs) if seen * (seen + own) > 0 else 0

    changes = {(a, b): change(a, b) for a, b in pairwise(line) if not b.cause}
    ranked = sorted(changes, key=changes.__getitem__)
    large = {pair for pair in (*ranked[:1], *ranked[-1:]) if abs(changes[pair]) >= _A_SWING}
    return [Swing(a, b, history.seen_between(a.frame, b.frame)) for a, b in sorted(large)]
