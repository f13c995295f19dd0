"""What each running process last wrote about itself, for `slapdeck health` to read."""

from contextlib import suppress

from pydantic import BaseModel, ValidationError
from sqlalchemy import delete, select

from bot.storage.link import Link
from bot.storage.meta import Meta
from bot.storage.schema import meta
from bot.tables.shards import Shards

_PREFIX = "heartbeat "


class Heartbeat(BaseModel, frozen=True):
    at: float
    shards: Shards
    version: str
    # Why players cannot reach it, if they cannot.
    trouble: str | None


async def write(link: Link, beat: Heartbeat) -> None:
    await Meta(link).set(_key(beat.shards), beat.model_dump_json())


async def read(link: Link) -> list[Heartbeat]:
    """Newest first. The link need not be open. Raises DatabaseUnusable."""
    found = []
    async with link.patiently() as sql:
        for text in await sql.scalars(select(meta.c.value).where(meta.c.key.startswith(_PREFIX))):
            with suppress(ValidationError):
                found.append(Heartbeat.model_validate_json(text))
    return sorted(found, key=lambda beat: -beat.at)


async def forget(link: Link, shards: Shards) -> None:
    """So that a process just killed does not speak for the next. Raises DatabaseUnusable."""
    async with link.patiently() as sql:
        await sql.execute(delete(meta).filter_by(key=_key(shards)))


def _key(shards: Shards) -> str:
    return f"{_PREFIX}{min(shards.ids)}"
