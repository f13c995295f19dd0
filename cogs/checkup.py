"""/checkup, with which a host proves on their own server that Discord does what we rely on."""

import platform

import discord
from discord import app_commands

from bot import __version__
from bot.client import Slapdeck
from bot.delivery.checkup import Checkup, Finding
from bot.panels.panel import Button, Panel, panel, row
from bot.panels.text import lines
from bot.screens.club.controls import RunCheckup
from bot.wording import Refusal, say
from cogs import guards
from cogs.routing import Cog, Reply, guarded, on_control


class Checkups(Cog):
    def __init__(self, bot: Slapdeck) -> None:
        super().__init__(bot)
        self._running: set[int] = set()

    @app_commands.command(description=say("checkup.command"))
    @app_commands.default_permissions(manage_guild=True)
    @guarded(guards.managers_with_bot)
    async def checkup(self, interaction: discord.Interaction[Slapdeck]) -> None:
        reply = Reply.of(interaction)
        # The first thing to prove takes a tap of its own.
        start = Button(say("checkup.start"), RunCheckup(), "primary")
        await reply.private(panel(say("checkup.about"), row(start)))

    @on_control(guards.managers_with_bot)
    async def run(self, reply: Reply, tap: RunCheckup) -> None:
        if reply.guild_id in self._running:
            raise Refusal("checkup.busy")
        self._running.add(reply.guild_id)
        try:
            checkup = Checkup(self.bot, self.bot.api, reply)
            findings = await checkup.run()
        finally:
            self._running.discard(reply.guild_id)
        show = reply.private if findings[0].cure else reply.update
        await show(_report(reply, findings, checkup.left_thread))


def _report(reply: Reply, findings: list[Finding], left_thread: bool) -> Panel:
    failed = sum(bool(finding.cure) for finding in findings)
    told = (
        say(
            "checkup.fails" if cure else "checkup.works",
            step=say(f"checkup.step.{step}"),
            cure=cure,
        )
        for step, cure, _ in findings
    )
    channel = getattr(reply.interaction.channel, "type", "unknown")
    facts = lines(
        f"Slapdeck {__version__}",
        f"discord.py {discord.__version__}, Python {platform.python_version()}",
        f"channel: {channel}, permissions: {reply.interaction.app_permissions.value:#x}",
        *(f"{finding.step}: {finding.code}" for finding in findings),
    )
    return panel(
        lines(say("checkup.problems", count=failed) if failed else say("checkup.all_well"), *told),
        say("checkup.thread_left") if left_thread else None,
        lines(say("checkup.paste"), f"```\n{facts}\n```"),
        row(Button(say("checkup.again"), RunCheckup())),
    )


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Checkups(bot))
