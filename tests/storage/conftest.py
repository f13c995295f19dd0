from dataclasses import replace
from datetime import date

import pytest
from sqlalchemy import select

from bot.club.challenges import Challenge, Side
from bot.club.puzzles.record import Record
from bot.club.tournaments.state import Entrant, Plan, Tournament
from bot.storage import Database, schema
from bot.storage.location import is_url
from bot.storage.moderation import Act
from bot.storage.titles import Title, award
from bot.tables.place import Place
from bot.tables.records import Listing, SavedTable
from bot.tables.table import Person
from tests.support.postgres import postgres_server
from tests.support.results import ANN, BEN, DAN, GUILD, NOW, frames, result
from tests.support.template import ready_made


@pytest.fixture(scope="package")
def postgres():
    with postgres_server() as server:
        yield server


@pytest.fixture(params=["sqlite", "postgresql"])
def location(request, tmp_path):
    if request.param == "sqlite":
        return str(tmp_path / "slapdeck.db")
    return request.getfixturevalue("postgres").new_schema()


@pytest.fixture
async def opened():
    """Opens databases, and closes them after the test."""
    databases = []

    async def open_database(location):
        databases.append(await Database.open(location))
        return databases[-1]

    yield open_database
    for database in databases:
        await database.close()


@pytest.fixture
async def db(location, opened):
    return await opened(location if is_url(location) else ready_made(location))


async def everything(db):
    """Every row, as text, by table."""
    async with db.link.read() as sql:
        return {
            name: sorted([repr(tuple(row)) for row in await sql.execute(select(table))])
            for name, table in schema.metadata.tables.items()
        }


async def fill(db, guild_id=GUILD):
    """Something about Annika in every table that can hold it."""
    await db.lesson_offers.claim(ANN)
    game = result([ANN], [BEN], guild_id=guild_id, slaps={ANN: [300]})
    game = replace(game, seats=(replace(game.seats[0], deck="Annika's own"), game.seats[1]))
    await db.tables.close(game.table_id, game, frames(0, 2))
    await db.servers.subscribe(guild_id, ANN, True)
    await db.servers.take_off_board(guild_id, ANN)
    await db.servers.change(guild_id, lambda settings: replace(settings, channels=(5,)))
    await db.moderation.ban(Act(guild_id, NOW, "ban", Person(DAN, "Morgan"), Person(ANN, "Annika")))
    async with db.link.write() as sql:
        await award(sql, guild_id, "swap", Title("season", "month 2025-01", 0), [ANN])
    await db.preferences.change(ANN, lambda chosen: replace(chosen, confirm=True))
    await db.next_game.add(guild_id, game.table_id, Person(ANN, "Annika"), NOW)
    sides = Side(ANN, "Annika", "Annika's own"), Side(BEN, "Benedict")
    asked = Challenge(f"ask{guild_id}", Place(guild_id, 5), "swap", "live", None, NOW, NOW, *sides)
    await db.challenges.add(asked)
    async with db.link.write() as sql:
        unheard = {"table_id": game.table_id, "guild_id": guild_id, "due_at": NOW, "facts": {}}
        await sql.execute(schema.endings.insert(), unheard)
    entrants = (Entrant(user_id=ANN, name="Annika"), Entrant(user_id=BEN, name="Benedict"))
    cup = Tournament(plan=Plan(game="swap"), organiser=ANN, entrants=entrants)
    await db.tournaments.create(cup.but(id=f"cup{guild_id}", guild_id=guild_id), NOW)
    await db.people.confirm_adult(ANN)
    await db.decks.save(ANN, "Annika's own", {"card": 2})
    await db.drafts.begin(ANN, "Annika's next", {"card": 1})
    await db.shown_decks.add(ANN, "Annika's own", {"card": 2}, NOW)
    tried = Record(date(2025, 1, 6), "ab", "solved", 2, 3, "5")
    await db.puzzles.change(ANN, "swap", lambda _: tried)
    broken = SavedTable(f"broken{guild_id}", guild_id, f'{{"name":"Annika","user_id":{ANN}')
    listing = Listing(5, 5, None, "swap", NOW, None, False, None, (ANN,), ANN)
    await db.tables.save(broken, frames(0, 1), listing)
    await db.tables.set_aside(broken.id)
    await db.meta.set("commands", "digest")
    await db.meta.claim("sync", NOW, 5)
    return game
