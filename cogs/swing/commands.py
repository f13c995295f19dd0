"""The /swing commands. Most are also controls, so that confirming an age carries on with them."""

from typing import Literal

import discord
from discord import app_commands

from bot.client import Slapdeck
from bot.engine.computers import LEVELS, Level
from bot.games.swing.rules import SWING, catalogue, type_name
from bot.games.swing.screens import search
from bot.panels.panel import MENU_LENGTH, control
from bot.wording import Refusal, say
from cogs import gate
from cogs.opening import open_table
from cogs.replay import show_replays
from cogs.routing import Cog, Reply, follow, on_control
from cogs.stats import show_leaderboard, show_stats

MODES = [
    app_commands.Choice(name=say(f"swing_commands.mode.{mode}"), value=mode)
    for mode in SWING.house_rules["mode"]
]


def mode_for(computers: int) -> str:
    return "monogamous" if computers < 2 else "triad" if computers == 2 else "orgy"


class Swing(Cog):
    swing = app_commands.Group(
        name="swing", description=say("swing_commands.group"), nsfw=True, guild_only=True
    )

    @swing.command(name="play", description=say("swing_commands.play"))
    @app_commands.describe(
        mode=say("swing_commands.option.mode"),
        computers=say("help.option.computers"),
        level=say("help.option.level"),
        best_of=say("swing_commands.option.best_of"),
    )
    @app_commands.choices(mode=MODES)
    async def play_command(
        self,
        interaction: discord.Interaction[Slapdeck],
        mode: str | None = None,
        computers: app_commands.Range[int, 0, 5] = 0,
        level: Level = "normal",
        best_of: Literal[3, 5, 7] | None = None,
    ) -> None:
        mode = mode or mode_for(computers)
        await self.play(Reply.of(interaction), mode, str(computers), level, str(best_of or 0))

    @on_control("swing_play")
    async def play(self, reply: Reply, mode: str, computers: str, level: str, best_of: str) -> None:
        await gate.check(self.bot, reply, control("swing_play", mode, computers, level, best_of))
        rules = {"mode": mode}
        if int(computers) >= (seats := SWING.seats(rules)[-1]):
            name = say(f"swing_commands.mode.{mode}")
            raise Refusal("swing_commands.too_many", mode=name, count=seats - 1)
        skill = next(known for known in LEVELS if known == level)
        await open_table(
            self.bot, reply, SWING.key, rules, int(computers), skill, best_of=int(best_of) or None
        )

    @swing.command(description=say("swing_commands.deck"))
    async def deck(self, interaction: discord.Interaction[Slapdeck]) -> None:
        await follow(self.bot, Reply.of(interaction), "deck_shelf")

    @swing.command(name="cards", description=say("swing_commands.cards"))
    @app_commands.describe(card=say("swing_commands.option.card"))
    async def cards_command(
        self, interaction: discord.Interaction[Slapdeck], card: str = ""
    ) -> None:
        await self.cards(Reply.of(interaction), search.terms(card))

    @cards_command.autocomplete("card")
    async def suggest(
        self, interaction: discord.Interaction[Slapdeck], typed: str
    ) -> list[app_commands.Choice[str]]:
        if not await gate.admits(self.bot, interaction):
            return []
        return [
            app_commands.Choice(name=f"{card.name} · {type_name(card)}", value=card.name)
            for card in search.matches(search.terms(typed))[:MENU_LENGTH]
        ]

    @on_control("cards")
    async def cards(self, reply: Reply, query: str) -> None:
        await gate.check(self.bot, reply, control("cards", query))
        await reply.update(search.lookup(query))

    @on_control("cards_page")
    async def cards_page(self, reply: Reply, query: str, page: str) -> None:
        await gate.check(self.bot, reply)
        await reply.update(search.listing(query, int(page)))

    @on_control("cards_open")
    async def cards_open(self, reply: Reply, query: str, page: str) -> None:
        await gate.check(self.bot, reply)
        await reply.update(search.one_card(catalogue()[reply.values[0]], query, int(page)))

    @swing.command(description=say("swing_commands.rules"))
    async def rules(self, interaction: discord.Interaction[Slapdeck]) -> None:
        await follow(self.bot, Reply.of(interaction), "rules", SWING.key, "0")

    @swing.command(description=say("swing_commands.leaderboard"))
    async def leaderboard(self, interaction: discord.Interaction[Slapdeck]) -> None:
        await show_leaderboard(self.bot, await self._admitted(interaction), SWING.key)

    @swing.command(description=say("swing_commands.stats"))
    @app_commands.describe(player=say("swing_commands.option.player"))
    async def stats(
        self, interaction: discord.Interaction[Slapdeck], player: discord.User | None = None
    ) -> None:
        await show_stats(self.bot, await self._admitted(interaction), SWING.key, player)

    @swing.command(description=say("swing_commands.replay"))
    async def replay(self, interaction: discord.Interaction[Slapdeck]) -> None:
        await show_replays(self.bot, await self._admitted(interaction), SWING.key)

    async def _admitted(self, interaction: discord.Interaction[Slapdeck]) -> Reply:
        reply = Reply.of(interaction)
        await gate.check(self.bot, reply)
        return reply
