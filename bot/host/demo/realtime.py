"""simcord in real time. Made for tests, it stops the clock and waits for the bot to fall idle."""

import asyncio
import contextvars
import time
from datetime import UTC, datetime, timedelta
from typing import Any

import discord
from simcord import Env, _dpy_internals, _settlement

ANSWER_SECONDS = 3
START_SECONDS = 30


class _WallClock:
    def __init__(self) -> None:
        # simcord replaces time.monotonic with this very clock, but leaves perf_counter alone.
        self._zero, self._epoch = time.perf_counter(), datetime.now(UTC)

    @property
    def elapsed(self) -> float:
        return time.perf_counter() - self._zero

    def now(self) -> datetime:
        return self._epoch + timedelta(seconds=self.elapsed)


class RealTimeEnv(Env):
    """Timers and computers run by themselves, and an action is over once it is answered."""

    def __init__(self, bot: discord.Client) -> None:
        super().__init__(bot)
        self.backend.clock = _WallClock()  # type: ignore[assignment]
        self._latest: Any = None
        self._register_dispatch_observer(lambda interaction: setattr(self, "_latest", interaction))

    def _schedule_timer(
        self,
        record: Any,
        callback: Any,
        args: tuple[Any, ...],
        schedule_context: contextvars.Context | None,
    ) -> None:
        def fire() -> None:
            if not record.handle.cancelled():
                record.handle._run()

        assert self._runtime
        due = _dpy_internals.real_monotonic() + record.when - self._virtual_time
        record.real_handle = self._runtime.call_at(due, fire, context=contextvars.Context())

    async def _settle_internal(self, **_: Any) -> None:
        interaction, self._latest = self._latest, None
        limit = self._virtual_time + (ANSWER_SECONDS if interaction else START_SECONDS)
        while self._virtual_time < limit:
            await asyncio.sleep(0.01)
            if self.bot.is_ready() and (not interaction or interaction.responded):
                break
        # Both of these also forget finished work, which would otherwise pile up.
        _settlement._active_callbacks(self._settlement_state())
        _settlement._owned_tasks(self._settlement_state())
