"""People who play on through kills and failing requests."""

import asyncio
import contextlib
import time
from typing import Any

from benchmarks.audit import Audit
from tests.wire.fake import Unanswered
from tests.wire.ledger import decision
from tests.wire.party import Party, table_id

# How long people look at a still screen before they tap Refresh, and before they give up.
PUZZLED_SECONDS = 2.0
STUCK_SECONDS = 120.0


class PatientParty(Party):
    """People who try again when a tap fails, and tap Refresh when nothing happens."""

    started = False

    async def play_through(self, audit: Audit, options: dict[str, Any]) -> bool:
        """False if the table got stuck."""
        progress, since = None, time.monotonic()
        while not self.result:
            with contextlib.suppress(Unanswered, TimeoutError):
                await (self._take_turn(audit) if self.started else self._gather(options))
            now = [hand and decision(hand) for hand in map(self.hand, self.people)]
            self.started |= any(number is not None for number in now)
            if now != progress:
                progress, since = now, time.monotonic()
            elif time.monotonic() - since > STUCK_SECONDS:
                return False
        return True

    async def _gather(self, options: dict[str, Any]) -> None:
        if self.table:
            self.started = True
        elif not (lobby := self.lobby):
            await self.confirm_age(self.host, self.call_for_game(**options))
            await self.channel.until(lambda: self.lobby, PUZZLED_SECONDS)
        elif absent := [person for person in self.people[1:] if not self.hand(person)]:
            self.id = table_id(lobby)
            await self.join(absent[0], lobby, PUZZLED_SECONDS)
        else:
            await self.host.tap(lobby, "Start")
            await self.channel.until(lambda: self.table, PUZZLED_SECONDS)

    async def _take_turn(self, audit: Audit) -> None:
        try:
            choices = await self.next_choices(PUZZLED_SECONDS)
            if not choices:
                await self.channel.until(lambda: self.result, 2 * PUZZLED_SECONDS)
                return
        except TimeoutError:
            await self._look_again()
            return
        choice = self.pick(choices)
        audit.tapped(choice)
        await self.make(choice)

    async def _look_again(self) -> None:
        taps = []
        for person in self.people:
            if hand := self.hand(person):
                taps.append(person.tap(hand, "Refresh"))
            elif table := self.table:
                taps.append(person.tap(table, "My hand"))
            elif lobby := self.lobby:
                taps.append(person.tap(lobby, "Join"))
        await asyncio.gather(*taps, return_exceptions=True)
