"""People's tries at the daily puzzles, and their streaks."""

from collections.abc import Callable
from datetime import date

from pydantic import TypeAdapter
from sqlalchemy import select, update
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.club.puzzles.record import Record
from bot.storage.link import Link, upsert
from bot.storage.rows import checked, unchecked
from bot.storage.schema import puzzle_records

_RECORD = TypeAdapter(Record)
_COLUMNS = [puzzle_records.c[name] for name in Record._fields]


async def _stored(sql: AsyncConnection, user_id: int, game: str) -> Record:
    theirs = (puzzle_records.c.user_id == user_id, puzzle_records.c.game == game)
    row = (await sql.execute(select(*unchecked(sql, _COLUMNS)).where(*theirs))).first()
    try:
        return _RECORD.validate_python(checked(_COLUMNS, row)) if row else Record()
    except ValueError:
        # Damage must not stop them playing, and their next move mends it.
        return Record()


def _row(user_id: int, game: str, record: Record) -> dict[str, object]:
    return record._asdict() | {"user_id": user_id, "game": game, "day": record.day.isoformat()}


class PuzzleRecords:
    def __init__(self, link: Link) -> None:
        self._link = link

    async def of(self, user_id: int, game: str) -> Record:
        async with self._link.read() as sql:
            return await _stored(sql, user_id, game)

    async def change(self, user_id: int, game: str, edit: Callable[[Record], Record]) -> Record:
        """One person's changes take turns. Nothing is written if `edit` raises."""
        async with self._link.write() as sql:
            dialect = sql.dialect.name
            # Makes the row if there is none, and holds it either way.
            await sql.execute(
                upsert(dialect, puzzle_records, "game"), _row(user_id, game, Record())
            )
            new = edit(await _stored(sql, user_id, game))
            await sql.execute(upsert(dialect, puzzle_records), _row(user_id, game, new))
        return new

    async def sweep(self, oldest: date) -> None:
        """Forget where results were shared, for days that can no longer be."""
        old = (puzzle_records.c.day < oldest.isoformat(), puzzle_records.c.shared_in != "")
        async with self._link.write() as sql:
            await sql.execute(update(puzzle_records).where(*old).values(shared_in=""))
