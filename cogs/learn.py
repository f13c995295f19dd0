"""/learn: a short prepared game that teaches one idea at a time."""

import discord
from discord import app_commands

from bot.client import Slapdeck
from bot.club.lessons import has_lesson
from bot.delivery.publish import ANYWHERE
from bot.panels.panel import Panel
from bot.screens.club.lesson import (
    LearnNow,
    LessonTap,
    PlayAfterLesson,
    SkipLesson,
    answer_to,
    left_note,
)
from bot.screens.table.controls import Learn, ShowHand
from bot.wording import Refusal, say
from cogs import guards
from cogs.opening import open_table
from cogs.play import OPEN_GAMES, chosen_game, game_for
from cogs.routing import Cog, Reply, follow, guarded, on_control

TAUGHT = [choice for choice in OPEN_GAMES if has_lesson(choice.value)]


class Lessons(Cog):
    @app_commands.command(name="learn", description=say("learn.command"), extras=ANYWHERE)
    @app_commands.describe(game=say("help.option.game"))
    @app_commands.choices(game=TAUGHT)
    @guarded(guards.anyone)
    async def learn_command(
        self, interaction: discord.Interaction[Slapdeck], game: str | None = None
    ) -> None:
        tap = Learn(chosen_game(self.bot, game)) if game else LearnNow()
        await follow(self.bot, Reply.of(interaction), tap)

    @on_control(guards.anyone)
    async def learn_now(self, reply: Reply, tap: LearnNow) -> None:
        runner = await self.bot.tables.here(reply.place)
        here = runner.table.game if runner and not runner.game.adults_only else None
        await follow(self.bot, reply, Learn(here or await game_for(self.bot, reply)))

    @on_control(guards.by_game)
    async def learn(self, reply: Reply, tap: Learn) -> None:
        # Opened from a hand, a lesson must not take its place.
        await reply.private(self._answer(reply, LessonTap(tap.game, "0", "")))

    @on_control(guards.by_game)
    async def step(self, reply: Reply, tap: LessonTap) -> None:
        await reply.update(self._answer(reply, tap))

    def _answer(self, reply: Reply, tap: LessonTap) -> Panel:
        if not has_lesson(tap.game):
            raise Refusal("learn.no_lesson")
        return answer_to(tap, self.bot.games[tap.game].screens, reply.person.name)

    @on_control(guards.by_game)
    async def skip(self, reply: Reply, tap: SkipLesson) -> None:
        await reply.update(left_note(tap))

    @on_control(guards.by_game)
    async def play(self, reply: Reply, tap: PlayAfterLesson) -> None:
        runner = await self.bot.tables.here(reply.place)
        if runner and runner.table.player(reply.user_id) is not None:
            # They learned while they waited for this table to start.
            await follow(self.bot, reply, ShowHand(runner.table.id))
        else:
            await open_table(self.bot, reply, tap.game)


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Lessons(bot))
