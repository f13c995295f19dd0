"""What a game that has ended counts for, seat by seat.

One rule runs through it: nobody can escape their own loss, and no bystander can change a result.
"""

from typing import Literal, NamedTuple

from bot.engine import AnyGame
from bot.tables.records import Finish, GameResult, SeatResult
from bot.tables.table import Seat, Table

# A forfeit sooner than this earns the last person nothing.
FAIR_TURNS = 5
# The bot's own troubles, which cost nobody anything.
_CUT_SHORT = ("unreachable", "age_gate", "broken")

# Why a seat's game counts otherwise than as a plain win or loss.
Reason = Literal[
    "never_tapped",
    "late",
    "left",
    "idle",
    "walkover",
    "unfinished",
    "helped",
    "partner_helped",
    "voted",
    "beaten_by_helped",
    "removed",
]


class Ruling(NamedTuple):
    finish: Finish
    reason: Reason | None = None


def result_of(table: Table, game: AnyGame, now: float) -> GameResult | None:
    """None when there is nothing to count: no game was played out, and nobody walked out."""
    outcome = game.outcome(table.state) if table.ending == "finished" else None
    players = range(len(table.seats) if table.started else 0)
    finishes = [ruling(table, game, player).finish for player in players]
    if outcome is None and "left" not in finishes:
        return None
    teams = [_team(table, game, player) for player in players]
    return GameResult(
        table_id=table.id,
        guild_id=table.place.guild_id,
        game=table.game,
        finished_at=now,
        rules=table.rules,
        seats=tuple(
            SeatResult(
                user_id=seat.user_id,
                name=seat.name,
                level=seat.level,
                finish=finish,
                team=team,
                slaps_ms=seat.slaps_ms,
                score=seat.score,
                deck=seat.deck.name if seat.deck else None,
                status=seat.status,
            )
            for seat, finish, team in zip(table.seats, finishes, teams, strict=True)
        ),
        solo=table.unrated == "solo" or len({teams[player] for player in dealt_in(table)}) < 2,
        unrated=table.unrated or ("abandoned" if table.ending in _CUT_SHORT else None),
        played_out=outcome is not None,
        dealer=table.dealer or 0,
        series_game=table.series_game,
        best_of=table.best_of,
        follows=table.follows,
        pace=table.options.pace,
        as_played=tuple(_as_played(table, game, player).finish for player in players),
        latecomers=tuple(player for player in players if table.seats[player].late),
    )


def dealt_in(table: Table) -> list[int]:
    """The players who were people at the deal. A latecomer is no more than their computer was."""
    return [number for number, seat in enumerate(table.seats) if not (seat.level or seat.late)]


def has_rival(table: Table, player: int) -> bool:
    """Someone else who was dealt in has not walked out."""
    return any(table.seats[other].status != "left" for other in dealt_in(table) if other != player)


def walkover(table: Table) -> bool:
    """At most one of several people stayed, and someone went before it was a real game."""
    people = [table.seats[player] for player in dealt_in(table)]
    gone = [seat for seat in people if seat.status in ("left", "away") or not seat.seen]
    return (
        table.unrated != "solo"
        and len(people) - len(gone) <= 1
        and any(seat.turns < FAIR_TURNS for seat in gone)
    )


def won_for_them(table: Table, game: AnyGame, player: int) -> bool:
    """A win in this seat is a computer's: it played most turns, or the one that ended the game."""
    seat = table.seats[player]
    if seat.level or seat.status == "removed":
        return False
    return not seat.own_game or game.turn(table.state) == (seat.covered_in, player)


def ruling(table: Table, game: AnyGame, player: int) -> Ruling:
    """What a table that has ended counts as for one seat."""
    seat, played = table.seats[player], _as_played(table, game, player)
    if seat.level or played.finish in ("left", "void") or table.unrated == "solo":
        return played
    outcome = game.outcome(table.state)
    winners = [table.seats[winner] for winner in (outcome.winners if outcome else ())]
    # A latecomer's hint is a bystander's doing.
    helped = any(winner.helped and not winner.late for winner in winners)
    if seat.helped:
        return Ruling("void" if played.finish == "won" else "lost", "helped")
    if helped:
        return Ruling("void", "partner_helped" if played.finish == "won" else "beaten_by_helped")
    # Otherwise friends could climb by removing whoever is ahead.
    if played.finish == "won" and any(_removed_by(other, player) for other in table.seats):
        return Ruling("void", "voted")
    return played


def _as_played(table: Table, game: AnyGame, player: int) -> Ruling:
    """Before hints and votes are held against anyone."""
    seat = table.seats[player]
    outcome = game.outcome(table.state) if table.ending == "finished" else None
    won = outcome is not None and player in outcome.winners
    won = won and not won_for_them(table, game, player)
    if seat.level:
        return Ruling("won" if won else "lost")
    if not seat.seen:
        return Ruling("void", "never_tapped")
    if seat.late and seat.turns < seat.missed:
        return Ruling("void", "late")
    if seat.status == "left":
        return Ruling("left", "left")
    if seat.status == "away" and _idling_costs(table, player):
        return Ruling("left", "idle")
    by_forfeit = table.ending == "forfeited" and seat.attended and not seat.late
    if (outcome is None and not by_forfeit) or seat.status == "away":
        return Ruling("void", "unfinished")
    if walkover(table):
        return Ruling("void", "walkover")
    if by_forfeit:
        return Ruling("won")
    # A removed player's seat still plays for them, or a vote would be a way out for either side.
    reason: Reason | None = "removed" if seat.status == "removed" else None
    return Ruling("won" if won else "lost", "late" if seat.late else reason)


def _idling_costs(table: Table, player: int) -> bool:
    """As leaving would, which is free for the last of several people."""
    if table.ending in _CUT_SHORT:
        return False
    if table.unrated == "solo":
        return True
    others = [table.seats[other] for other in dealt_in(table) if other != player]
    went_at = table.seats[player].went_at
    went_first = (seat.status in ("left", "away") and seat.went_at < went_at for seat in others)
    return has_rival(table, player) and not (table.ending == "deserted" and all(went_first))


def _removed_by(seat: Seat, player: int) -> bool:
    return seat.status == "removed" and not seat.late and player in seat.votes


def _team(table: Table, game: AnyGame, player: int) -> int:
    outcome = game.outcome(table.state)
    return next((team[0] for team in (outcome.teams if outcome else ()) if player in team), player)
