"""/help and /rules."""

import discord
from discord import app_commands

from bot import __version__
from bot.client import Slapdeck
from bot.delivery.invite import invite_link, personal_link, takes_personal_installs
from bot.delivery.publish import ANYWHERE
from bot.panels.panel import Button, panel, row, rows
from bot.panels.text import lines
from bot.screens.club.contact import contact_line
from bot.screens.club.lesson import LearnNow
from bot.screens.table.controls import ShowRules
from bot.screens.table.lobby import ACCENT
from bot.wording import say
from cogs import gate, guards
from cogs.play import OPEN_GAMES, chosen_game
from cogs.routing import Cog, Reply, follow, guarded, on_control


class Help(Cog):
    @app_commands.command(description=say("help.command.help"), extras=ANYWHERE)
    @guarded(guards.anyone)
    async def help(self, interaction: discord.Interaction[Slapdeck]) -> None:
        games = [choice for choice in OPEN_GAMES if choice.value in self.bot.games]
        adults = await gate.admits(self.bot, interaction)
        rules = (
            Button(say("help.rules_of", game=game.name), ShowRules(game.value, 0), emoji="📖")
            for game in games
        )
        learn = Button(say("learn.button"), LearnNow(), "primary") if games else None
        await Reply.of(interaction).private(
            panel(
                say("help.text"),
                lines(say("help.commands"), say("help.adults") if adults else None),
                lines(
                    _install_links(self.bot),
                    contact_line(self.bot.settings.privacy_url, self.bot.settings.support_url),
                    say("help.version", version=__version__),
                ),
                row(learn, *rules),
                accent=ACCENT,
            )
        )

    @app_commands.command(name="rules", description=say("help.command.rules"), extras=ANYWHERE)
    @app_commands.describe(game=say("help.option.game"))
    @app_commands.choices(game=OPEN_GAMES)
    @guarded(guards.anyone)
    async def rules_command(
        self, interaction: discord.Interaction[Slapdeck], game: str | None = None
    ) -> None:
        reply = Reply.of(interaction)
        runner = await self.bot.tables.here(reply.place)
        if game is None and runner and not runner.game.adults_only:
            game = runner.table.game
        await follow(self.bot, reply, ShowRules(chosen_game(self.bot, game), 0))

    @on_control(guards.by_game)
    async def rules(self, reply: Reply, tap: ShowRules) -> None:
        entry = self.bot.games[tap.game]
        pages = entry.screens.rules()
        at = min(tap.page, len(pages) - 1)
        buttons = [
            Button(other.title, ShowRules(tap.game, number, "turn"))
            for number, other in enumerate(pages)
            if number != at
        ]
        if not entry.game.adults_only:
            buttons.extend(
                Button(say("help.rules_of", game=c.name), ShowRules(c.value, 0, "turn"))
                for c in OPEN_GAMES
                if c.value != tap.game and c.value in self.bot.games
            )
        text = lines(f"## {entry.game.title} · {pages[at].title}", pages[at].text)
        # Opened from a hand, the rules must not take its place.
        await (reply.update if tap.turning else reply.private)(
            panel(text, *rows(buttons), accent=ACCENT)
        )


def _install_links(bot: Slapdeck) -> str:
    app, personal = bot.application_id or 0, takes_personal_installs(bot.application)
    phrase = "help.install.both" if personal else "help.install.server"
    return say(phrase, server=invite_link(app), account=personal_link(app))


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Help(bot))
