"""Showing a deck to the channel, and copying one that was shown."""

from bot.client import Slapdeck
from bot.delivery.languages import public_language
from bot.delivery.server_rules import check_not_banned
from bot.games.swing.screens import decks, repair
from bot.games.swing.screens.builder_controls import CopyShown, ShowDeck
from bot.games.swing.screens.decks import NamedDeck, key_of
from bot.wording import Refusal, say, speaking
from cogs import guards
from cogs.cooldown import Cooldown
from cogs.routing import Cog, Reply, on_control
from cogs.swing.shelf import check_legal, find_deck, free_name

WAIT_SECONDS = 30


class Showing(Cog):
    def __init__(self, bot: Slapdeck) -> None:
        super().__init__(bot)
        self._cooldown = Cooldown(WAIT_SECONDS, "swing_builder.shown.too_soon")

    @on_control(guards.adults)
    async def show(self, reply: Reply, tap: ShowDeck) -> None:
        await check_not_banned(self.bot.db, reply.guild_id, reply.user_id, reply.began)
        deck = await find_deck(self.bot, reply.user_id, tap.key)
        check_legal(deck.cards)
        self._cooldown.use(reply.user_id, reply.began)
        shown_id = await self.bot.db.shown_decks.add(
            reply.user_id, deck.name, deck.cards, reply.began
        )
        with speaking(public_language(await self.bot.db.servers.settings(reply.guild_id), reply)):
            await reply.public(decks.on_show(deck, reply.person.name, shown_id))

    @on_control(guards.adults)
    async def copy(self, reply: Reply, tap: CopyShown) -> None:
        if not (shown := await self.bot.db.shown_decks.get(tap.shown_id)):
            raise Refusal("swing_builder.shown.gone")
        (name, cards), store = shown, self.bot.db.decks
        own = await store.names(reply.user_id)
        if same := [mine for mine in own if await store.get(reply.user_id, mine) == cards]:
            name, notice = same[0], say("swing_builder.shown.have")
        else:
            name, notice = free_name(name, own), say("swing_deck.copied")
            await store.save(reply.user_id, name, cards)
        deck = NamedDeck(key_of(name), name, cards)
        await reply.private(repair.offer(deck) or decks.details(deck, notice))
