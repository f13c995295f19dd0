"""Opening the next game of a series."""

import asyncio
from weakref import WeakValueDictionary

from bot.client import Slapdeck
from bot.delivery.languages import public_language
from bot.delivery.server_rules import check_allowed, table_options
from bot.panels.panel import Button, Note
from bot.panels.text import lines
from bot.screens.table.controls import Join, PlayAgain
from bot.storage import ServerSettings
from bot.tables import lobby
from bot.tables.chosen_decks import deck_gone, deck_named
from bot.tables.moderation import keep_out
from bot.tables.records import GameResult, Search
from bot.tables.runner import TableRunner
from bot.wording import Refusal, in_language, listed, say, speaking
from cogs import guards
from cogs.opening import open_here
from cogs.routing import Cog, Reply, follow, on_control


class Rematch(Cog):
    def __init__(self, bot: Slapdeck) -> None:
        super().__init__(bot)
        # By the game being followed, so that taps in two channels cannot fork a series.
        self._locks: WeakValueDictionary[str, asyncio.Lock] = WeakValueDictionary()

    @on_control(guards.by_result)
    async def rematch(self, reply: Reply, tap: PlayAgain, result: GameResult) -> None:
        await guards.not_banned(self.bot, reply)
        server = await self.bot.db.servers.settings(reply.guild_id)
        check_allowed(self.bot, server, reply.place, result.game)
        if not _played(reply, result):
            raise Refusal("refusal.rematch_outsider")
        if runner := await self._open_or_find(reply, server, result):
            if runner.table.place.channel_id != reply.place.channel_id:
                raise Refusal("series.elsewhere", channel=runner.table.place.channel_id)
            # Someone else tapped first, so this tap means "count me in".
            await follow(self.bot, reply, Join(runner.table.id))

    async def _open_or_find(
        self, reply: Reply, server: ServerSettings, last: GameResult
    ) -> TableRunner | None:
        """Open the series' next game, unless it is open already: then give that table."""
        async with self._locks.setdefault(last.table_id, asyncio.Lock()):
            # Tables before results, so that a game which ends in between is not missed.
            if found := await self.bot.tables.load_all(
                Search(last.guild_id, follows=last.table_id)
            ):
                return found[0]
            newest = await self.bot.db.tables.latest_of_series(reply.guild_id, last.table_id)
            if newest is None or newest.table_id == last.table_id:
                await self._open(reply, server, last)
                return None
        return await self._open_or_find(reply, server, newest)

    async def _open(self, reply: Reply, server: ServerSettings, last: GameResult) -> None:
        if not _played(reply, last):
            raise Refusal("series.moved_on")
        bot, decks, gone, spoken = self.bot, {}, {}, public_language(server, reply)
        saved, game = bot.db.decks.get, bot.games[last.game].game
        for player, seat in enumerate(last.seats):
            if seat.deck and (deck := await deck_named(saved, game, seat.user_id, seat.deck)):
                decks[player] = deck
            elif seat.deck and seat.user_id:
                gone[seat.user_id] = in_language(spoken, deck_gone, seat.name, seat.deck)
        options = table_options(server, game, bot.settings.turn_seconds, last.pace, spoken)
        draft = bot.tables.draft_rematch(reply.place, reply.person, options, last, decks)
        waiting = await bot.db.next_game.waiting(last.table_id)
        people = [*(seat.user_id or 0 for seat in last.seats), *(person.id for person in waiting)]
        banned = await bot.db.moderation.banned(last.guild_id, people, reply.began)
        keep_out(draft, banned)
        newcomers = lobby.keep_seats(draft, [each for each in waiting if each.id not in banned])
        runner = await open_here(bot, reply, draft)
        table, display = runner.table, bot.presenter.display(runner)
        if newcomers:
            with speaking(spoken):
                who = listed(f"<@{user_id}>" for user_id in newcomers)
                join = Button(say("lobby.join"), Join(table.id), "primary")
                pinged = tuple(newcomers) if options.pings else ()
                ready = Note(say("series.seat_ready", who=who), (join,), pinged)
            await display.announce(ready, f"seat{table.id}")
            await bot.db.next_game.remove(last.table_id)
        if notices := [gone[seat.user_id] for seat in table.seats if seat.user_id in gone]:
            await display.announce(Note(lines(*notices)), f"deck{table.id}")


def _played(reply: Reply, game: GameResult) -> bool:
    return any(seat.user_id == reply.user_id for seat in game.seats)
