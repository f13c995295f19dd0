"""The /swing deck panel, and the lobby's Deck button."""

import asyncio
from collections.abc import Sequence
from itertools import count

from discord.ext import commands

from bot.client import Slapdeck
from bot.games.swing.rules import check_deck, decklist, starters
from bot.games.swing.screens import decks
from bot.games.swing.screens.decks import NAME_LENGTH, NEW, Shelved, key_of
from bot.panels.panel import Panel, control
from bot.panels.text import plain, tidy
from bot.storage import StorageFailure
from bot.tables import lobby
from bot.tables.edit import not_seated
from bot.tables.table import Deck
from bot.wording import Refusal, say
from cogs import gate
from cogs.at_table import visit
from cogs.chosen_decks import deck_changed
from cogs.routing import Cog, Reply, on_control
from cogs.swing.drafts import Drafts
from cogs.swing.form import Draft, attached, form, typed


class Decks(Cog):
    def __init__(self, bot: Slapdeck) -> None:
        super().__init__(bot)
        self._drafts = Drafts(bot)

    @on_control("deck_shelf")
    async def shelf(self, reply: Reply) -> None:
        await gate.check(self.bot, reply, control("deck_shelf"))
        await reply.update(decks.shelf(await self._names(reply)))

    @on_control("deck_open")
    async def open(self, reply: Reply, key: str = "") -> None:
        await gate.check(self.bot, reply)
        await reply.update(decks.details(await self._find(reply, key or reply.values[0])))

    @on_control("deck_copy")
    async def copy(self, reply: Reply, key: str) -> None:
        await gate.check(self.bot, reply)
        deck, taken = await self._find(reply, key), _taken(await self._names(reply))
        stem = deck.name.rstrip("0123456789").rstrip()[: NAME_LENGTH - 3] or deck.name
        names = (tidy(f"{stem} {number}", NAME_LENGTH) for number in count(2))
        name = next(name for name in names if name.casefold() not in taken)
        await self.bot.db.decks.save(reply.user_id, name, deck.cards)
        copy = Shelved(key_of(name), name, deck.cards)
        await reply.update(decks.details(copy, say("swing_deck.copied")))

    @on_control("deck_export")
    async def export(self, reply: Reply, key: str) -> None:
        await gate.check(self.bot, reply)
        await reply.private(decks.export(await self._find(reply, key)))

    @on_control("deck_delete")
    async def ask_to_delete(self, reply: Reply, key: str) -> None:
        await gate.check(self.bot, reply)
        await reply.update(decks.deletion(await self._find(reply, key)))

    @on_control("deck_erase")
    async def delete(self, reply: Reply, key: str) -> None:
        await gate.check(self.bot, reply)
        deck = await self._find(reply, key)
        await self.bot.db.decks.delete(reply.user_id, deck.name)
        await deck_changed(self.bot, reply.user_id, deck.name, None)
        notice = say("swing_deck.deleted", name=plain(deck.name, NAME_LENGTH))
        await reply.update(decks.shelf(await self._names(reply), notice))

    @on_control("deck_edit")
    async def edit(self, reply: Reply, key: str) -> None:
        await gate.check(self.bot, reply)
        draft = Draft(key)
        if key != NEW:
            deck = await self._find(reply, key)
            draft = Draft(key, deck.name, decklist.write(deck.cards))
        await reply.modal(form(draft))

    @on_control("deck_fix")
    async def fix(self, reply: Reply, draft_id: str = "") -> None:
        await gate.check(self.bot, reply)
        await reply.modal(form(self._drafts.find(reply.user_id, draft_id)))

    @on_control("deck_save")
    async def save(self, reply: Reply, key: str) -> None:
        await gate.check(self.bot, reply)
        draft = typed(reply, key)
        try:
            if (text := await attached(self.bot, reply)) is not None:
                draft = draft._replace(text=text)
            answer = await self._save(reply, draft)
        except (Refusal, StorageFailure) as error:
            why = str(error) if isinstance(error, Refusal) else say("refusal.storage")
            answer = await self._refuse(reply, draft, [decklist.Fault((), why)])
        await reply.update(answer)

    @on_control("deck")
    async def offer(self, reply: Reply, table_id: str) -> None:
        display = await visit(self.bot, reply, table_id, control("deck", table_id))
        table = display.runner.table
        if (player := table.player(reply.user_id)) is None:
            raise not_seated(table, reply.person)
        lobby.check_open(table)
        deck = table.seats[player].deck
        await display.set_up(
            reply, decks.chooser(table_id, await self._names(reply), deck.name if deck else None)
        )

    @on_control("deck_choose")
    async def choose(self, reply: Reply, table_id: str) -> None:
        display = await visit(self.bot, reply, table_id)
        deck = await self._find(reply, reply.values[0])
        if faults := check_deck(deck.cards):
            raise Refusal("swing_deck.illegal", fault=faults[0])
        await self.bot.tables.choose_deck(table_id, reply.person, Deck(deck.name, dict(deck.cards)))
        await display.set_up(reply, decks.chooser(table_id, await self._names(reply), deck.name))

    async def _save(self, reply: Reply, draft: Draft) -> Panel:
        names = await self._names(reply)
        old = next((name for name in names if key_of(name) == draft.key), None)
        name = tidy(draft.name, NAME_LENGTH)
        # A long, wrong list would hold up every table.
        reading = await asyncio.to_thread(decklist.read, draft.text)
        faults = list(reading.faults)
        if name == tidy(""):
            faults.insert(0, decklist.Fault((), say("swing_deck.no_name")))
        elif name.casefold() in _taken([other for other in names if other != old]):
            taken = say("swing_deck.name_taken", name=plain(name, NAME_LENGTH))
            faults.insert(0, decklist.Fault((), taken))
        if faults:
            return await self._refuse(reply, draft, [*faults, *reading.skipped])
        await self.bot.db.decks.save(reply.user_id, name, reading.cards, replacing=old)
        await deck_changed(self.bot, reply.user_id, old or name, Deck(name, reading.cards))
        # An older draft of this deck would undo what was just saved.
        await self._drafts.drop(
            reply.user_id, lambda other: other.name == draft.name or other.key == draft.key != NEW
        )
        return decks.saved(Shelved(key_of(name), name, reading.cards), reading.skipped)

    async def _refuse(self, reply: Reply, draft: Draft, faults: Sequence[decklist.Fault]) -> Panel:
        return decks.refused(faults, draft.text, await self._drafts.keep(reply.user_id, draft))

    @commands.Cog.listener("on_forget")
    async def _drop_drafts(self, user_id: int) -> None:
        await self._drafts.drop(user_id)

    async def _names(self, reply: Reply) -> Sequence[str]:
        return await self.bot.db.decks.names(reply.user_id)

    async def _find(self, reply: Reply, key: str) -> Shelved:
        if starter := starters().get(key):
            return Shelved(key, starter.name, starter.cards)
        for name in await self._names(reply):
            if key_of(name) == key and (cards := await self.bot.db.decks.get(reply.user_id, name)):
                return Shelved(key, name, cards)
        raise Refusal("swing_deck.gone")


def _taken(own: Sequence[str]) -> set[str]:
    """A rematch finds a deck by its name, so none may share a starter's."""
    return {name.casefold() for name in (*own, *(deck.name for deck in starters().values()))}
