"""A season's stages, and who holds its title. Its table is that month's totals, which are kept."""

from collections.abc import Mapping
from secrets import randbits
from typing import NamedTuple

from sqlalchemy import Select, select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.club.periods import bounds, period
from bot.club.totals import Totals, against_computers
from bot.storage.link import insert
from bot.storage.schema import members, seasons, totals
from bot.storage.titles import Title, award
from bot.tables.place import is_private
from bot.tables.records import GameResult

# A month from before seasons were kept is UNCOUNTED. One that is DUE awaits its announcement.
UNCOUNTED, OPEN, DUE, DONE = "uncounted", "open", "due", "done"
FINISHED = seasons.c.stage.in_((DUE, DONE))


class Season(NamedTuple):
    guild_id: int
    game: str
    period: str

    @classmethod
    def of(cls, result: GameResult) -> "Season":
        return cls(result.guild_id, result.game, period("month", result.finished_at))


async def open_season(sql: AsyncConnection, result: GameResult) -> None:
    if not (is_private(result.guild_id) or against_computers(result)):
        row = Season.of(result)._asdict() | {"stage": OPEN}
        await sql.execute(insert(sql.dialect.name, seasons).on_conflict_do_nothing(), row)


async def is_finished(sql: AsyncConnection, season: Season) -> bool:
    return bool(await sql.scalar(select(FINISHED).filter_by(**season._asdict())))


async def champions(
    sql: AsyncConnection, season: Season, instead: Mapping[int, Totals] | None = None
) -> list[int]:
    """Whoever gained most, if anyone gained. `instead` supposes other totals for some people."""
    instead = instead or {}
    off_board = select(members.c.user_id).filter_by(guild_id=season.guild_id, off_board=True)
    others = (
        select(totals.c.user_id, totals.c.gain)
        .filter_by(**season._asdict())
        .where(totals.c.gain > 0, totals.c.rated_finished > 0)
        .where(totals.c.user_id.not_in(off_board), totals.c.user_id.not_in(instead))
    )
    best = others.with_only_columns(totals.c.gain).order_by(totals.c.gain.desc()).limit(1)
    leaders = others.where(totals.c.gain == best.correlate(None).scalar_subquery())
    gains = {row.user_id: row.gain for row in await sql.execute(leaders)}
    off = set(await sql.scalars(off_board.where(members.c.user_id.in_(instead))))
    gains |= {user: t.gain for user, t in instead.items() if t.rated_finished and user not in off}
    most = max(gains.values(), default=0)
    return sorted(user for user, gain in gains.items() if gain == most > 0)


async def crown(sql: AsyncConnection, season: Season) -> None:
    """Make a finished season's title follow its table."""
    if await is_finished(sql, season):
        title = Title("season", season.period, bounds(season.period)[1] - 1)
        people = [user for user in await champions(sql, season) if user > 0]
        await award(sql, season.guild_id, season.game, title, people)


async def crown_again(sql: AsyncConnection, guild_id: int, user_id: int) -> None:
    """After someone is taken off a server's boards, or put back."""
    theirs = _finished_by(user_id).where(totals.c.guild_id == guild_id, totals.c.gain > 0)
    for row in (await sql.execute(theirs)).all():
        await crown(sql, Season(*row))


async def leave_nameless(sql: AsyncConnection, user_id: int) -> None:
    """Keep a person's places in finished seasons, each under a negative id that leads nowhere."""
    off_board = select(members.c.guild_id).filter_by(user_id=user_id, off_board=True)
    theirs = _finished_by(user_id).where(totals.c.guild_id.not_in(off_board))
    no_slaps: dict[str, object] = {
        "slap_tally": [],
        "fastest_slap_ms": None,
        "median_slap_ms": None,
    }
    for row in (await sql.execute(theirs)).all():
        place = update(totals).filter_by(user_id=user_id, **Season(*row)._asdict())
        await sql.execute(place.values(user_id=-1 - randbits(62), **no_slaps))


def _finished_by(user_id: int) -> Select[int, str, str]:
    same = (seasons.c[name] == totals.c[name] for name in Season._fields)
    return select(totals.c.guild_id, totals.c.game, totals.c.period).where(
        totals.c.user_id == user_id, select(seasons).where(*same, FINISHED).exists()
    )
