"""/puzzle. A first try is stored move by move, so that no other panel can take a move back."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date

import discord
from discord import app_commands

from bot.client import Slapdeck
from bot.club.practice import Practice
from bot.club.puzzles import daily
from bot.club.puzzles.judging import Verdict, judge, solve
from bot.club.puzzles.record import Record
from bot.club.puzzles.search import TooBig
from bot.delivery.errors import Undelivered
from bot.delivery.languages import public_language
from bot.delivery.publish import ANYWHERE
from bot.delivery.server_rules import check_allowed
from bot.games.registry import PACKAGES
from bot.panels.panel import Panel
from bot.screens.club.practice import practice_names
from bot.screens.club.puzzle import (
    OpenPuzzle,
    PuzzleTap,
    SharePuzzle,
    ShowSolution,
    Solver,
    ending_panel,
    puzzle_panel,
    shared_note,
    solution_panel,
)
from bot.wording import OutOfDate, Refusal, say, speaking
from cogs import guards
from cogs.play import OPEN_GAMES, chosen_game
from cogs.routing import Cog, Reply, follow, guarded, on_control

# A search of up to this many choices takes about as long as a move, and needs no worker.
SHORT_SEARCH = 100


class Overtaken(Exception):
    """Another tap of theirs has moved the first try on."""


class Puzzle(Cog):
    @app_commands.command(description=say("puzzle.command"), extras=ANYWHERE)
    @app_commands.describe(game=say("help.option.game"))
    @app_commands.choices(game=OPEN_GAMES)
    @guarded(guards.anyone)
    async def puzzle(
        self, interaction: discord.Interaction[Slapdeck], game: str | None = None
    ) -> None:
        await follow(self.bot, Reply.of(interaction), OpenPuzzle(chosen_game(self.bot, game)))

    @on_control(guards.by_game)
    async def open(self, reply: Reply, tap: OpenPuzzle) -> None:
        await reply.update(await self._as_left(reply, tap.game, daily.day_at(reply.began)))

    @on_control(guards.by_game)
    async def tapped(self, reply: Reply, tap: PuzzleTap) -> None:
        try:
            day = date.fromisoformat(tap.name)
        except ValueError:
            raise OutOfDate("refusal.unknown") from None
        try:
            shown = await self._after(reply, tap, await self._solver(reply, tap.game, day))
        except Overtaken:
            shown = await self._as_left(reply, tap.game, day)
        await reply.update(shown)

    @on_control(guards.by_game)
    async def solution(self, reply: Reply, tap: ShowSolution) -> None:
        solver = await self._solver(reply, tap.game, tap.day)
        if solver.counts:
            await reply.update(await self._as_left(reply, tap.game, tap.day))
            return
        start = daily.puzzle_on(tap.game, tap.day)
        await reply.update(solution_panel(solver, start, await self._search(solve, start)))

    @on_control(guards.by_game)
    async def share(self, reply: Reply, tap: SharePuzzle) -> None:
        bot, here = self.bot, str(reply.place.channel_id)
        await guards.not_banned(bot, reply)
        server = await bot.db.servers.settings(reply.guild_id)
        check_allowed(bot, server, reply.place, tap.game)

        def claim(record: Record) -> Record:
            current = record.day == tap.day and daily.is_current(tap.day, reply.began)
            if not current or record.result == "open":
                raise Refusal("puzzle.nothing_to_share")
            if here in record.shared_in.split():
                raise Refusal("puzzle.shared_already")
            return record._replace(shared_in=f"{record.shared_in} {here}".strip())

        def release(record: Record) -> Record:
            others = (channel for channel in record.shared_in.split() if channel != here)
            return record._replace(shared_in=" ".join(others))

        record = await bot.db.puzzles.change(reply.user_id, tap.game, claim)
        try:
            with speaking(public_language(server, reply)):
                await reply.public(shared_note(tap.game, reply.person.name, record))
        except Undelivered:
            await bot.db.puzzles.change(reply.user_id, tap.game, release)
            raise

    async def _solver(self, reply: Reply, game: str, day: date) -> Solver:
        if game not in PACKAGES[game].puzzles or day > daily.day_at(reply.began):
            raise OutOfDate("refusal.unknown")
        record = (await self.bot.db.puzzles.of(reply.user_id, game)).on(day)
        current = record.day == day and daily.is_current(day, reply.began)
        names = practice_names(reply.person.name, 2)
        screens = self.bot.games[game].screens
        return Solver(game, day, screens, names, record if current else None, not reply.place.alone)

    async def _as_left(self, reply: Reply, game: str, day: date) -> Panel:
        """Their first try, as far as it has gone."""
        solver = await self._solver(reply, game, day)
        now = _first_try(solver)
        if solver.record and not solver.counts and now.path:
            return ending_panel(solver, now, await self._search(judge, now))
        return puzzle_panel(solver, now, PuzzleTap(game, str(day), now.path))

    async def _after(self, reply: Reply, tap: PuzzleTap, solver: Solver) -> Panel:
        before = daily.puzzle_on(tap.game, solver.day).after(tap.path)
        game, puzzles = before.game, daily.puzzles_of(tap.game)
        asked = game.question(before.state)
        if solver.counts:
            stored = _first_try(solver)
            if not tap.path.startswith(stored.path) or game.question(stored.state) != asked:
                raise Overtaken
        now = before.play(*tap.moves)
        if game.question(now.state) == asked:
            # Planning shows nothing new, so there is nothing to judge or to store.
            return puzzle_panel(solver, now, tap)
        verdict = Verdict("open", ())
        if puzzles.between_choices(before.state, now.state):
            verdict = await self._search(judge, now)
        for mover, move in verdict.line if verdict.result == "open" else ():
            now = now.make(mover, move)
        if solver.counts:

            def advance(record: Record) -> Record:
                if (record := record.on(solver.day)) != solver.record:
                    raise Overtaken
                return record.moved(now.path, verdict.result)

            record = await self.bot.db.puzzles.change(reply.user_id, tap.game, advance)
            solver = solver._replace(record=record)
        if verdict.result == "open":
            return puzzle_panel(solver, now, tap)
        return ending_panel(solver, now, verdict)

    async def _search(self, job: Callable[..., Verdict], now: Practice) -> Verdict:
        with suppress(TooBig):
            return job(now.game.key, now.state, SHORT_SEARCH)
        return await self.bot.thinker.run(job, now.game.key, now.state)


def _first_try(solver: Solver) -> Practice:
    start = daily.puzzle_on(solver.game, solver.day)
    # An upgrade may have changed the day's puzzle since they began.
    with suppress(OutOfDate):
        return start.after(solver.record.path if solver.record else "")
    return start


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Puzzle(bot))
