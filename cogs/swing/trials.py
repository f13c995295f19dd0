"""Try it: a deck against the starters, played in the low-priority worker."""

import secrets
from collections import Counter
from concurrent.futures import BrokenExecutor

from bot.client import Slapdeck
from bot.games.swing.rules import SWING, starters
from bot.games.swing.screens import trial
from bot.games.swing.screens.builder_controls import OpenDraft, TryDeck, TryDraft
from bot.games.swing.screens.controls import OpenDeck
from bot.games.swing.screens.decks import NamedDeck
from bot.host.simulate.trial import wins_against
from bot.panels.controls import Control
from bot.tables.workers import IDLE_NICENESS, SlowWork
from bot.wording import Refusal
from cogs import guards
from cogs.cooldown import Cooldown
from cogs.routing import Cog, Reply, on_control
from cogs.swing.shelf import as_deck, check_legal, find_deck, find_draft

# In all, shared among the starters. It gives a margin of 5 points.
GAMES = 400
WAIT_SECONDS = 60
MOST_AT_ONCE = 3


class Trials(Cog):
    def __init__(self, bot: Slapdeck) -> None:
        super().__init__(bot)
        self._cooldown = Cooldown(WAIT_SECONDS, "swing_builder.trial.too_soon")
        # Its own, so that no tournament's pairing queues behind a trial.
        self._worker = SlowWork(IDLE_NICENESS)
        self._trying: set[int] = set()

    @on_control(guards.adults)
    async def try_deck(self, reply: Reply, tap: TryDeck) -> None:
        await self._try(reply, await find_deck(self.bot, reply.user_id, tap.key), OpenDeck(tap.key))

    @on_control(guards.adults)
    async def try_draft(self, reply: Reply, tap: TryDraft) -> None:
        draft = await find_draft(self.bot, reply.user_id, tap.draft_id)
        await self._try(reply, as_deck(draft), OpenDraft(tap.draft_id))

    async def _try(self, reply: Reply, deck: NamedDeck, back: Control) -> None:
        check_legal(deck.cards)
        if reply.user_id in self._trying:
            raise Refusal("swing_builder.trial.running")
        if len(self._trying) >= MOST_AT_ONCE:
            raise Refusal("swing_builder.trial.busy")
        self._cooldown.use(reply.user_id, reply.began)
        rivals = {starter.title: starter.ids for starter in starters().values()}
        cards, each = tuple(Counter(deck.cards).elements()), GAMES // len(rivals)
        self._trying.add(reply.user_id)
        try:
            await reply.update(trial.waiting(deck.title, each * len(rivals)))
            wins = await self._worker.run(
                wins_against, SWING.key, cards, list(rivals.values()), each, secrets.token_hex(8)
            )
            answer = trial.report(deck.title, dict(zip(rivals, wins, strict=True)), each, back)
        except BrokenExecutor:
            answer = trial.failed(back)
        finally:
            self._trying.remove(reply.user_id)
        # The gate may have shut meanwhile.
        await guards.adults(self.bot, reply, None)
        await reply.update(answer)
