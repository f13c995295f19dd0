"""Looks after each tournament when it is due: one pass at a time, from the stored snapshot."""

import asyncio
import logging
from functools import partial
from typing import Any

import discord
from pydantic import JsonValue

from bot.club.tournaments import entry, pairing, rounds
from bot.club.tournaments.state import ID_LENGTH, Tournament
from bot.delivery.errors import Problem, Undelivered
from bot.delivery.tournaments import event
from bot.delivery.tournaments.context import Context
from bot.delivery.tournaments.post import Posts
from bot.delivery.tournaments.tables import TournamentTables, deck_of, record_ending
from bot.storage import StorageFailure
from bot.storage.tournaments import Edit
from bot.tables.chosen_decks import deck_named
from bot.tables.place import Place
from bot.tables.records import Ended
from bot.tables.scheduler import Scheduler
from bot.tables.workers import slow_work
from bot.wording import Refusal, speaking

log = logging.getLogger(__name__)

AT_ONCE = 20
RETRY_SECONDS = 5
# For what only a moderator can mend. A change to the channel is noticed sooner.
BLOCKED_SECONDS = 5 * 60
STUCK_SECONDS = 24 * 60 * 60
# So few are paired sooner than a worker process could start.
FEW_ENTRANTS = 32


class TournamentRunner:
    def __init__(self, context: Context, gap: float) -> None:
        """`gap` is the least time between two passes, and so between two edits of a post."""
        self.scheduler = Scheduler(context.tables.ports, self._serve)
        self.posts = Posts(context)
        self._context = context
        self._store = context.db.tournaments
        self._tables = TournamentTables(context, self.scheduler.missed)
        self._gap = gap
        self._tending: set[str] = set()
        self._resumed = False
        context.tables.endings.listen("tournament", self._ended)

    def look(self) -> None:
        """Something has changed in the store."""
        self.scheduler.expect(self._context.clock.now())

    async def wake(self, **columns: int) -> None:
        """Something has changed on Discord, in this `guild_id` or `channel_id`."""
        if await self._store.wake(self._context.tables.ports.shards, **columns):
            self.look()

    async def change(self, t: Tournament, edit: Edit) -> Tournament:
        t = await self._context.change(t, edit)
        self.look()
        return t

    async def start(self, t: Tournament) -> Tournament:
        """Seeds and decks are as they are at this moment."""
        context, ratings = self._context, await self._store.ratings(t)
        decks: dict[int, JsonValue] = {}
        for entrant in t.entrants:
            if entrant.user_id and (chosen := deck_of(entrant)):
                saved, game = context.db.decks.get, context.game(t)
                if deck := await deck_named(saved, game, entrant.user_id, chosen.name):
                    decks[entrant.user_id] = {"name": deck.name, "cards": dict(deck.cards)}
        t = await self._without_banned(t)
        return await self.change(t, lambda t: rounds.start(t, context.clock.now(), decks, ratings))

    async def _ended(self, ended: Ended) -> None:
        if stored := await self._store.get(ended.table_id[:ID_LENGTH]):
            t = await self._without_banned(stored.tournament)
            await self.change(t, lambda t: record_ending(t, ended, self._context.clock.now()))

    async def _serve(self, now: float) -> float | None:
        ports = self._context.tables.ports
        if not self._resumed:
            # Anything may have happened to their channels and tables meanwhile.
            await self._store.wake(ports.shards)
            self._resumed = True
        for key, at in await self._store.soonest(ports.shards, ports.games, AT_ONCE + 1):
            if at > now:
                return at
            if key not in self._tending and len(self._tending) < AT_ONCE:
                self._tending.add(key)
                self._context.clock.start(partial(self._tend, key))
        return None

    async def _tend(self, key: str) -> None:
        clock, wait = self._context.clock, BLOCKED_SECONDS * 1.0
        try:
            await self._pass(key)
            wait = self._gap
        except StorageFailure:
            wait = RETRY_SECONDS
        finally:
            clock.later(wait, partial(self._release, key))

    async def _release(self, key: str) -> None:
        self._tending.discard(key)
        self.look()

    async def _pass(self, key: str) -> None:
        """Any change made here leaves it due, so passes go on until one finds nothing to do."""
        if not (stored := await self._store.get(key)):
            await self._store.give_up(key)
            return
        t, clock = stored.tournament, self._context.clock
        until: float | None
        try:
            with speaking(t.plan.language):
                until = await self._catch_up(t)
        except Undelivered as failure:
            outage = failure.problem in (Problem.UNAVAILABLE, Problem.MESSAGE_GONE)
            until = clock.now() + (RETRY_SECONDS if outage else BLOCKED_SECONDS)
            if t.over and clock.now() > (t.ended_at or 0) + STUCK_SECONDS:
                until = None
        await self._store.rest(key, stored.revision, until and max(until, clock.now() + 1))

    async def _catch_up(self, t: Tournament) -> float | None:
        """Gives when it is next due."""
        context = self._context
        guild = context.client.get_guild(t.guild_id)
        if guild and guild.unavailable:
            raise Undelivered(Problem.UNAVAILABLE)
        channel = guild and guild.get_channel(t.channel_id)
        if not isinstance(channel, discord.TextChannel):
            t = await context.change(t, partial(rounds.cancel, why="channel_gone"))
            await self._tables.close_spare(t)
            self.posts.forget(t)
            if guild:
                await event.match(context, t, guild)
            return None
        allowed = not context.game(t).adults_only or context.presenter.age_restricted(
            Place(t.guild_id, t.channel_id)
        )
        if allowed is False:
            t = await context.change(t, partial(rounds.cancel, why="age_gate"))
        t = await self._move_on(t)
        await self._tables.close_spare(t)
        t = await self._open_tables(t, channel)
        if allowed is None:
            raise Undelivered(Problem.NO_ACCESS)
        t = await self.posts.show(t, channel, allowed)
        await event.match(context, t, channel.guild)
        if since := t.shown.trouble_since:
            now = context.clock.now()
            again = now + min(max(RETRY_SECONDS, (now - since) / 2), STUCK_SECONDS / 24)
            return min(rounds.next_due(t) or again, again)
        return rounds.next_due(t)

    async def _move_on(self, t: Tournament) -> Tournament:
        context, now = self._context, self._context.clock.now
        server = await context.db.servers.settings(t.guild_id)
        if t.phase == "sign_up" and t.plan.game in server.blocked_games:
            return await context.change(t, partial(rounds.cancel, why="game_blocked"))
        t = await (self.start(t) if rounds.start_is_due(t, now()) else self._without_banned(t))
        if rounds.round_is_due(t, now()):
            run: Any = slow_work.run if len(t.entrants) > FEW_ENTRANTS else asyncio.to_thread
            paired = await run(pairing.pair, t)
            t = await context.change(t, lambda t: rounds.begin_round(t, paired, now()))
        for key in rounds.overdue(t, now()):
            t = await self._tables.call_time(t, key)
        return t

    async def _open_tables(self, t: Tournament, channel: discord.TextChannel) -> Tournament:
        """What stands in the way is shown on the post, and after a day calls it off."""
        context, now = self._context, self._context.clock.now()
        try:
            t, trouble = await self._tables.open_some(t, channel), ""
        except Refusal as refusal:
            trouble = str(refusal)
        since = (t.shown.trouble_since or now) if trouble else None
        if since and now >= since + STUCK_SECONDS:
            return await context.change(t, partial(rounds.cancel, why="stuck"))
        if trouble == t.shown.trouble:
            return t
        return await context.change(t, lambda t: t.with_shown(trouble=trouble, trouble_since=since))

    async def _without_banned(self, t: Tournament) -> Tournament:
        context, now = self._context, self._context.clock.now()
        users = [e.user_id for e in t.entrants if e.user_id and e.left != "banned"]
        for user in () if t.over else await context.db.moderation.banned(t.guild_id, users, now):
            t = await context.change(t, partial(entry.ban, user_id=user, now=now))
        return t
