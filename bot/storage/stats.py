"""Leaderboards and profiles. They read running totals, so old results do not slow them."""

from collections.abc import Sequence
from dataclasses import dataclass
from itertools import accumulate
from typing import Any, Literal, NamedTuple

from sqlalchemy import ColumnElement, Row, Select, case, exists, func, select, tuple_
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.club.periods import ALL_TIME, SOLO
from bot.club.totals import Totals
from bot.storage.link import Link
from bot.storage.results import STANDS, from_row
from bot.storage.schema import members, seats, totals
from bot.storage.titles import Title, held

PAGE_LENGTH = 10
CHART_GAMES = 100

Order = Literal["rating", "wins", "slaps"]
ORDERS: tuple[Order, ...] = ("rating", "wins", "slaps")

# For each order: who earns a place, and what ranks them, lowest first. Equals share a rank.
_Ranking = tuple[ColumnElement[bool], tuple[ColumnElement[int], ...]]
_RANKINGS: dict[Order, _Ranking] = {
    "rating": (totals.c.rated_finished > 0, (-totals.c.rating,)),
    "wins": (totals.c.finished > 0, (-totals.c.wins, totals.c.games)),
    "slaps": (
        (totals.c.finished > 0) & totals.c.median_slap_ms.is_not(None),
        (totals.c.median_slap_ms,),
    ),
}


class Board(NamedTuple):
    guild_id: int
    game: str
    period: str = ALL_TIME
    order: Order = "rating"


class Standing(NamedTuple):
    user_id: int
    name: str
    totals: Totals
    # None for someone who has played but has no place on this board.
    rank: int | None


@dataclass(frozen=True)
class Leaderboard:
    # Counted from 0, and never past the end.
    page: int
    players: int
    standings: Sequence[Standing]
    caller: Standing | None
    caller_off_board: bool
    caller_played_solo: bool


class Rivalry(NamedTuple):
    """Games between two people on opposite sides. Someone else won the rest."""

    games: int
    wins: int
    losses: int


@dataclass(frozen=True)
class Profile:
    standing: Standing | None
    solo: Totals | None
    # Oldest first.
    ratings: Sequence[int]
    # From the caller's side, when the profile is someone else's.
    rivalry: Rivalry | None
    titles: Sequence[Title]
    # The furthest that they were behind in a game that they won.
    comeback: int | None


