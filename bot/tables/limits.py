"""How many tables a server, and a person, may have open. They count unloaded tables too."""

from bot.tables.ports import Ports
from bot.tables.records import Search
from bot.tables.table import Table
from bot.wording import Refusal

LIVE_PER_SERVER = 100
SLOW_PER_SERVER = 2000
LOBBIES_PER_HOST = 3
# All of them fit in the answer to /tables.
SEATS_PER_PERSON = 20


async def check_server(ports: Ports, table: Table) -> None:
    most = SLOW_PER_SERVER if table.slow else LIVE_PER_SERVER
    if await _count(ports, Search(scope=table.place.guild_id, slow=table.slow)) >= most:
        raise Refusal("pace.too_many_slow" if table.slow else "refusal.too_many_tables", count=most)


async def check_host(ports: Ports, user_id: int) -> None:
    if await _count(ports, Search(lobby_host=user_id)) >= LOBBIES_PER_HOST:
        raise Refusal("pace.too_many_lobbies", count=LOBBIES_PER_HOST)
    await check_seat(ports, user_id)


async def check_seat(ports: Ports, user_id: int) -> None:
    if await _count(ports, Search(player=user_id)) >= SEATS_PER_PERSON:
        raise Refusal("pace.too_many_seats", count=SEATS_PER_PERSON)


async def _count(ports: Ports, search: Search) -> int:
    return len(await ports.store.search(search, ports.games))
