"""Review: a player's chances and weightiest decisions in a finished game, in private."""

import logging
from concurrent.futures import BrokenExecutor
from functools import partial

from bot.client import Slapdeck
from bot.club.review import Review, review_frames
from bot.games.registry import PACKAGES
from bot.panels.panel import panel
from bot.screens.club.review import failed_panel, review_panel, waiting_panel
from bot.screens.table.controls import ShowReview
from bot.storage.retention import REPLAY_DAYS
from bot.tables.records import GameResult
from bot.tables.workers import IDLE_NICENESS, SlowWork
from bot.wording import Refusal, language
from cogs import guards
from cogs.cooldown import Cooldown
from cogs.routing import Cog, Reply, on_control

log = logging.getLogger(__name__)

WAIT_SECONDS = 20
# Enough for a full table to ask at once.
MOST_AT_ONCE = 10
# A finished review is held for a while, so that going to the replay and back costs nothing.
HELD_REVIEWS = 50
HELD_SECONDS = 15 * 60


class Reviews(Cog):
    def __init__(self, bot: Slapdeck) -> None:
        super().__init__(bot)
        # Its own, so that reviews give way to the computers' searches and hold up no export.
        self.worker = SlowWork(IDLE_NICENESS)
        self._cooldown = Cooldown(WAIT_SECONDS, "review.too_soon")
        self._waiting: set[int] = set()
        # By table, player number and language, since reasons name cards. Oldest first.
        self._held: dict[tuple[str, int, str], Review] = {}

    @on_control(guards.by_replay)
    async def show(self, reply: Reply, tap: ShowReview, result: GameResult) -> None:
        player = _seat(reply, result)
        # A recap may be private too, and must keep its Rematch.
        answer = reply.update if tap.shown == "here" else reply.private
        if held := self._held.get((result.table_id, player, language())):
            await answer(review_panel(self.bot.games[result.game], result, held, tap.page or 0))
            return
        if reply.user_id in self._waiting:
            raise Refusal("review.running")
        if (ahead := len(self._waiting)) >= MOST_AT_ONCE:
            raise Refusal("review.busy")
        self._cooldown.use(reply.user_id, reply.began)
        self._waiting.add(reply.user_id)
        try:
            note = await answer(waiting_panel(result.table_id, ahead))
            try:
                review = await self._make(result, player)
                # The gate may have shut, or a name been deleted, meanwhile.
                result = await guards.by_replay(self.bot, reply, tap)
                _seat(reply, result)
                shown = review_panel(self.bot.games[result.game], result, review, tap.page or 0)
            except Refusal as refusal:
                shown = panel(str(refusal))
            except (BrokenExecutor, OSError):
                log.warning("The review's worker stopped or could not start.")
                shown = failed_panel(result.table_id)
        finally:
            self._waiting.remove(reply.user_id)
        await reply.revise(note, shown)

    async def _make(self, result: GameResult, player: int) -> Review:
        try:
            replay = await self.bot.db.replays.get(result.guild_id, result.table_id)
            if replay is None:
                raise Refusal("replay.gone", days=REPLAY_DAYS)
            job = result.game, replay.frames, len(result.seats), player
            review = await self.worker.run(review_frames, *job)
        except (ValueError, LookupError) as error:
            # Only the type: the message might name a hidden card.
            log.warning("Table %s cannot be reviewed: %s", result.table_id, type(error).__name__)
            raise Refusal("replay.unreadable") from None
        key = result.table_id, player, language()
        self._held[key] = review
        if len(self._held) > HELD_REVIEWS:
            del self._held[next(iter(self._held))]
        self.bot.clock.later(HELD_SECONDS, partial(self._drop, key))
        return review

    async def _drop(self, key: tuple[str, int, str]) -> None:
        self._held.pop(key, None)


def _seat(reply: Reply, result: GameResult) -> int:
    if PACKAGES[result.game].reviewer is None:
        raise Refusal("refusal.unknown")
    seated = [seat.user_id for seat in result.seats]
    if reply.user_id not in seated:
        raise Refusal("review.not_yours")
    return seated.index(reply.user_id)


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Reviews(bot))
