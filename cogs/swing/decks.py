"""The /swing deck panel, and the lobby's Deck button."""

import asyncio
from collections.abc import Sequence

from discord.ext import commands

from bot.client import Slapdeck
from bot.delivery.display import TableDisplay
from bot.games.swing.rules import decklist
from bot.games.swing.screens import decks, repair
from bot.games.swing.screens.controls import (
    AskToDeleteDeck,
    ChooseDeck,
    CopyDeck,
    DeleteDeck,
    EditDeck,
    ExportDeck,
    FixDeck,
    ListDecks,
    OpenDeck,
    RepairAndChoose,
    RepairDeck,
    SaveDeck,
)
from bot.games.swing.screens.decks import NAME_LENGTH, NEW, NamedDeck, key_of
from bot.panels.panel import Panel
from bot.panels.text import plain, tidy
from bot.screens.table.controls import OfferDecks
from bot.storage import StorageFailure
from bot.tables import lobby
from bot.tables.chosen_decks import deck_changed
from bot.tables.edit import not_seated
from bot.tables.table import Deck
from bot.tables.workers import slow_work
from bot.wording import Refusal, say
from cogs import guards
from cogs.routing import Cog, Reply, on_control
from cogs.swing.form import Typed, attached, form, typed
from cogs.swing.refused_forms import RefusedForms
from cogs.swing.shelf import find_deck, free_name, shelf, taken

# Characters. An ordinary list is read sooner than a worker process could start.
SHORT_LIST = 2000


