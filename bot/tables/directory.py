"""Every open table that this process can reach, whether or not it is in memory.

A live table in a server is always loaded. A slow one, or one in a private place, is loaded by a tap
or by its deadline and unloaded when idle. So `get`, `at` and iterating see only loaded tables;
`load`, `find`, `here`, `load_all` and `peek` see them all. Keep a table's id, never its runner.
"""

import asyncio
import logging
from collections.abc import Callable, Iterator, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import partial
from weakref import WeakValueDictionary

from bot.engine.computers import Level
from bot.tables import actions, limits, lobby
from bot.tables.edit import TableEdit
from bot.tables.endings import Endings
from bot.tables.history import load_history
from bot.tables.listing import wake_at
from bot.tables.place import Place
from bot.tables.ports import Ports, Timer
from bot.tables.records import GameResult, Resumable, Search, StorageFailure
from bot.tables.runner import TableRunner
from bot.tables.saver import Saver, new_holder
from bot.tables.scheduler import Scheduler
from bot.tables.snapshot import load_clock, load_table
from bot.tables.spec import TableSpec
from bot.tables.table import Deck, Options, Person, Seat, Table
from bot.tables.turn_clock import TurnClock
from bot.wording import Refusal

log = logging.getLogger(__name__)

# A table stays loaded for as long as its last tap's token can keep a hand up to date.
TAPPED_SECONDS = 15 * 60
IDLE_SECONDS = 30
# After an outage thousands may be due, and each waits in memory for its turn to reach Discord.
WAKING_AT_ONCE = 100


