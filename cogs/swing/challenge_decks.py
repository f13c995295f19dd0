"""Choosing the deck that one plays a challenge with. Without one, a starter is dealt."""

from bot.club.challenges import Challenge
from bot.games.swing.screens import decks, repair
from bot.screens.club.challenge import ChooseChallengeDeck, OfferChallengeDecks
from cogs.challenge.answering import by_challenge
from cogs.routing import Cog, Reply, on_control
from cogs.swing.shelf import find_deck


class ChallengeDecks(Cog):
    @on_control(by_challenge)
    async def offer(self, reply: Reply, tap: OfferChallengeDecks, challenge: Challenge) -> None:
        side = challenge.side_of(reply.user_id)
        await self._show(reply, challenge, side.deck if side else None)

    @on_control(by_challenge)
    async def choose(self, reply: Reply, tap: ChooseChallengeDeck, challenge: Challenge) -> None:
        deck = await find_deck(self.bot, reply.user_id, tap.key)
        if offer := repair.offer(deck):
            await reply.private(offer)
        else:
            await self.bot.db.challenges.choose_deck(challenge.id, reply.user_id, deck.name)
            await self._show(reply, challenge, deck.name)

    async def _show(self, reply: Reply, challenge: Challenge, chosen: str | None) -> None:
        own = await self.bot.db.decks.names(reply.user_id)
        await reply.update(decks.chooser(ChooseChallengeDeck(challenge.id), own, chosen))