class Decks(Cog):
    def __init__(self, bot: Slapdeck) -> None:
        super().__init__(bot)
        self._refused = RefusedForms(bot)

    @on_control(guards.adults)
    async def show_all(self, reply: Reply, tap: ListDecks) -> None:
        await reply.update(await shelf(self.bot, reply.user_id))

    @on_control(guards.adults)
    async def open(self, reply: Reply, tap: OpenDeck) -> None:
        deck = await self._find(reply, tap.key or tap.pick or "")
        await reply.update(repair.offer(deck) or decks.details(deck))

    @on_control(guards.adults)
    async def repair_deck(self, reply: Reply, tap: RepairDeck) -> None:
        deck = await self._repair(reply, tap.key, tap.stamp)
        await reply.update(decks.details(deck, say("swing_repair.done")))

    @on_control(guards.by_table)
    async def repair_and_choose(
        self, reply: Reply, tap: RepairAndChoose, display: TableDisplay
    ) -> None:
        await self._repair(reply, tap.key, tap.stamp)
        await self.choose(reply, ChooseDeck(tap.table_id, key=tap.key), display)

    async def _repair(self, reply: Reply, key: str, stamp: int) -> NamedDeck:
        deck = repair.accepted(await self._find(reply, key), stamp)
        await self.bot.db.decks.save(reply.user_id, deck.name, deck.cards, replacing=deck.name)
        await deck_changed(self.bot.tables, reply.user_id, deck.name, Deck(deck.name, deck.cards))
        return deck

    @on_control(guards.adults)
    async def copy(self, reply: Reply, tap: CopyDeck) -> None:
        deck = await self._find(reply, tap.key)
        name = free_name(deck.title, await self._names(reply))
        await self.bot.db.decks.save(reply.user_id, name, deck.cards)
        copy = NamedDeck(key_of(name), name, deck.cards)
        await reply.update(decks.details(copy, say("swing_deck.copied")))

    @on_control(guards.adults)
    async def export(self, reply: Reply, tap: ExportDeck) -> None:
        await reply.private(decks.export(await self._find(reply, tap.key)))

    @on_control(guards.adults)
    async def ask_to_delete(self, reply: Reply, tap: AskToDeleteDeck) -> None:
        await reply.update(decks.deletion(await self._find(reply, tap.key)))

    @on_control(guards.adults)
    async def delete(self, reply: Reply, tap: DeleteDeck) -> None:
        deck = await self._find(reply, tap.key)
        await self.bot.db.decks.delete(reply.user_id, deck.name)
        await deck_changed(self.bot.tables, reply.user_id, deck.name, None)
        notice = say("swing_deck.deleted", name=plain(deck.name, NAME_LENGTH))
        await reply.update(await shelf(self.bot, reply.user_id, notice))

    @on_control(guards.adults)
    async def edit(self, reply: Reply, tap: EditDeck) -> None:
        draft = Typed(tap.key)
        if tap.key != NEW:
            deck = await self._find(reply, tap.key)
            draft = Typed(tap.key, deck.name, decklist.write(deck.cards))
        await reply.modal(form(draft))

    @on_control(guards.adults)
    async def fix(self, reply: Reply, tap: FixDeck) -> None:
        await reply.modal(form(self._refused.find(reply.user_id, tap.draft_id)))

    @on_control(guards.adults)
    async def save(self, reply: Reply, tap: SaveDeck) -> None:
        draft = typed(reply, tap.key)
        try:
            if (text := await attached(self.bot, reply)) is not None:
                draft = draft._replace(text=text)
            answer = await self._save(reply, draft)
        except (Refusal, StorageFailure) as error:
            why = str(error) if isinstance(error, Refusal) else say("refusal.storage")
            answer = await self._refuse(reply, draft, [decklist.Fault((), why)])
        await reply.update(answer)

    @on_control(guards.by_table)
    async def offer(self, reply: Reply, tap: OfferDecks, display: TableDisplay) -> None:
        table = display.runner.table
        if (player := table.player(reply.user_id)) is None:
            raise not_seated(table, reply.person)
        lobby.check_open(table)
        deck = table.seats[player].deck
        await display.set_up(
            reply,
            decks.chooser(
                ChooseDeck(tap.table_id), await self._names(reply), deck.name if deck else None
            ),
        )

    @on_control(guards.by_table)
    async def choose(self, reply: Reply, tap: ChooseDeck, display: TableDisplay) -> None:
        deck = await self._find(reply, tap.key)
        if offer := repair.offer(deck, OfferDecks(tap.table_id)):
            await display.set_up(reply, offer)
            return
        await self.bot.tables.choose_deck(
            tap.table_id, reply.person, Deck(deck.name, dict(deck.cards))
        )
        await display.set_up(
            reply, decks.chooser(ChooseDeck(tap.table_id), await self._names(reply), deck.name)
        )

    async def _save(self, reply: Reply, draft: Typed) -> Panel:
        names = await self._names(reply)
        old = next((name for name in names if key_of(name) == draft.key), None)
        name = tidy(draft.name, NAME_LENGTH)
        # A long, wrong list would hold up every table.
        run = slow_work.run if len(draft.text) > SHORT_LIST else asyncio.to_thread
        reading = await run(decklist.read, draft.text)
        faults = list(reading.faults)
        if name == tidy(""):
            faults.insert(0, decklist.Fault((), say("swing_deck.no_name")))
        elif name.casefold() in taken([other for other in names if other != old]):
            why = say("swing_deck.name_taken", name=plain(name, NAME_LENGTH))
            faults.insert(0, decklist.Fault((), why))
        if faults:
            return await self._refuse(reply, draft, [*faults, *reading.skipped])
        await self.bot.db.decks.save(reply.user_id, name, reading.cards, replacing=old)
        await deck_changed(self.bot.tables, reply.user_id, old or name, Deck(name, reading.cards))
        # An older draft of this deck would undo what was just saved.
        await self._refused.drop(
            reply.user_id, lambda other: other.name == draft.name or other.key == draft.key != NEW
        )
        return decks.saved(NamedDeck(key_of(name), name, reading.cards), reading.skipped)

    async def _refuse(self, reply: Reply, draft: Typed, faults: Sequence[decklist.Fault]) -> Panel:
        return decks.refused(faults, draft.text, await self._refused.keep(reply.user_id, draft))

    @commands.Cog.listener("on_forget")
    async def _drop_forms(self, user_id: int) -> None:
        await self._refused.drop(user_id)

    async def _names(self, reply: Reply) -> Sequence[str]:
        return await self.bot.db.decks.names(reply.user_id)

    async def _find(self, reply: Reply, key: str) -> NamedDeck:
        return await find_deck(self.bot, reply.user_id, key)
