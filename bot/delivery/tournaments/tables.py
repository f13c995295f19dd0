"""A tournament's tables: a thread, a deal and a ping for each, and how each one's end counts."""

from collections.abc import Callable
from contextlib import suppress
from functools import partial

import discord
from pydantic import TypeAdapter

from bot.club.tournaments import rounds
from bot.club.tournaments.state import Entrant, Match, TableKey, Tournament
from bot.delivery.errors import Problem, Undelivered
from bot.delivery.invite import lacking
from bot.delivery.server_rules import table_options
from bot.delivery.throttle import Urgency
from bot.delivery.tournaments.context import Context
from bot.engine.capabilities import leads
from bot.screens.club.tournament import table_call, thread_name, time_is_up
from bot.tables import actions
from bot.tables.chosen_decks import playable
from bot.tables.edit import TableEdit
from bot.tables.place import Place
from bot.tables.records import Ended, Search
from bot.tables.spec import TableSpec
from bot.tables.table import Deck, Person, Seat
from bot.wording import Refusal

PERMISSIONS = ("view_channel", "send_messages", "create_public_threads", "send_messages_in_threads")
# In one pass, so that the standings keep up while a large round opens.
OPENED_AT_ONCE = 8
_DECK: TypeAdapter[Deck | None] = TypeAdapter(Deck | None)


def deck_of(entrant: Entrant) -> Deck | None:
    return _DECK.validate_python(entrant.deck)


def _numbers(reference: str) -> list[int]:
    """A table's reference lists the entrant in each of its seats."""
    return [int(number) for number in reference.split(",")]


def record_ending(t: Tournament, ended: Ended, now: float) -> Tournament:
    key, numbers = TableKey.of(ended.table_id), _numbers(ended.reference)
    no_shows = [numbers[player] for player in ended.no_shows]
    forfeits = [numbers[player] for player in ended.gone]
    if ended.ending not in ("finished", "forfeited", "deserted"):
        return rounds.lose_table(t, key, now, no_shows=no_shows, forfeits=forfeits)
    places = {numbers[player]: 0 for player in ended.winners}
    return rounds.record(t, key, places, now, no_shows=no_shows, forfeits=forfeits)


