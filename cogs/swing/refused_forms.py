"""Refused deck forms, kept for a while so that "Fix it" can reopen them."""

import secrets
from collections.abc import Callable
from functools import partial

from bot.client import Slapdeck
from bot.tables.ports import Timer
from bot.wording import Refusal
from cogs.swing.form import Typed

KEPT_SECONDS = 60 * 60
MOST_FORMS = 5


class RefusedForms:
    def __init__(self, bot: Slapdeck) -> None:
        self._bot = bot
        # By person and then by id, oldest first.
        self._held: dict[int, dict[str, tuple[Typed, Timer]]] = {}

    async def keep(self, user_id: int, draft: Typed) -> str:
        """Gives the id that finds it again."""
        draft_id, held = secrets.token_hex(6), self._held.setdefault(user_id, {})
        expire = partial(self._drop_one, user_id, draft_id)
        held[draft_id] = draft, self._bot.clock.later(KEPT_SECONDS, expire)
        if len(held) > MOST_FORMS:
            await self._drop_one(user_id, next(iter(held)))
        return draft_id

    def find(self, user_id: int, draft_id: str) -> Typed:
        if kept := self._held.get(user_id, {}).get(draft_id):
            return kept[0]
        raise Refusal("swing_deck.no_draft")

    async def drop(self, user_id: int, which: Callable[[Typed], bool] = lambda _: True) -> None:
        for draft_id, (draft, _) in list(self._held.get(user_id, {}).items()):
            if which(draft):
                await self._drop_one(user_id, draft_id)

    async def _drop_one(self, user_id: int, draft_id: str) -> None:
        held = self._held.get(user_id, {})
        if kept := held.pop(draft_id, None):
            kept[1].cancel()
        if not held:
            self._held.pop(user_id, None)
