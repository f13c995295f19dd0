"""The way in for every command, button, menu and form, and the way out for every refusal."""

import logging
from collections import Counter
from collections.abc import Awaitable, Callable
from contextlib import suppress
from dataclasses import replace
from functools import cached_property, wraps
from typing import Any, TypeVar, cast, get_args

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Slapdeck
from bot.delivery.errors import Undelivered
from bot.delivery.reply import Reply
from bot.panels.controls import Control, parse_control
from bot.panels.panel import Button, Note
from bot.storage import StorageFailure
from bot.wording import ENGLISH, OutOfDate, Refusal, closest, say, speak

__all__ = ["Answered", "Cog", "Prompt", "Reply", "follow", "guarded", "on_control"]

log = logging.getLogger(__name__)

Handler = Callable[..., Awaitable[None]]
Method = TypeVar("Method", bound=Handler)
# Takes the bot, the reply and the control, and refuses or lets by. See `cogs.guards`.
Guard = Callable[[Slapdeck, Reply, Any], Awaitable[object]]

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


def on_control(guard: Guard) -> Callable[[Method], Method]:
    """Route here the controls that `tap` is annotated with, as `(reply, tap)`.

    What the guard found, such as the table, comes as a third argument.
    """

    def mark(method: Method) -> Method:
        kind = method.__annotations__["tap"]
        method.route = guard, get_args(kind) or (kind,)  # type: ignore[attr-defined]
        return method

    return mark


def guarded(
    guard: Callable[[Slapdeck, Reply, None], Awaitable[None]],
) -> Callable[[Method], Method]:
    """Name a slash command's guard. If it follows a control, that control's guard applies too."""

    def wrap(method: Method) -> Method:
        @wraps(method)
        async def command(
            cog: Cog, interaction: discord.Interaction[Any], *target: Any, **options: Any
        ) -> None:
            await guard(cog.bot, Reply.of(interaction), None)
            await method(cog, interaction, *target, **options)

        command.guard = guard  # type: ignore[attr-defined]
        return cast(Method, command)

    return wrap


async def follow(bot: Slapdeck, reply: Reply, tap: Control) -> None:
    """Do what this control would, guard and all."""
    routing = bot.get_cog(Routing.__name__)
    assert isinstance(routing, Routing)
    if type(tap) not in routing.routes:
        raise Refusal("refusal.unknown")
    guard, handler = routing.routes[type(tap)]
    found = await guard(bot, reply, tap)
    await (handler(reply, tap) if found is None else handler(reply, tap, found))


class Routing(Cog):
    def __init__(self, bot: Slapdeck) -> None:
        super().__init__(bot)
        self._minute = 0
        self._commands: Counter[int] = Counter()
        bot.tree.interaction_check = self._admit  # type: ignore[method-assign]
        bot.tree.error(self._command_failed)

    @cached_property
    def routes(self) -> dict[type[Control], tuple[Guard, Handler]]:
        routes: dict[type[Control], tuple[Guard, Handler]] = {}
        for cog in self.bot.cogs.values():
            for name in dir(type(cog)):
                if route := getattr(getattr(type(cog), name, None), "route", None):
                    guard, kinds = route
                    assert routes.keys().isdisjoint(kinds), f"two cogs take {kinds}"
                    routes |= dict.fromkeys(kinds, (guard, getattr(cog, name)))
        return routes

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction[Slapdeck]) -> None:
        if interaction.type not in _TAPS:
            return
        reply = await self._reply(interaction)
        data: Any = interaction.data
        try:
            await follow(self.bot, reply, parse_control(data["custom_id"], reply.values))
        except Exception as error:
            await self._explain(reply, error)

    async def _admit(self, interaction: discord.Interaction[Slapdeck]) -> bool:
        if interaction.type is discord.InteractionType.autocomplete:
            speak(interaction.locale.value)
            with suppress(StorageFailure):
                chosen = await self.bot.db.preferences.of(interaction.user.id, self.bot.clock.now())
                speak(closest(chosen.language) or interaction.locale.value)
            return True
        reply = await self._reply(interaction)
        if self._count(reply) <= COMMANDS_PER_MINUTE:
            return True
        await self._explain(reply, Refusal("refusal.too_fast", count=COMMANDS_PER_MINUTE))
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

    async def _reply(self, interaction: discord.Interaction[Slapdeck]) -> Reply:
        bot = self.bot
        reply = Reply(interaction, bot.api, bot.clock, bot.timing.defer_after, bot.report.answered)
        with suppress(StorageFailure):
            reply.preferences = await bot.db.preferences.of(reply.user_id, reply.began)
            heard = reply.discord_language
            if reply.preferences.dm and heard != (reply.preferences.discord_language or ENGLISH):
                reply.preferences = await bot.db.preferences.change(
                    reply.user_id, lambda old: replace(old, discord_language=heard)
                )
        speak(reply.language)
        return reply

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