class TournamentTables:
    def __init__(self, context: Context, missed: Callable[[float], bool]) -> None:
        """`missed` says whether a deadline fell during an outage."""
        self._context = context
        self._missed = missed

    async def open_some(self, t: Tournament, channel: discord.TextChannel) -> Tournament:
        """Raises a Refusal that says what stands in the way."""
        await self._archive_twins(t, channel)
        waiting = [key for key, match in t.live.items() if not match.pinged]
        if waiting and (missing := lacking(channel.permissions_for(channel.guild.me), PERMISSIONS)):
            raise Refusal("tournament.trouble.permission", missing=missing)
        for key in waiting[:OPENED_AT_ONCE]:
            try:
                t = await self._open(t, key, channel)
            except Undelivered as failure:
                if failure.problem is Problem.UNAVAILABLE:
                    raise
                raise Refusal("tournament.trouble.refused", code=failure.code) from None
        return t

    async def call_time(self, t: Tournament, key: TableKey) -> Tournament:
        """Decide a table as it stands. `close_spare` then closes it."""
        context, now = self._context, self._context.clock.now()
        if (match := t.live.get(key)) is None:
            return t
        runner = await context.tables.load(t.table_id(key))
        if runner is None:
            if await self._exists(t, key):
                # Its ending is on its way.
                return t
            return await context.change(t, partial(rounds.lose_table, key=key, now=now))
        if self._missed(match.deadline):
            return await context.change(t, partial(rounds.extend, key=key, now=now))
        table = runner.table
        numbers = _numbers(table.spec.reference)
        seats = dict(zip(numbers, table.seats, strict=True))
        decide = partial(
            rounds.record,
            key=key,
            places={
                n: -lead for n, lead in zip(numbers, leads(runner.game, table.state), strict=False)
            },
            now=now,
            no_shows=[n for n, seat in seats.items() if seat.no_show],
            forfeits=[n for n, seat in seats.items() if not seat.attended],
            timed_out=True,
        )
        return await context.change(t, decide)

    async def close_spare(self, t: Tournament) -> None:
        """Whoever has forfeited leaves their table, and a table that is decided closes."""
        context = self._context
        for table_id in await self._open_ids(t):
            key = TableKey.of(table_id)
            match, live = t.match(key), key in t.live
            if live and match and not match.forfeits:
                continue
            # It may end by itself at any step.
            with suppress(Refusal):
                runner = await context.tables.find(table_id)
                if match and match.decided == "time":
                    note = time_is_up(t, match)
                    await context.presenter.display(runner).announce(note, f"time{table_id}")
                for user_id in (t.entrants[n].user_id for n in (match.forfeits if match else ())):
                    if user_id and runner.table.player(user_id) is not None:
                        await runner.do(actions.leave, Person(user_id, ""))
                if not live:
                    await runner.close("ended")

    async def _open(self, t: Tournament, key: TableKey, channel: discord.TextChannel) -> Tournament:
        context, now = self._context, self._context.clock.now
        if (match := t.live.get(key)) and not match.thread:
            # One made just before a kill, or whose answer was lost, is known by its name.
            name, slow = thread_name(t, key), t.plan.pace != "live"
            made = [thread.id for thread in self._threads(t, channel) if thread.name == name]
            thread = min(made) if made else await context.api.open_thread(channel, name, slow)
            t = await context.change(t, partial(rounds.in_thread, key=key, thread=thread))
        if (match := t.live.get(key)) and not match.dealt:
            # A table moves from the open ones to the outbox to the snapshot. Look in that order.
            if not await self._exists(t, key):
                stored = await context.db.tournaments.get(t.id)
                if stored and key in stored.tournament.live:
                    await context.tables.open(await self._draft(stored.tournament, key))
            t = await context.change(t, lambda t: rounds.dealt(t, key, now()))
        if (match := t.live.get(key)) and match.thread:
            try:
                call, nonce = table_call(t, key, match), f"call{t.table_id(key)}"
                await context.api.send(match.thread, call, nonce, Urgency.POST)
            except Undelivered as failure:
                # If the thread has gone, the table's own ending says so.
                if failure.problem is not Problem.PLACE_GONE:
                    raise
            t = await context.change(t, partial(rounds.pinged, key=key))
        return t

    async def _draft(self, t: Tournament, key: TableKey) -> TableEdit:
        context, game, match = self._context, self._context.game(t), t.live[key]
        server = await context.db.servers.settings(t.guild_id)
        options = table_options(server, game, context.turn_seconds, t.plan.pace, t.plan.language)
        numbers = [n for n in match.seats if n not in match.forfeits]
        seats = [
            Seat(entrant.name, entrant.user_id, seen=False, deck=playable(game, deck_of(entrant)))
            for entrant in (t.entrants[n] for n in numbers)
        ]
        reference = ",".join(map(str, numbers))
        spec = TableSpec("tournament", reference, reserved=True, hints=False, forfeits=True)
        place = Place(t.guild_id, match.thread or 0, t.channel_id)
        return context.tables.draft_dealt(t.table_id(key), place, game.key, options, seats, spec)

    async def _open_ids(self, t: Tournament) -> list[str]:
        search = Search(t.guild_id, channel=t.channel_id)
        found = await self._context.db.tables.search(search, [t.plan.game])
        return [table_id for table_id in found if table_id.startswith(t.id)]

    async def _exists(self, t: Tournament, key: TableKey) -> bool:
        """It is open, or has ended and that has not been heard yet."""
        table_id, store = t.table_id(key), self._context.db.tournaments
        return table_id in await self._open_ids(t) or await store.ending_waits(table_id)

    @staticmethod
    def _threads(t: Tournament, channel: discord.TextChannel) -> list[discord.Thread]:
        me, since = channel.guild.me.id, t.shown.first_post or 0
        return [c for c in channel.threads if c.owner_id == me and c.id > since and not c.archived]

    async def _archive_twins(self, t: Tournament, channel: discord.TextChannel) -> None:
        """discord.py repeats a request that failed, even if Discord did make the thread."""
        used: dict[str, Match] = {thread_name(t, key): match for key, match in t.live.items()}
        for thread in self._threads(t, channel):
            if (match := used.get(thread.name)) and match.thread not in (None, thread.id):
                with suppress(Undelivered):
                    may_delete = channel.permissions_for(channel.guild.me).manage_threads
                    await self._context.api.close_thread(thread.id, may_delete)
