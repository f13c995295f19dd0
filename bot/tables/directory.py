"""Every open table of this process."""

import logging
from collections import Counter
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress

from bot.engine.computers import Level
from bot.tables import actions, lobby
from bot.tables.edit import TableEdit
from bot.tables.history import load_history
from bot.tables.place import Place
from bot.tables.ports import Ports
from bot.tables.records import GameResult, StorageFailure
from bot.tables.runner import TableRunner
from bot.tables.shards import EVERY_SERVER, Shards
from bot.tables.snapshot import load_table
from bot.tables.table import Deck, Options, Person, Seat, Table
from bot.wording import Refusal

log = logging.getLogger(__name__)

TABLES_PER_SERVER = 100


class TableDirectory:
    def __init__(self, ports: Ports, show: Callable[[TableRunner], None]) -> None:
        """`show` is told when a table, its timer or its race changes. It must not wait or raise."""
        self._show = show
        self.ports = ports
        self._by_id: dict[str, TableRunner] = {}
        self._by_channel: dict[int, TableRunner] = {}
        # Channels whose first save is still under way.
        self._opening: set[int] = set()
        self._per_server: Counter[int] = Counter()
        # The snapshots of tables whose game is switched off, by table id.
        self._dormant: dict[str, str] = {}

    def __iter__(self) -> Iterator[TableRunner]:
        return iter(list(self._by_id.values()))

    def __len__(self) -> int:
        return len(self._by_id)

    def get(self, table_id: str) -> TableRunner | None:
        return self._by_id.get(table_id)

    def at(self, channel_id: int) -> TableRunner | None:
        return self._by_channel.get(channel_id)

    def here(self, place: Place) -> TableRunner | None:
        """The table that a command means. A server may have gained the bot since it opened."""
        return self.at(place.key) or self.at(-place.channel_id)

    def find(self, table_id: str) -> TableRunner:
        runner = self.get(table_id)
        if runner is None:
            raise Refusal("refusal.table_gone")
        return runner

    def draft(
        self,
        place: Place,
        game_key: str,
        host: Person,
        options: Options,
        rules: Mapping[str, str],
        computers: int = 0,
        level: Level = "normal",
        best_of: int | None = None,
    ) -> TableEdit:
        """A lobby that is checked but not yet open."""
        if self._per_server[place.guild_id] >= TABLES_PER_SERVER:
            raise Refusal("refusal.too_many_tables", count=TABLES_PER_SERVER)
        game = self.ports.games[game_key].game
        rules = game.full_rules({**options.default_rules, **rules})
        most = game.seats(rules)[-1] - 1
        if not 0 <= computers <= most:
            raise Refusal("refusal.too_many_computers", game=game.title, count=most)
        table = Table(
            id=f"{self.ports.random.getrandbits(64):016x}",
            place=place,
            game=game_key,
            options=options,
            rules=rules,
            host=host.id,
            seats=(Seat(host.name, host.id),),
            opened_at=self.ports.clock.now(),
            level=level,
            best_of=best_of,
        )
        edit = TableEdit(table, game)
        for _ in range(computers):
            lobby.add_computer(edit, host)
        return edit

    def draft_rematch(
        self,
        place: Place,
        host: Person,
        options: Options,
        last: GameResult,
        decks: Mapping[int, Deck],
    ) -> TableEdit:
        rules = self.ports.games[last.game].game.known_rules(last.rules)
        edit = self.draft(place, last.game, host, options, rules)
        lobby.reseat(edit, last, decks)
        if host.id in edit.table.barred:
            raise Refusal("refusal.barred")
        return edit

    async def open(self, draft: TableEdit) -> TableRunner:
        """Save a drafted lobby and start its timer. The caller shows it."""
        table, channel_id = draft.table, draft.table.place.key
        if channel_id in self._by_channel or channel_id in self._opening:
            raise Refusal("refusal.busy")
        self._opening.add(channel_id)
        try:
            await self.ports.store.save(draft.saved(), ())
        finally:
            self._opening.discard(channel_id)
        runner = TableRunner(table, [], self.ports, self._changed)
        self._add(runner)
        log.info("Table %s opened: %s in server %d", table.id, table.game, table.place.guild_id)
        runner.carry_on()
        return runner

    async def resume(self, shards: Shards = EVERY_SERVER) -> None:
        """Load this process's servers' tables, paused until their players can be reached."""
        store = self.ports.store
        games = {key: entry.game for key, entry in self.ports.games.items()}
        resumed: list[TableRunner] = []
        for saved in await store.live(shards):
            try:
                table = load_table(saved.table, games)
                if table is None:
                    log.info("Table %s stays saved: its game is switched off", saved.table.id)
                    self._dormant[saved.table.id] = saved.table.snapshot
                    continue
                history = load_history(table, games[table.game], saved.events)
                runner = TableRunner(table, history, self.ports, self._changed)
            except (ValueError, LookupError) as error:
                # The error's own text may quote hidden cards.
                problem = type(error).__name__
                log.error("Table %s is unreadable (%s) and was set aside", saved.table.id, problem)
                # If that fails, it is passed over again at the next start.
                with suppress(StorageFailure):
                    await store.set_aside(saved.table.id)
                continue
            runner.pause()
            resumed.append(runner)
        for runner in sorted(resumed, key=lambda runner: -runner.table.opened_at):
            # A channel may have moved on while this table's game was switched off.
            if self.at(runner.table.place.key):
                log.info("Table %s closed: its channel has a newer one", runner.table.id)
                with suppress(StorageFailure):
                    await store.close(runner.table.id, None, ())
            else:
                self._add(runner)

    async def choose_deck(self, table_id: str, person: Person, deck: Deck) -> None:
        await self.find(table_id).do(lobby.choose_deck, person, deck)

    async def forget(self, user_id: int) -> None:
        """Take a person out of every open table, name and all."""
        for runner in self:
            # Refused only if the table closed meanwhile.
            with suppress(Refusal):
                await runner.do(actions.forget, user_id)
        for table_id, snapshot in list(self._dormant.items()):
            if str(user_id) in snapshot:
                await self.ports.store.close(table_id, None, ())
                self._dormant.pop(table_id, None)

    def _add(self, runner: TableRunner) -> None:
        place = runner.table.place
        self._by_id[runner.table.id] = self._by_channel[place.key] = runner
        self._per_server[place.guild_id] += 1

    def _changed(self, runner: TableRunner) -> None:
        if runner.table.ending and runner.table.id in self._by_id:
            self._closed(runner)
        self._show(runner)

    def _closed(self, runner: TableRunner) -> None:
        table = runner.table
        del self._by_id[table.id], self._by_channel[table.place.key]
        self._per_server[table.place.guild_id] -= 1
        if not self._per_server[table.place.guild_id]:
            del self._per_server[table.place.guild_id]
        log.info("Table %s closed: %s after %d steps", table.id, table.ending, table.frames)