class Stats:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def leaderboard(self, board: Board, page: int, caller: int) -> Leaderboard:
        async with self._link.read() as sql:
            players = await _count(sql, _ranked(board))
            page = max(0, min(page, (players - 1) // PAGE_LENGTH))
            standings = await _page(sql, board, page * PAGE_LENGTH)
            shown = next((each for each in standings if each.user_id == caller), None)
            return Leaderboard(
                page,
                players,
                standings,
                shown or await _standing(sql, board, caller),
                await _is_off_board(sql, board.guild_id, caller),
                await _solo(sql, board, caller) is not None,
            )

    async def profile(self, guild_id: int, game: str, user_id: int, caller: int) -> Profile:
        board = Board(guild_id, game)
        async with self._link.read() as sql:
            standing = await _standing(sql, board, user_id)
            theirs = {"user_id": user_id, "guild_id": guild_id, "game": game}
            comeback = select(func.max(seats.c.comeback)).filter_by(**theirs).where(STANDS)
            return Profile(
                standing,
                await _solo(sql, board, user_id),
                await _ratings(sql, board, standing) if standing else [],
                await _rivalry(sql, board, caller, user_id) if caller != user_id else None,
                await held(sql, guild_id, game, user_id),
                await sql.scalar(comeback),
            )

    async def name(self, guild_id: int, user_id: int) -> str | None:
        """What this person was called at their last game here."""
        query = select(members.c.name).filter_by(guild_id=guild_id, user_id=user_id)
        async with self._link.read() as sql:
            name: str | None = await sql.scalar(query)
        return name

    async def last_played(self, guild_id: int, user_id: int, games: Sequence[str]) -> str | None:
        """Which of these games this person played last here, or else one that anyone has."""
        theirs = (
            select(seats.c.game)
            .filter_by(user_id=user_id, guild_id=guild_id)
            .where(seats.c.game.in_(games))
            .order_by(seats.c.finished_at.desc())
            .limit(1)
        )
        async with self._link.read() as sql:
            last: str | None = await sql.scalar(theirs)
            if last:
                return last
            for game in games:
                if await sql.scalar(select(exists(_rows(Board(guild_id, game))))):
                    return game
        return None


async def names(sql: AsyncConnection, guild_id: int, user_ids: Sequence[int]) -> list[str]:
    """Empty for someone who deleted their data."""
    query = select(members.c.user_id, members.c.name).filter_by(guild_id=guild_id)
    rows = await sql.execute(query.where(members.c.user_id.in_(user_ids)))
    known = {row.user_id: row.name for row in rows}
    return [known.get(user_id, "") for user_id in user_ids]


def _ranking(board: Board) -> _Ranking:
    earned, ranking = _RANKINGS[board.order]
    if board.order == "rating" and board.period != ALL_TIME:
        return earned, (-totals.c.gain,)
    return earned, ranking


def _rows(board: Board) -> Select[Any]:
    return select(totals.c.user_id).filter_by(
        guild_id=board.guild_id, game=board.game, period=board.period
    )


def _ranked(board: Board) -> Select[Any]:
    off_board = select(members.c.user_id).filter_by(guild_id=board.guild_id, off_board=True)
    earned, _ = _ranking(board)
    return _rows(board).where(earned, totals.c.user_id.not_in(off_board))


async def _count(sql: AsyncConnection, rows: Select[Any]) -> int:
    return await sql.scalar(select(func.count()).select_from(rows.subquery())) or 0


async def _ahead_of(sql: AsyncConnection, board: Board, score: Sequence[int]) -> int:
    _, ranking = _ranking(board)
    return await _count(sql, _ranked(board).where(tuple_(*ranking) < tuple(score)))


async def _details(
    sql: AsyncConnection, board: Board, user_ids: Sequence[int]
) -> dict[int, Row[Any]]:
    named = (members.c.guild_id == totals.c.guild_id) & (members.c.user_id == totals.c.user_id)
    rows = _rows(board).with_only_columns(totals, func.coalesce(members.c.name, "").label("name"))
    rows = rows.outerjoin_from(totals, members, named)
    return {r.user_id: r for r in await sql.execute(rows.where(totals.c.user_id.in_(user_ids)))}


async def _page(sql: AsyncConnection, board: Board, skip: int) -> list[Standing]:
    _, ranking = _ranking(board)
    in_order = _ranked(board).add_columns(*ranking).order_by(*ranking, totals.c.user_id)
    scores = {r[0]: r[1:] for r in await sql.execute(in_order.limit(PAGE_LENGTH).offset(skip))}
    details = await _details(sql, board, list(scores))
    ranks: dict[Sequence[int], int] = {}
    for place, score in enumerate(scores.values(), skip + 1):
        # A tie may have begun on an earlier page.
        first = skip and not ranks
        ranks.setdefault(score, await _ahead_of(sql, board, score) + 1 if first else place)
    return [
        Standing(user_id, row.name, from_row(Totals, row), ranks[score])
        for user_id, score in scores.items()
        if (row := details.get(user_id))
    ]


async def _standing(sql: AsyncConnection, board: Board, user_id: int) -> Standing | None:
    row = (await _details(sql, board, [user_id])).get(user_id)
    if row is None:
        return None
    _, ranking = _ranking(board)
    own = _ranked(board).where(totals.c.user_id == user_id).add_columns(*ranking)
    score = (await sql.execute(own)).first()
    rank = await _ahead_of(sql, board, score[1:]) + 1 if score else None
    return Standing(user_id, row.name, from_row(Totals, row), rank)


async def _solo(sql: AsyncConnection, board: Board, user_id: int) -> Totals | None:
    row = (await _details(sql, board._replace(period=SOLO), [user_id])).get(user_id)
    return from_row(Totals, row) if row else None


async def _is_off_board(sql: AsyncConnection, guild_id: int, user_id: int) -> bool:
    query = select(members.c.off_board).filter_by(guild_id=guild_id, user_id=user_id)
    return bool(await sql.scalar(query))


async def _ratings(sql: AsyncConnection, board: Board, standing: Standing) -> list[int]:
    """Worked back from today's rating, so that a voided game leaves no step."""
    newest = (
        select(seats.c.rating_before - seats.c.rating_after)
        .filter_by(user_id=standing.user_id, guild_id=board.guild_id, game=board.game)
        .where(seats.c.rating_after.is_not(None), STANDS)
        .order_by(seats.c.finished_at.desc())
        .limit(CHART_GAMES)
    )
    steps = (await sql.scalars(newest)).all()
    return list(accumulate(steps, initial=standing.totals.rating))[::-1] if steps else []


async def _rivalry(sql: AsyncConnection, board: Board, user_id: int, rival: int) -> Rivalry:
    mine, theirs = seats.alias(), seats.alias()

    def beat(one: Any, other: Any) -> ColumnElement[int]:
        return func.count(case(((one.c.finish == "won") & (other.c.finish != "won"), 1)))

    query = select(func.count(), beat(mine, theirs), beat(theirs, mine)).where(
        mine.c.user_id == user_id,
        mine.c.guild_id == board.guild_id,
        mine.c.game == board.game,
        theirs.c.table_id == mine.c.table_id,
        theirs.c.user_id == rival,
        theirs.c.team != mine.c.team,
        mine.c.voided.is_(None),
        mine.c.finish != "void",
        theirs.c.finish != "void",
    )
    return Rivalry(*(await sql.execute(query)).one())
