"""Keeps the deck at a seat the same as the deck that its owner has saved."""

from collections.abc import Awaitable, Callable, Mapping
from contextlib import suppress

from bot.engine import AnyGame
from bot.engine.capabilities import DeckBuilding
from bot.panels.text import lines, plain
from bot.tables import lobby
from bot.tables.directory import TableDirectory
from bot.tables.records import Search, StorageFailure
from bot.tables.runner import TableRunner
from bot.tables.table import Deck
from bot.wording import Refusal, say

# The cards of a person's deck, by its name.
Saved = Callable[[int, str], Awaitable[Mapping[str, int] | None]]


async def deck_named(saved: Saved, game: AnyGame, user_id: int | None, name: str) -> Deck | None:
    cards = await saved(user_id, name) if user_id else None
    if not cards and isinstance(game, DeckBuilding):
        cards = game.starter(name)
    return Deck(name, cards) if cards else None


def playable(game: AnyGame, deck: Deck | None) -> Deck | None:
    """A release may have changed the cards since it was chosen. Its owner then gets a starter."""
    return deck if deck and isinstance(game, DeckBuilding) and game.allows(deck.cards) else None


def deck_gone(owner: str, deck: str) -> str:
    return say("series.deck_gone", name=plain(owner), deck=plain(deck))


async def deck_changed(tables: TableDirectory, user_id: int, name: str, deck: Deck | None) -> None:
    """Tell the person's tables that their deck of this name is now `deck`, or deleted."""
    # The deck itself is saved, and Start looks at it again.
    with suppress(StorageFailure):
        for table, _ in await tables.peek(Search(player=user_id)):
            if any(seat.user_id == user_id and seat.deck for seat in table.seats):
                with suppress(Refusal):
                    await (await tables.find(table.id)).do(lobby.update_deck, user_id, name, deck)


async def renew_decks(saved: Saved, runner: TableRunner) -> None:
    """Before a deal, catch changes made through another process. Refuses once if a deck went."""
    table, gone = runner.table, []
    for seat in () if table.started else table.seats:
        if seat.user_id and seat.deck:
            deck = await deck_named(saved, runner.game, seat.user_id, seat.deck.name)
            await runner.do(lobby.update_deck, seat.user_id, seat.deck.name, deck)
            if deck is None:
                gone.append(deck_gone(seat.name, seat.deck.name))
    if gone:
        raise Refusal("series.not_started", why=lines(*gone))
