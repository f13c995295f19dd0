"""What a game that has ended counts for, seat by seat."""

from bot.engine import AnyGame
from bot.tables.records import Finish, GameResult, SeatResult
from bot.tables.table import Table

# A forfeit sooner than this earns the last person nothing.
FAIR_TURNS = 5


def result_of(table: Table, game: AnyGame, now: float) -> GameResult | None:
    """None when there is nothing to count: no game was played out, and nobody walked out."""
    outcome = game.outcome(table.state) if table.ending == "finished" else None
    if outcome is None and not any(seat.status == "left" and seat.seen for seat in table.seats):
        return None
    teams = {p: team[0] for team in (outcome.teams if outcome else ()) for p in team}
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
                finish=finish_of(table, game, player),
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


def won_for_them(table: Table, game: AnyGame, player: int) -> bool:
    """A win in this seat is a computer's: it played most turns, or the one that ended the game."""
    seat = table.seats[player]
    return not seat.own_game or game.turn(table.state) == (seat.covered_in, player)


def finish_of(table: Table, game: AnyGame, player: int) -> Finish:
    """What a table that has ended counts as for one seat."""
    seat = table.seats[player]
    outcome = game.outcome(table.state) if table.ending == "finished" else None
    won = outcome is not None and player in outcome.winners
    if seat.level:
        return "won" if won else "lost"
    if not seat.seen or seat.status == "removed":
        return "void"
    if seat.status == "left":
        return "left"
    if outcome is None:
        return "void"
    if walkover(table):
        # Idling must be no cheaper than leaving.
        return "left" if seat.status == "away" else "void"
    return "won" if won and not won_for_them(table, game, player) else "lost"
