"""How long a SWING! table waits for answers during other people's slow work, and without."""

import asyncio
import sqlite3
import time
from collections.abc import Awaitable, Callable
from contextlib import closing
from pathlib import Path
from tempfile import TemporaryDirectory

import typer

from benchmarks.rig import judge, on_one_core, percentile, run, spread
from tests.wire.fake import FakeDiscord, Message, Person
from tests.wire.fake.person import MODAL
from tests.wire.party import Party
from tests.wire.process import BotProcess

GAMES = 10_000
TAP_SECONDS = 0.02
NAME = "Marmaduke Quill"
SPREADSHEET = "".join(f"Office chair model {n},{n % 9 + 1},Aisle {n}\n" for n in range(400))


class Neighbour(Party):
    """Someone in another server, with a long history."""

    def add_history(self, database: str) -> None:
        with closing(sqlite3.connect(database)) as sql, sql:
            sql.executemany(
                "INSERT INTO seats (table_id, player, guild_id, game, finished_at, user_id, name,"
                " finish, team, slaps_ms, score, status, rating_before, rating_after, provisional)"
                " VALUES (hex(randomblob(6)), 0, ?, 'swap', ?, ?, ?,"
                " 'won', 0, '[412, 655]', 40, 'playing', 1000, 1010, 0)",
                [(self.channel.guild.id, n, self.host.user.id, NAME) for n in range(GAMES)],
            )

    async def privacy(self) -> Message:
        asked = await self.host.slash(self.channel, "privacy")
        return await self.channel.until(lambda: asked.reply)

    async def export(self) -> None:
        tap = await self.host.tap(await self.privacy(), "Export")
        await self.channel.until(lambda: tap.reply and tap.reply.attachments, 120)

    async def upload(self) -> None:
        person: Person = self.host
        file = person.discord.messages._store("stock.csv", SPREADSHEET.encode())
        fields = [
            {"type": 4, "custom_id": "name", "value": "Stock"},
            {"type": 19, "custom_id": "file", "values": [file["id"]]},
        ]
        form = {
            "custom_id": "deck_save:new",
            "components": [{"type": 18, "component": field} for field in fields],
            "resolved": {"attachments": {file["id"]: file}},
        }
        sent = await person._send(MODAL, self.channel, form)
        await self.channel.until(lambda: sent.reply and "Office chair" in sent.reply.text, 60)

    async def delete_during_backup(self, database: str) -> None:
        """The backup is a reader that holds one moment of the database, as `backup` does."""
        with closing(sqlite3.connect(database)) as backup:
            backup.execute("BEGIN")
            backup.execute("SELECT count(*) FROM seats").fetchall()
            panel = await self.privacy()
            await self.host.tap(panel, "Delete my data")
            await self.channel.until(lambda: panel.button("Delete everything"))
            await self.host.tap(panel, "Delete everything")
            await self.channel.until(lambda: "is deleted" in panel.text, 60)
            await asyncio.sleep(0.5)
        await asyncio.sleep(1)


async def answer_times(
    table: Party, work: Callable[[], Awaitable[None]], seconds: float
) -> list[float]:
    """Repeats the work for at least this long. Taps do not wait for answers, so stalls count."""

    async def keep_working() -> None:
        until = time.monotonic() + seconds
        await work()
        while time.monotonic() < until:
            await work()

    taps, working = [], asyncio.create_task(keep_working())
    while not working.done():
        if choices := table.choices():
            # Planning and taking it back are saved like any move, and the game never ends.
            hand, person = choices[0].hand, choices[0].person
            undo = next((c for c in hand.controls if c["custom_id"].endswith(":undo")), None)
            plans = [c for c in choices if not c.moves.endswith(("done", "redraw"))]
            if undo and not undo.get("disabled"):
                taps.append(person.tap(hand, undo))
            else:
                taps.append(plans[0].make() if plans else choices[0].make())
        await asyncio.sleep(TAP_SECONDS)
    await working
    return [tap.took or 0 for tap in await asyncio.gather(*taps)]


async def compare(seconds: float) -> list[bool]:
    with TemporaryDirectory() as home:
        async with FakeDiscord(limits=False) as discord:
            table, other = Party(discord, "swing"), Neighbour(discord, "swing")
            async with BotProcess(discord, Path(home), on_one_core()) as bot:
                await table.deal()
                await other.open()
                other.add_history(bot.database)
                await asyncio.sleep(3)
                loads = {
                    "exports": (other.export, seconds),
                    "spreadsheets": (other.upload, seconds),
                    "a deletion": (lambda: other.delete_during_backup(bot.database), 0),
                }
                met = []
                for name, (work, length) in loads.items():
                    quiet = await answer_times(table, lambda: asyncio.sleep(seconds), 0)
                    busy = await answer_times(table, work, length)
                    print(f"Quiet: {spread(quiet)}\nDuring {name}: {spread(busy)}")
                    for share in (0.5, 0.95):
                        ratio = percentile(busy, share) / percentile(quiet, share)
                        met.append(judge(f"times the p{100 * share:g}", ratio, most=2))
                files = (Path(bot.database), Path(f"{bot.database}-wal"))
                left = sum(NAME.encode() in file.read_bytes() for file in files)
                return [*met, judge("files that hold the deleted name", left, most=0)]


def main(seconds: float = 4) -> None:
    """Network latency would add to both sides and flatter the ratio, so there is none."""
    run(compare(seconds))


if __name__ == "__main__":
    typer.run(main)
