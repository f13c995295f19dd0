"""Opening the next game of a series."""

from bot.client import Slapdeck
from bot.tables.records import GameResult
from bot.tables.table import Deck
from cogs.opening import open_here
from cogs.permits import permitted, table_options
from cogs.routing import Reply


async def open_rematch(bot: Slapdeck, reply: Reply, last: GameResult) -> None:
    server = await permitted(bot, reply, last.game)
    decks = {
        player: deck
        for player, seat in enumerate(last.seats)
        if seat.deck and (deck := await _deck_named(bot, last.game, seat.user_id, seat.deck))
    }
    options = table_options(bot, server, last.game)
    await open_here(
        bot, reply, bot.tables.draft_rematch(reply.place, reply.person, options, last, decks)
    )


async def _deck_named(bot: Slapdeck, game: str, user_id: int | None, name: str) -> Deck | None:
    cards = await bot.db.decks.get(user_id, name) if user_id else None
    cards = cards or bot.games[game].game.starter(name)
    return Deck(name, cards) if cards else None
