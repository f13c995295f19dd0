"""The way in for every command, button, menu and form, and the way out for every refusal."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from functools import cached_property
from typing import Any, TypeVar

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Slapdeck
from bot.delivery.errors import Undelivered
from bot.delivery.reply import Reply
from bot.panels.panel import Button, Note
from bot.storage import StorageFailure
from bot.wording import OutOfDate, Refusal, say

__all__ = ["Answered", "Cog", "Prompt", "Reply", "follow", "on_control"]

log = logging.getLogger(__name__)

Handler = Callable[..., Awaitable[None]]
Method = TypeVar("Method", bound=Handler)

COMMANDS_PER_MINUTE = 60
_TAPS = (discord.InteractionType.component, discord.InteractionType.modal_submit)


class Prompt(Refusal):
    """A refusal with buttons that offer the next step."""

    def __init__(self, reason: str, /, *buttons: Button, **facts: object) -> None:
        super().__init__(reason, **facts)
        self.buttons = buttons


class Answered(Exception):
    """Stops a handler whose tap has already had its answer."""


class Cog(commands.Cog):
    def __init__(self, bot: Slapdeck) -> None:
        self.bot = bot


def on_control(action: str) -> Callable[[Method], Method]:
    """Route `control(action, *args)` to this cog method, as `(reply, *args)`."""

    def mark(method: Method) -> Method:
        method.control = action  # type: ignore[attr-defined]
        return method

    return mark


async def follow(bot: Slapdeck, reply: Reply, action: str, *args: str) -> None:
    """Do what a control with these words would."""
    routing = bot.get_cog(Routing.__name__)
    assert isinstance(routing, Routing)
    if action not in routing.handlers:
        raise Refusal("refusal.unknown")
    await routing.handlers[action](reply, *args)


class Routing(Cog):
    def __init__(self, bot: Slapdeck) -> None:
        super().__init__(bot)
        self._minute = 0
        self._commands: Counter[int] = Counter()
        bot.tree.interaction_check = self._admit  # type: ignore[method-assign]
        bot.tree.error(self._command_failed)

    @cached_property
    def handlers(self) -> dict[str, Handler]:
        handlers: dict[str, Handler] = {}
        for cog in self.bot.cogs.values():
            for name in dir(type(cog)):
                if action := getattr(getattr(type(cog), name, None), "control", None):
                    assert action not in handlers, f"two cogs take the control {action}"
                    handlers[action] = getattr(cog, name)
        return handlers

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction[Slapdeck]) -> None:
        if interaction.type not in _TAPS:
            return
        reply = self._reply(interaction)
        data: Any = interaction.data
        try:
            if interaction.guild_id is None:
                raise Refusal("refusal.dm")
            await follow(self.bot, reply, *data["custom_id"].split(":"))
        except Exception as error:
            await self._explain(reply, error)

    async def _admit(self, interaction: discord.Interaction[Slapdeck]) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            return True
        reply = self._reply(interaction)
        if interaction.guild_id is None:
            await self._explain(reply, Refusal("refusal.dm"))
        elif self._count(reply) > COMMANDS_PER_MINUTE:
            await self._explain(reply, Refusal("refusal.too_fast", count=COMMANDS_PER_MINUTE))
        else:
            return True
        return False

    async def _command_failed(
        self, interaction: discord.Interaction[Slapdeck], error: app_commands.AppCommandError
    ) -> None:
        if interaction.type is discord.InteractionType.autocomplete:
            return
        cause: Exception = error
        if isinstance(error, app_commands.CommandInvokeError):
            cause = error.original
        elif not isinstance(error, app_commands.CheckFailure):
            # Discord still offers a command, or a choice, that this release does not have.
            cause = Refusal("refusal.unknown")
        await self._explain(Reply.of(interaction), cause)

    def _reply(self, interaction: discord.Interaction[Slapdeck]) -> Reply:
        bot = self.bot
        return Reply(interaction, bot.api, bot.clock, bot.timing.defer_after, bot.report.answered)

    def _count(self, reply: Reply) -> int:
        if (minute := int(reply.began // 60)) != self._minute:
            self._minute, self._commands = minute, Counter()
        self._commands[reply.user_id] += 1
        return self._commands[reply.user_id]

    @staticmethod
    async def _explain(reply: Reply, error: Exception) -> None:
        if isinstance(error, Answered):
            return
        if isinstance(error, Undelivered):
            log.warning("An answer was not delivered: %s", error)
            return
        if isinstance(error, Refusal):
            note = Note(str(error), error.buttons if isinstance(error, Prompt) else ())
        elif isinstance(error, StorageFailure):
            log.warning("A request was refused: %s", error)
            note = Note(say("refusal.storage"))
        else:
            log.error("A command or tap failed", exc_info=error)
            note = Note(say("refusal.crashed"))
        with suppress(Undelivered):
            await (reply.update if isinstance(error, OutOfDate) else reply.private)(note)


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Routing(bot))
