"""The /swing commands. Most are also controls, so that confirming an age carries on with them."""

import discord
from discord import app_commands

from bot.client import Slapdeck
from bot.engine.computers import Level
from bot.games.swing.rules import SWING, catalogue, type_name
from bot.games.swing.screens import search
from bot.games.swing.screens.controls import FindCards, ListCards, ListDecks, OpenCard, PlaySwing
from bot.panels.panel import MENU_LENGTH
from bot.screens.club.puzzle import OpenPuzzle
from bot.screens.club.tournament_controls import CreateTournament
from bot.screens.table.controls import Learn, ShowRules
from bot.tables.records import PaceName
from bot.wording import Refusal, say
from cogs import gate, guards
from cogs.challenge.asking import send_challenge
from cogs.opening import open_table
from cogs.play import BestOf
from cogs.replay import show_replays
from cogs.routing import Cog, Reply, follow, guarded, on_control
from cogs.stats import show_leaderboard, show_stats
from cogs.tournament import OPTIONS, Format, Rounds, Starts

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
        pace=say("pace.option"),
    )
    @app_commands.choices(mode=MODES)
    @guarded(guards.anyone)
    async def play_command(
        self,
        interaction: discord.Interaction[Slapdeck],
        mode: str | None = None,
        computers: app_commands.Range[int, 0, 5] = 0,
        level: Level = "normal",
        best_of: BestOf | None = None,
        pace: PaceName = "live",
    ) -> None:
        mode = mode or mode_for(computers)
        await follow(
            self.bot,
            Reply.of(interaction),
            PlaySwing(mode, computers, level, best_of or 0, None if pace == "live" else pace),
        )

    @on_control(guards.adults)
    async def play(self, reply: Reply, tap: PlaySwing) -> None:
        if tap.mode not in SWING.house_rules["mode"]:
            raise Refusal("refusal.unknown")
        rules = {"mode": tap.mode}
        if tap.computers >= (seats := SWING.seats(rules)[-1]):
            name = say(f"swing_commands.mode.{tap.mode}")
            raise Refusal("swing_commands.too_many", mode=name, count=seats - 1)
        await open_table(
            self.bot,
            reply,
            SWING.key,
            rules,
            tap.computers,
            tap.level,
            best_of=tap.best_of or None,
            pace=tap.pace or "live",
        )

    @swing.command(description=say("challenge.command"))
    @app_commands.describe(
        player=say("challenge.option.player"),
        pace=say("pace.option"),
        best_of=say("swing_commands.option.best_of"),
    )
    @guarded(guards.adults)
    async def challenge(
        self,
        interaction: discord.Interaction[Slapdeck],
        player: discord.User,
        pace: PaceName = "live",
        best_of: BestOf | None = None,
    ) -> None:
        await send_challenge(self.bot, Reply.of(interaction), player, SWING.key, pace, best_of)

    @swing.command(description=say("tournament.command.create"))
    @app_commands.describe(**OPTIONS)
    @app_commands.rename(kind="format")
    @guarded(guards.adults)
    async def tournament(
        self,
        interaction: discord.Interaction[Slapdeck],
        kind: Format = "swiss",
        rounds: Rounds | None = None,
        pace: PaceName = "live",
        starts: Starts | None = None,
        repeat: bool = False,
    ) -> None:
        asked = CreateTournament(SWING.key, kind, rounds or 0, pace, repeat, starts=starts or "")
        await follow(self.bot, Reply.of(interaction), asked)

    @swing.command(description=say("swing_commands.deck"))
    @guarded(guards.anyone)
    async def deck(self, interaction: discord.Interaction[Slapdeck]) -> None:
        await follow(self.bot, Reply.of(interaction), ListDecks())

    @swing.command(name="cards", description=say("swing_commands.cards"))
    @app_commands.describe(card=say("swing_commands.option.card"))
    @guarded(guards.anyone)
    async def cards_command(
        self, interaction: discord.Interaction[Slapdeck], card: str = ""
    ) -> None:
        await follow(self.bot, Reply.of(interaction), FindCards(search.terms(card)))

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

    @on_control(guards.adults)
    async def cards(self, reply: Reply, tap: FindCards) -> None:
        await reply.update(search.lookup(tap.query))

    @on_control(guards.adults)
    async def cards_page(self, reply: Reply, tap: ListCards) -> None:
        await reply.update(search.listing(tap.query, tap.page))

    @on_control(guards.adults)
    async def cards_open(self, reply: Reply, tap: OpenCard) -> None:
        if tap.card not in catalogue():
            raise Refusal("refusal.unknown")
        await reply.update(search.one_card(catalogue()[tap.card], tap.query, tap.page))

    @swing.command(description=say("swing_commands.rules"))
    @guarded(guards.anyone)
    async def rules(self, interaction: discord.Interaction[Slapdeck]) -> None:
        await follow(self.bot, Reply.of(interaction), ShowRules(SWING.key, 0))

    @swing.command(description=say("learn.command"))
    @guarded(guards.anyone)
    async def learn(self, interaction: discord.Interaction[Slapdeck]) -> None:
        await follow(self.bot, Reply.of(interaction), Learn(SWING.key))

    @swing.command(description=say("swing_puzzle.command"))
    @guarded(guards.anyone)
    async def puzzle(self, interaction: discord.Interaction[Slapdeck]) -> None:
        await follow(self.bot, Reply.of(interaction), OpenPuzzle(SWING.key))

    @swing.command(description=say("swing_commands.leaderboard"))
    @guarded(guards.adults)
    async def leaderboard(self, interaction: discord.Interaction[Slapdeck]) -> None:
        await show_leaderboard(self.bot, Reply.of(interaction), SWING.key)

    @swing.command(description=say("swing_commands.stats"))
    @app_commands.describe(player=say("swing_commands.option.player"))
    @guarded(guards.adults)
    async def stats(
        self, interaction: discord.Interaction[Slapdeck], player: discord.User | None = None
    ) -> None:
        await show_stats(self.bot, Reply.of(interaction), SWING.key, player)

    @swing.command(description=say("swing_commands.replay"))
    @guarded(guards.adults)
    async def replay(self, interaction: discord.Interaction[Slapdeck]) -> None:
        await show_replays(self.bot, Reply.of(interaction), SWING.key)
