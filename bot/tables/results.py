"""What a game that has ended counts for, seat by seat."""

from bot.engine import AnyGame
from bot.tables.records import Finish, GameResult, SeatResult
from bot.tables.table import Seat, Table

# A forfeit sooner than this earns the last person nothing.
FAIR_TURNS = 5


def result_of(table: Table, game: AnyGame, now: float) -> GameResult | None:
    """None when there is nothing to count: no game was played out, and nobody walked out."""
    outcome = game.outcome(table.state) if table.ending == "finished" else None
    if outcome is None and not any(seat.status == "left" and seat.seen for seat in table.seats):
        return None
    winners = outcome.winners if outcome else ()
    teams = {p: team[0] for team in (outcome.teams if outcome else ()) for p in team}
    counts = outcome is not None and not walkover(table)
    unrated = table.unrated
    if table.ending in ("unreachable", "age_gate", "broken"):
        unrated = unrated or "abandoned"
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
                finish=_finish(seat, player in winners, counts, bool(outcome)),
                team=teams.get(player, player),
                slaps_ms=seat.slaps_ms,
                score=seat.score,
                deck=seat.deck.name if seat.deck else None,
                status=seat.status,
            )
            for player, seat in enumerate(table.seats)
        ),
        solo=table.unrated == "solo",
        unrated=unrated,
        played_out=outcome is not None,
        dealer=table.dealer or 0,
        series_game=table.series_game,
        best_of=table.best_of,
        follows=table.follows,
    )


def walkover(table: Table) -> bool:
    """At most one of several people stayed, and someone went before it was a real game."""
    people = [seat for seat in table.seats if not seat.level]
    gone = [seat for seat in people if not (seat.attended and seat.seen)]
    return (
        table.unrated != "solo"
        and len(people) - len(gone) <= 1
        and any(seat.turns < FAIR_TURNS for seat in gone)
    )


def _finish(seat: Seat, won: bool, counts: bool, played_out: bool) -> Finish:
    if seat.level:
        return "won" if won else "lost"
    if not seat.seen or seat.status == "removed":
        return "void"
    if seat.status == "left":
        return "left"
    if not counts:
        # Idling must be no cheaper than leaving.
        return "left" if played_out and seat.status == "away" else "void"
    return "won" if won and seat.own_game else "lost"
