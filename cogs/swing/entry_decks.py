"""Choosing the deck that one plays a tournament with."""

from functools import partial

from pydantic import JsonValue

from bot.club.tournaments import entry
from bot.club.tournaments.state import Tournament
from bot.delivery.tournaments.tables import deck_of
from bot.games.swing.rules import starters
from bot.games.swing.rules.decks import deck_title
from bot.games.swing.screens import decks, repair
from bot.games.swing.screens.decks import NAME_LENGTH, NamedDeck
from bot.panels.panel import Menu, panel
from bot.panels.text import plain
from bot.screens.club.parts import ACCENT
from bot.screens.club.tournament_controls import ChooseEntryDeck, OfferEntryDecks
from bot.wording import Refusal, say
from cogs.routing import Cog, Reply, on_control
from cogs.swing.shelf import find_deck
from cogs.tournament import by_tournament, joined_text


class EntryDecks(Cog):
    @on_control(by_tournament)
    async def offer(self, reply: Reply, tap: OfferEntryDecks, t: Tournament) -> None:
        if (number := t.number_of(reply.user_id)) is None:
            raise Refusal("tournament.not_in")
        if t.entrants[number].deck is None and entry.may_choose_deck(t, number):
            starter = self.bot.tables.ports.random.choice(list(starters().values()))
            t = await self._choose(reply, t, NamedDeck(starter.key, starter.name, starter.cards))
        await self._show(reply, t)

    @on_control(by_tournament)
    async def choose(self, reply: Reply, tap: ChooseEntryDeck, t: Tournament) -> None:
        deck = await find_deck(self.bot, reply.user_id, tap.key)
        if offer := repair.offer(deck):
            await reply.private(offer)
        else:
            await self._show(reply, await self._choose(reply, t, deck))

    async def _choose(self, reply: Reply, t: Tournament, deck: NamedDeck) -> Tournament:
        chosen: JsonValue = {"name": deck.name, "cards": dict(deck.cards)}
        choose = partial(entry.choose_deck, user_id=reply.user_id, deck=chosen)
        return await self.bot.tournaments.change(t, choose)

    async def _show(self, reply: Reply, t: Tournament) -> None:
        number = t.number_of(reply.user_id) or 0
        deck, menu = deck_of(t.entrants[number]), None
        if entry.may_choose_deck(t, number):
            options = decks.deck_options(await self.bot.db.decks.names(reply.user_id))
            menu = Menu(ChooseEntryDeck(t.id), say("swing_deck.shelf.choose"), options)
        chosen = (
            say("tournament.deck", name=plain(deck_title(deck.name), NAME_LENGTH)) if deck else None
        )
        shown = panel(joined_text(t, reply.user_id), chosen, menu, accent=ACCENT)
        await reply.update(shown)
