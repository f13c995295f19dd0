"""Finding a person's decks and drafts, and naming new ones."""

from collections.abc import Iterable, Mapping
from itertools import chain, count

from bot.client import Slapdeck
from bot.games.swing.rules import check_deck, starters
from bot.games.swing.screens import decks
from bot.games.swing.screens.controls import ListDecks
from bot.games.swing.screens.decks import NAME_LENGTH, NamedDeck, key_of
from bot.panels.panel import Button, Panel
from bot.panels.text import tidy
from bot.storage.drafts import Draft
from bot.wording import Refusal, say
from cogs.routing import Prompt


async def shelf(bot: Slapdeck, user_id: int, notice: str | None = None) -> Panel:
    drafts = [as_deck(draft) for draft in await bot.db.drafts.of(user_id) if draft.changed]
    return decks.deck_list(await bot.db.decks.names(user_id), drafts, notice)


async def find_deck(bot: Slapdeck, user_id: int, key: str) -> NamedDeck:
    if starter := starters().get(key):
        return NamedDeck(key, starter.name, starter.cards)
    for name in await bot.db.decks.names(user_id):
        if key_of(name) == key and (cards := await bot.db.decks.get(user_id, name)):
            return NamedDeck(key, name, cards)
    raise Refusal("swing_deck.gone")


async def find_draft(bot: Slapdeck, user_id: int, draft_id: str) -> Draft:
    for draft in await bot.db.drafts.of(user_id):
        if draft.draft_id == draft_id:
            return draft
    raise draft_gone()


def draft_gone() -> Prompt:
    return Prompt("swing_builder.gone", Button(say("swing_builder.button.decks"), ListDecks()))


def as_deck(draft: Draft) -> NamedDeck:
    return NamedDeck(draft.draft_id, draft.name, draft.cards)


def check_legal(cards: Mapping[str, int]) -> None:
    if faults := check_deck(cards):
        raise Refusal("swing_builder.not_legal", fault=faults[0])


def taken(own: Iterable[str]) -> set[str]:
    """A rematch finds a deck by its name, so none may share a starter's."""
    ready_made = (name for deck in starters().values() for name in (deck.name, deck.title))
    return {name.casefold() for name in (*own, *ready_made)}


def free_name(wanted: str, own: Iterable[str]) -> str:
    """The name, with a number if it is taken."""
    stem = wanted.rstrip("0123456789").rstrip()[: NAME_LENGTH - 3] or wanted[: NAME_LENGTH - 3]
    numbered, used = (tidy(f"{stem} {n}", NAME_LENGTH) for n in count(2)), taken(own)
    return next(name for name in chain([wanted], numbered) if name.casefold() not in used)
