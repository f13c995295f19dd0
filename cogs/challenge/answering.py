"""Accept, Decline and Withdraw, and the table that accepting deals."""

from contextlib import suppress
from dataclasses import replace

from bot.client import Slapdeck
from bot.club.challenges import Challenge, State
from bot.delivery.errors import Undelivered
from bot.delivery.places import open_thread, thread_problem
from bot.delivery.server_rules import check_allowed, table_options
from bot.delivery.throttle import Urgency
from bot.screens.club.challenge import (
    Accept,
    Decline,
    OfChallenge,
    Withdraw,
    closed_note,
    dealt_note,
)
from bot.screens.table.controls import ShowHand
from bot.storage import StorageFailure
from bot.tables import limits
from bot.tables.chosen_decks import deck_named, playable
from bot.tables.place import Place
from bot.tables.runner import TableRunner
from bot.tables.spec import TableSpec
from bot.tables.table import Seat
from bot.wording import OutOfDate, Refusal, in_language, say
from cogs import guards
from cogs.routing import Answered, Cog, Reply, follow, on_control


async def own_challenge(bot: Slapdeck, reply: Reply, tap: OfChallenge) -> Challenge:
    """It is open, and the person is in it. Saying no takes no more than that."""
    challenge = await bot.db.challenges.get(tap.challenge_id)
    if challenge is None or not challenge.place.reached_from(reply.place):
        raise OutOfDate("challenge.gone")
    if (state := challenge.state_at(reply.began)) != "open":
        if reply.tapped_private or state == "accepted":
            raise OutOfDate("challenge.gone")
        await _show_closed(bot, reply, challenge, state)
        raise Answered
    if not challenge.side_of(reply.user_id):
        raise Refusal("challenge.not_yours")
    return challenge


async def by_challenge(bot: Slapdeck, reply: Reply, tap: OfChallenge) -> Challenge:
    challenge = await own_challenge(bot, reply, tap)
    await guards.admit(bot, reply, challenge.game)
    return challenge


class Answering(Cog):
    @on_control(own_challenge)
    async def refuse(self, reply: Reply, tap: Decline | Withdraw, challenge: Challenge) -> None:
        declining = isinstance(tap, Decline)
        _check_side(reply, challenge, asked=declining)
        state: State = "declined" if declining else "withdrawn"
        await self._close(challenge, state)
        await _show_closed(self.bot, reply, challenge, state)

    @on_control(by_challenge)
    async def accept(self, reply: Reply, tap: Accept, challenge: Challenge) -> None:
        bot, challenger = self.bot, challenge.challenger
        _check_side(reply, challenge, asked=True)
        assert challenger
        await guards.not_banned(bot, reply)
        if await bot.db.moderation.banned(reply.guild_id, [challenger.user_id], reply.began):
            raise OutOfDate("challenge.gone")
        await limits.check_seat(bot.tables.ports, reply.user_id)
        # Closed first, so that neither a second tap nor a kill can deal it twice.
        await self._close(challenge, "accepted")
        await reply.acknowledge()
        try:
            runner = await self._deal(reply, challenge)
        except (Refusal, StorageFailure):
            await bot.db.challenges.turn(challenge.id, "accepted", "open")
            raise
        table = runner.table
        thread = None if table.place == challenge.place else table.place.channel_id
        with suppress(Undelivered):
            await _show_closed(bot, reply, challenge, "accepted", thread)
        called = (challenger.user_id, reply.user_id) if thread else (challenger.user_id,)
        dealt = in_language(challenge.language, dealt_note, table, called)
        display = bot.presenter.display(runner)
        await display.table_placed()
        await display.announce(dealt, f"c{table.id}")
        if not thread:
            await follow(bot, reply, ShowHand(table.id))

    async def _deal(self, reply: Reply, challenge: Challenge) -> TableRunner:
        bot, game, here = self.bot, self.bot.games[challenge.game].game, challenge.place
        server = await bot.db.servers.settings(here.guild_id)
        check_allowed(bot, server, here, game.key)
        seats = []
        for side in filter(None, (challenge.challenger, challenge.asked)):
            deck = await deck_named(bot.db.decks.get, game, side.user_id, side.deck or "")
            # The challenger may have gone since, so the game counts for them once they tap.
            seen = side.user_id == reply.user_id
            seats.append(Seat(side.name, side.user_id, seen=seen, deck=playable(game, deck)))
        options = table_options(
            server, game, bot.settings.turn_seconds, challenge.pace, challenge.language
        )
        spec = TableSpec("challenge", reserved=True)
        draft = bot.tables.draft_dealt(
            bot.tables.new_id(), here, game.key, options, seats, spec, challenge.best_of
        )
        await limits.check_server(bot.tables.ports, draft.table)
        busy, no_thread = await bot.tables.here(here), thread_problem(reply.interaction)
        if busy and no_thread:
            raise Refusal("challenge.busy")
        if (busy or server.threads or draft.table.slow) and not no_thread:
            names = {"name": seats[0].name, "asked": seats[1].name}
            title = in_language(
                challenge.language, say, "challenge.thread_name", game=game.title, **names
            )
            thread = await open_thread(bot.api, reply.interaction, title, draft.table.slow)
            draft.table = replace(draft.table, place=Place(here.guild_id, thread, here.channel_id))
        return await bot.tables.open(draft)

    async def _close(self, challenge: Challenge, state: State) -> None:
        if not await self.bot.db.challenges.turn(challenge.id, "open", state):
            raise OutOfDate("challenge.gone")


async def close_post(
    bot: Slapdeck, challenge: Challenge, state: State, thread: int | None = None
) -> None:
    """Failing this, the next tap on it says that it is over."""
    if challenge.message_id:
        note = in_language(challenge.language, closed_note, challenge, state, thread)
        with suppress(Undelivered):
            async with bot.api.throttle.turn(Urgency.EDIT):
                await bot.api.edit(challenge.place.channel_id, challenge.message_id, note, None)


async def _show_closed(
    bot: Slapdeck, reply: Reply, challenge: Challenge, state: State, thread: int | None = None
) -> None:
    language = reply.language if reply.tapped_private else challenge.language
    note = in_language(language, closed_note, challenge, state, thread)
    await reply.update(note, even_if_public=True)
    if reply.tapped_private:
        await close_post(bot, challenge, state, thread)


def _check_side(reply: Reply, challenge: Challenge, asked: bool) -> None:
    if challenge.side_of(reply.user_id) != (challenge.asked if asked else challenge.challenger):
        raise Refusal("challenge.only_asked" if asked else "challenge.only_challenger")