class TableDirectory:
    def __init__(
        self,
        ports: Ports,
        show: Callable[[TableRunner], None],
        showing: Callable[[TableRunner], bool] = lambda _runner: False,
        present: Callable[[int], bool | None] = lambda _server: True,
    ) -> None:
        """`show` is told when a table changes or is unloaded. It must not wait or raise.

        `showing` says that a table's messages are still on their way. `present` says whether the
        bot is in a server, or None during that server's outage.
        """
        self.ports = ports
        self.scheduler = Scheduler(ports, self._wake_due)
        self.endings = Endings(ports)
        self._show = show
        self._showing = showing
        self._present = present
        self._games = {key: entry.game for key, entry in ports.games.items()}
        self._by_id: dict[str, TableRunner] = {}
        self._by_channel: dict[int, TableRunner] = {}
        # By table while it is loaded, and by scope while a table opens there.
        self._locks: WeakValueDictionary[str | int, asyncio.Lock] = WeakValueDictionary()
        self._idle_checks: dict[str, Timer] = {}
        self._waking: set[TableRunner] = set()
        # Tables whose game is switched off.
        self._dormant: set[str] = set()

    def __iter__(self) -> Iterator[TableRunner]:
        return iter(list(self._by_id.values()))

    def __len__(self) -> int:
        return len(self._by_id)

    def get(self, table_id: str) -> TableRunner | None:
        return self._by_id.get(table_id)

    def at(self, channel_id: int) -> TableRunner | None:
        return self._by_channel.get(channel_id)

    async def load(self, table_id: str) -> TableRunner | None:
        """None if it has closed, its game is switched off, or another process has its server."""
        if (runner := self.get(table_id)) and await runner.is_current():
            runner.changed_at = self.ports.clock.now()
            return runner
        async with self._locks.setdefault(table_id, asyncio.Lock()):
            return self.get(table_id) or await self._take(table_id)

    async def find(self, table_id: str) -> TableRunner:
        runner = await self.load(table_id)
        if runner is None:
            raise Refusal("refusal.table_gone")
        return runner

    async def here(self, place: Place) -> TableRunner | None:
        """The table that a command means. A server may have gained the bot since it opened."""
        for key in dict.fromkeys((place.key, -place.channel_id)):
            if (runner := self.at(key)) and (runner := await self.load(runner.table.id)):
                return runner
            if found := await self.load_all(Search(key=key, most=1)):
                return found[0]
        return None

    async def load_all(self, search: Search) -> list[TableRunner]:
        """Newest first, and without those in other processes' servers."""
        table_ids = await self.ports.store.search(search, self._games)
        return [runner for table_id in table_ids if (runner := await self.load(table_id))]

    async def peek(self, search: Search) -> list[tuple[Table, TurnClock | None]]:
        """Any process's tables as last saved, newest first, with slow ones' clocks. Loads none."""
        found = []
        for saved in await self.ports.store.snapshots(search, self._games):
            with suppress(ValueError):
                if table := load_table(saved, self._games):
                    found.append((table, load_clock(saved)))
        return found

    def new_id(self) -> str:
        return f"{self.ports.random.getrandbits(64):016x}"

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
        game = self.ports.games[game_key].game
        rules = game.full_rules({**options.default_rules, **rules})
        most = game.seats(rules)[-1] - 1
        if not 0 <= computers <= most:
            raise Refusal("refusal.too_many_computers", game=game.title, count=most)
        table = Table(
            id=self.new_id(),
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

    def draft_dealt(
        self,
        table_id: str,
        place: Place,
        game_key: str,
        options: Options,
        seats: Sequence[Seat],
        spec: TableSpec,
        best_of: int | None = None,
    ) -> TableEdit:
        """A game that needs no lobby. A seat that is not `seen` counts once its player taps.

        A caller that may have opened `table_id` before a kill must look for it first.
        """
        host = Person(seats[0].user_id or 0, seats[0].name)
        game = self._games[game_key]
        # The usual kind of match, whatever the server's default.
        rules = {rule: game.house_rules[rule][0] for rule in filter(None, [game.mode_rule])}
        edit = self.draft(place, game_key, host, options, rules, best_of=best_of)
        edit.table = replace(edit.table, id=table_id, seats=tuple(seats), spec=spec)
        lobby.start(edit, host, self.ports.random)
        edit.settle()
        return edit

    async def open(self, draft: TableEdit) -> TableRunner:
        """Save a drafted lobby and start its timer. The caller shows it."""
        table, ports = draft.table, self.ports
        there = partial(ports.store.search, Search(key=table.place.key), self._games)
        async with self._locks.setdefault(table.place.guild_id, asyncio.Lock()):
            # A listing whose table was lost to damage must not keep the place.
            if await self.load_all(Search(key=table.place.key)):
                raise Refusal("refusal.busy")
            await limits.check_server(ports, table)
            clock = TurnClock.start(table, draft.game, ports.clock.now())
            async with self._locks.setdefault(table.id, asyncio.Lock()):
                await Saver(ports, None).commit(draft, clock)
                # Another process may have opened one in the same moment.
                if table.place.private and len(await there()) > 1:
                    await ports.store.close(table.id, None, ())
                    raise Refusal("refusal.busy_private")
                holder = new_holder() if table.on_demand else None
                runner = TableRunner(table, draft.events, ports, self._changed, clock, holder)
                self._add(runner)
        log.info("Table %s opened: %s in server %d", table.id, table.game, table.place.guild_id)
        runner.carry_on()
        return runner

    async def resume(self) -> None:
        """Load this process's servers' live tables, paused until their players can be reached."""
        store = self.ports.store
        stored = await store.live(self.ports.shards)
        resumed = [runner for saved in stored if (runner := await self._revive(saved, None))]
        listed: set[str] = set()
        with suppress(StorageFailure):
            listed.update(await store.search(Search(slow=False), self._games))
        for runner in sorted(resumed, key=lambda runner: -runner.table.opened_at):
            runner.pause()
            newest = runner.table.place.key not in self._by_channel
            with suppress(StorageFailure):
                if runner.table.id not in listed:
                    # It is from a release that listed no tables.
                    await runner.remember()
            if not newest:
                with suppress(StorageFailure):
                    await self._discard(runner.table.id, "its channel has a newer one")
            elif not runner.table.on_demand:
                self._add(runner)

    async def choose_deck(self, table_id: str, person: Person, deck: Deck) -> None:
        await (await self.find(table_id)).do(lobby.choose_deck, person, deck)

    async def forget(self, user_id: int) -> None:
        """Take a person out of every open table, name and all."""
        store = self.ports.store
        for table_id in await store.naming(user_id):
            if runner := await self.load(table_id):
                # Refused only if the table closed, or was taken over, meanwhile.
                with suppress(Refusal):
                    await runner.do(actions.forget, user_id)
            elif table_id in self._dormant:
                await self._discard(table_id, "its game is switched off, and a player is forgotten")

    async def _take(self, table_id: str) -> TableRunner | None:
        holder = new_holder()
        saved = await self.ports.store.take(table_id, holder, self.ports.shards)
        runner = await self._revive(saved, holder) if saved else None
        if runner is None:
            return None
        table = runner.table
        if not await self._is_newest(table):
            await self._discard(table_id, "its channel has a newer one")
            return None
        self._add(runner)
        if table.started and not table.slow:
            # Until a tap brings a token, nobody can be told that it is their turn.
            runner.pause()
            return runner
        if self.scheduler.missed(runner.view.clock.deadline):
            runner.pause()
        runner.carry_on()
        return runner

    async def _revive(self, saved: Resumable, holder: str | None) -> TableRunner | None:
        table_id = saved.table.id
        try:
            table = load_table(saved.table, self._games)
            if table is None:
                log.info("Table %s stays saved: its game is switched off", table_id)
                self._dormant.add(table_id)
                return None
            history = load_history(table, self._games[table.game], saved.events)
            clock = load_clock(saved.table) if table.slow else None
            runner = TableRunner(table, history, self.ports, self._changed, clock, holder)
            runner.revived = True
            return runner
        except (ValueError, LookupError) as error:
            # The error's own text may quote hidden cards.
            log.error(
                "Table %s is unreadable (%s) and was set aside", table_id, type(error).__name__
            )
            # If that fails, it is passed over again next time.
            with suppress(StorageFailure):
                await self.ports.store.set_aside(table_id)
            return None

    async def _is_newest(self, table: Table) -> bool:
        """A channel may have moved on while this table's game was switched off."""
        there = await self.ports.store.search(Search(key=table.place.key, most=1), self._games)
        return not there or there[0] == table.id

    async def _discard(self, table_id: str, why: str) -> None:
        await self.ports.store.close(table_id, None, ())
        self._dormant.discard(table_id)
        log.info("Table %s closed: %s", table_id, why)

    async def _wake_due(self, now: float) -> float | None:
        """Load tables that are due, and say when the next is. Loaded ones see to themselves."""
        self._waking = {runner for runner in self._waking if self._is_busy(runner)}
        most = len(self._idle_checks) + WAKING_AT_ONCE + 1
        for table_id, at in await self.ports.store.soonest(self.ports.shards, self._games, most):
            if (loaded := self.get(table_id)) and (at > now or await loaded.is_current()):
                continue
            if at > now or len(self._waking) >= WAKING_AT_ONCE:
                return at
            if runner := await self.load(table_id):
                self._waking.add(runner)
                await self._woken(runner)
        return now if self._waking else None

    async def _woken(self, runner: TableRunner) -> None:
        table = runner.table
        present = table.place.private or self._present(table.place.guild_id)
        if table.started and not table.slow:
            runner.unload()
            await self._discard(table.id, "nobody came back to it")
        elif not present:
            runner.pause()
            if present is False:
                await runner.close("unreachable")

    def _is_busy(self, runner: TableRunner) -> bool:
        return runner.acts_within(IDLE_SECONDS) or self._showing(runner)

    def _seconds_until_idle(self, runner: TableRunner) -> float:
        at = max(runner.tapped_at + TAPPED_SECONDS, runner.changed_at + IDLE_SECONDS)
        # A live game must stay while its clock runs, and a slow one while an outage stops it.
        stays = runner.table.slow == runner.view.clock.paused or self._is_busy(runner)
        return max(at - self.ports.clock.now(), IDLE_SECONDS if stays else 0)

    async def _unload_if_idle(self, runner: TableRunner) -> None:
        clock, seconds = self.ports.clock, self._seconds_until_idle(runner)
        if not seconds:
            try:
                # Its clock may have been extended since the last move.
                await runner.remember()
                seconds = self._seconds_until_idle(runner)
            except (StorageFailure, Refusal):
                seconds = IDLE_SECONDS
        if self.get(runner.table.id) is not runner:
            return
        if seconds:
            check = partial(self._unload_if_idle, runner)
            self._idle_checks[runner.table.id] = clock.later(max(1.0, seconds), check)
        else:
            runner.unload()
            self.scheduler.expect(wake_at(runner.view, clock.now()) or 0)

    def _add(self, runner: TableRunner) -> None:
        table = runner.table
        if stale := self.at(table.place.key):
            # Another process has closed it.
            stale.unload()
        self._by_id[table.id] = self._by_channel[table.place.key] = runner
        if table.on_demand:
            check = partial(self._unload_if_idle, runner)
            self._idle_checks[table.id] = self.ports.clock.later(IDLE_SECONDS, check)

    def _changed(self, runner: TableRunner) -> None:
        table = runner.table
        if (table.ending or runner.unloaded) and self.get(table.id) is runner:
            del self._by_id[table.id], self._by_channel[table.place.key]
            if check := self._idle_checks.pop(table.id, None):
                check.cancel()
            if table.ending:
                log.info("Table %s closed: %s after %d steps", table.id, table.ending, table.frames)
            if table.ending and table.spec.origin != "command":
                self.endings.look()
        self._show(runner)
