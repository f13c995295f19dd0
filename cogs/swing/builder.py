"""Building a deck with taps. Each tap is stored before it is shown."""

from collections.abc import Callable

from bot.client import Slapdeck
from bot.games.swing.rules import catalogue, pool
from bot.games.swing.rules.filling import fill
from bot.games.swing.screens import builder, decks
from bot.games.swing.screens.browser import browser, filtered, most_copies
from bot.games.swing.screens.builder_controls import (
    AskForName,
    AskToDiscard,
    Browse,
    BuildDeck,
    DiscardDraft,
    FillDraft,
    NameDraft,
    OpenDraft,
    PickCard,
    PickFilter,
    SaveDraft,
    SetCopies,
    UndoFill,
)
from bot.games.swing.screens.decks import NAME_LENGTH, NEW, NamedDeck, key_of
from bot.panels.text import plain, tidy
from bot.storage.drafts import Draft
from bot.tables.chosen_decks import deck_changed
from bot.tables.table import Deck
from bot.wording import Refusal, say
from cogs import guards
from cogs.routing import Cog, Reply, on_control
from cogs.swing.form import name_form, typed
from cogs.swing.shelf import (
    as_deck,
    check_legal,
    draft_gone,
    find_deck,
    find_draft,
    free_name,
    shelf,
    taken,
)


class Builder(Cog):
    def __init__(self, bot: Slapdeck) -> None:
        super().__init__(bot)
        self._saving: set[int] = set()

    @on_control(guards.adults)
    async def begin(self, reply: Reply, tap: BuildDeck) -> None:
        db, user_id = self.bot.db, reply.user_id
        names = [*await db.decks.names(user_id)]
        names += [draft.name for draft in await db.drafts.of(user_id) if draft.changed]
        if tap.key == NEW:
            name = free_name(say("swing_builder.new_name"), names)
            draft = await db.drafts.begin(user_id, name, {})
        elif (deck := await find_deck(self.bot, user_id, tap.key)).own:
            draft = await db.drafts.begin(user_id, deck.name, deck.cards, deck.name)
        else:
            draft = await db.drafts.begin(user_id, free_name(deck.title, names), deck.cards)
        await self._show(reply, draft)

    @on_control(guards.adults)
    async def open(self, reply: Reply, tap: OpenDraft) -> None:
        await self._show(reply, await self._find(reply, tap.draft_id or tap.pick or ""))

    @on_control(guards.adults)
    async def browse(self, reply: Reply, tap: Browse | PickFilter | PickCard) -> None:
        at = tap.at
        if isinstance(tap, PickFilter):
            at = filtered(at, tap.facet, tap.value)
        elif isinstance(tap, PickCard):
            at = at._replace(card=tap.card)
        await reply.update(browser(as_deck(await self._find(reply, tap.draft_id)), at))

    @on_control(guards.adults)
    async def set_copies(self, reply: Reply, tap: SetCopies) -> None:
        if not (card := catalogue().get(tap.at.card)):
            raise Refusal("refusal.unknown")

        def edit(draft: Draft) -> Draft:
            most = most_copies(card) if card.id in pool() else draft.cards.get(card.id, 0)
            cards = {**draft.cards, card.id: min(tap.copies, most)}
            return draft._replace(cards={k: n for k, n in cards.items() if n > 0}, unfilled=None)

        await reply.update(browser(as_deck(await self._change(reply, tap.draft_id, edit)), tap.at))

    @on_control(guards.adults)
    async def fill_the_rest(self, reply: Reply, tap: FillDraft) -> None:
        def edit(draft: Draft) -> Draft:
            full = fill(draft.cards)
            return (
                draft._replace(cards=full, unfilled=draft.cards) if full != draft.cards else draft
            )

        draft = await self._change(reply, tap.draft_id, edit)
        before = draft.unfilled
        await self._show(
            reply, draft, None if before is None else builder.filled(before, draft.cards)
        )

    @on_control(guards.adults)
    async def undo_fill(self, reply: Reply, tap: UndoFill) -> None:
        def edit(draft: Draft) -> Draft:
            cards = draft.cards if draft.unfilled is None else draft.unfilled
            return draft._replace(cards=cards, unfilled=None)

        await self._show(reply, await self._change(reply, tap.draft_id, edit))

    @on_control(guards.adults)
    async def ask_for_name(self, reply: Reply, tap: AskForName) -> None:
        draft = await self._find(reply, tap.draft_id)
        await reply.modal(name_form(NameDraft(tap.draft_id), draft.name))

    @on_control(guards.adults)
    async def rename(self, reply: Reply, tap: NameDraft) -> None:
        name = tidy(typed(reply, tap.draft_id).name, NAME_LENGTH)
        own = await self.bot.db.decks.names(reply.user_id)

        def edit(draft: Draft) -> Draft:
            if name == tidy(""):
                raise Refusal("swing_deck.no_name")
            if name.casefold() in taken(other for other in own if other != draft.replaces):
                raise Refusal("swing_deck.name_taken", name=plain(name, NAME_LENGTH))
            return draft._replace(name=name)

        await self._show(reply, await self._change(reply, tap.draft_id, edit))

    @on_control(guards.adults)
    async def save(self, reply: Reply, tap: SaveDraft) -> None:
        # A double tap would save it twice, under two names.
        if reply.user_id in self._saving:
            await reply.acknowledge()
            return
        self._saving.add(reply.user_id)
        try:
            deck, notice = await self._save(reply.user_id, await self._find(reply, tap.draft_id))
        finally:
            self._saving.remove(reply.user_id)
        await reply.update(decks.details(deck, notice))

    @on_control(guards.adults)
    async def ask_to_discard(self, reply: Reply, tap: AskToDiscard) -> None:
        await reply.update(builder.discarding(as_deck(await self._find(reply, tap.draft_id))))

    @on_control(guards.adults)
    async def discard(self, reply: Reply, tap: DiscardDraft) -> None:
        await self.bot.db.drafts.delete(reply.user_id, tap.draft_id)
        await reply.update(await shelf(self.bot, reply.user_id, say("swing_builder.discarded")))

    async def _save(self, user_id: int, draft: Draft) -> tuple[NamedDeck, str]:
        check_legal(draft.cards)
        db, old, notice = self.bot.db, draft.replaces, say("swing_deck.saved")
        # Saving over a deck that has changed since would lose that change.
        if old and await db.decks.get(user_id, old) != draft.original:
            old, notice = None, say("swing_builder.saved_apart")
        name = free_name(draft.name, (n for n in await db.decks.names(user_id) if n != old))
        await db.decks.save(user_id, name, draft.cards, replacing=old)
        await deck_changed(self.bot.tables, user_id, old or name, Deck(name, draft.cards))
        await db.drafts.delete(user_id, draft.draft_id)
        return NamedDeck(key_of(name), name, draft.cards), notice

    async def _find(self, reply: Reply, draft_id: str) -> Draft:
        return await find_draft(self.bot, reply.user_id, draft_id)

    async def _change(self, reply: Reply, draft_id: str, edit: Callable[[Draft], Draft]) -> Draft:
        if draft := await self.bot.db.drafts.change(reply.user_id, draft_id, edit):
            return draft
        raise draft_gone()

    async def _show(self, reply: Reply, draft: Draft, notice: str | None = None) -> None:
        await reply.update(builder.overview(as_deck(draft), draft.unfilled is not None, notice))
