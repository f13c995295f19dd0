"""/leaderboard and /stats, which /swing borrows for its own game."""

from typing import cast

import discord
from discord import app_commands

from bot.client import Slapdeck
from bot.club.periods import SPANS, Span, period
from bot.delivery.languages import public_language
from bot.delivery.publish import ANYWHERE
from bot.engine import AnyGame
from bot.panels.panel import Panel
from bot.screens.club.controls import ShowBoard, ShowStats
from bot.screens.club.leaderboard import Choice, leaderboard_panel
from bot.screens.club.profile import profile_panel
from bot.storage.stats import ORDERS, Board, Leaderboard, Order
from bot.wording import Refusal, say, speaking
from cogs import guards
from cogs.play import OPEN_GAMES, chosen_game
from cogs.routing import Cog, Reply, guarded, on_control

_ORDERS = [app_commands.Choice(name=say(f"stats.order.{key}"), value=key) for key in ORDERS]
_SPANS = [app_commands.Choice(name=say(f"stats.span.{key}"), value=key) for key in SPANS]


def games_beside(bot: Slapdeck, key: str) -> list[AnyGame]:
    """The games that may be shown with this one. An adults' game stands alone, behind its gate."""
    if bot.games[key].game.adults_only:
        return [bot.games[key].game]
    return [entry.game for entry in bot.games.values() if not entry.game.adults_only]


async def show_leaderboard(
    bot: Slapdeck, reply: Reply, game: str, order: Order | None = None, span: Span = "all"
) -> None:
    games = games_beside(bot, game)
    choice = Choice.of(bot.games[game].game, order or "rating", span)
    board = await _look_up(bot, reply, choice)
    if order is None and not board.players:
        # Where only unrated games have been played, an empty board would hide them.
        by_wins = await _look_up(bot, reply, choice._replace(order="wins"))
        if by_wins.players:
            choice, board = choice._replace(order="wins"), by_wins
    # A note on why the caller has no place is nobody else's business.
    placed = board.caller is None or board.caller.rank is not None
    public = placed and not board.caller_off_board and not games[0].adults_only
    with speaking(await _language(bot, reply, public)):
        shown = leaderboard_panel(bot.games[game].game, games, choice, board)
    await (reply.public if public else reply.private)(shown)


async def show_stats(
    bot: Slapdeck, reply: Reply, game: str, player: discord.abc.User | None = None
) -> None:
    player = player or reply.interaction.user
    if player.bot:
        raise Refusal("stats.no_bots")
    public = not bot.games[game].game.adults_only
    with speaking(await _language(bot, reply, public)):
        shown = await _profile(bot, reply, game, player.id, player.display_name)
    await (reply.public if public else reply.private)(shown)


async def _language(bot: Slapdeck, reply: Reply, public: bool) -> str:
    if not public:
        return reply.language
    return public_language(await bot.db.servers.settings(reply.guild_id), reply)


async def _look_up(bot: Slapdeck, reply: Reply, choice: Choice) -> Leaderboard:
    board = Board(reply.guild_id, choice.game, period(choice.span, bot.clock.now()), choice.order)
    return await bot.db.stats.leaderboard(board, choice.page, reply.user_id)


async def _profile(bot: Slapdeck, reply: Reply, game: str, user_id: int, name: str) -> Panel:
    games = games_beside(bot, game)
    profile = await bot.db.stats.profile(reply.guild_id, game, user_id, reply.user_id)
    caller, private = reply.person.name, reply.place.private
    return profile_panel(bot.games[game].game, games, user_id, name, caller, profile, private)


class Stats(Cog):
    @app_commands.command(description=say("stats.command.leaderboard"))
    @app_commands.describe(
        game=say("stats.option.game"), by=say("stats.option.by"), span=say("stats.option.period")
    )
    @app_commands.rename(span="period")
    @app_commands.choices(game=OPEN_GAMES, by=_ORDERS, span=_SPANS)
    @guarded(guards.with_bot)
    async def leaderboard(
        self,
        interaction: discord.Interaction[Slapdeck],
        game: str | None = None,
        by: str | None = None,
        span: str = "all",
    ) -> None:
        reply = Reply.of(interaction)
        game = await self._game(reply, game, reply.user_id)
        await show_leaderboard(self.bot, reply, game, cast(Order | None, by), cast(Span, span))

    @app_commands.command(description=say("stats.command.stats"), extras=ANYWHERE)
    @app_commands.describe(player=say("stats.option.player"), game=say("stats.option.game"))
    @app_commands.choices(game=OPEN_GAMES)
    @guarded(guards.anyone)
    async def stats(
        self,
        interaction: discord.Interaction[Slapdeck],
        player: discord.User | None = None,
        game: str | None = None,
    ) -> None:
        reply = Reply.of(interaction)
        game = await self._game(reply, game, player.id if player else reply.user_id)
        await show_stats(self.bot, reply, game, player)

    @on_control(guards.by_game)
    async def turn_to(self, reply: Reply, tap: ShowBoard) -> None:
        games = games_beside(self.bot, tap.game)
        choice = Choice.of(self.bot.games[tap.game].game, tap.order, tap.span, tap.page)
        board = await _look_up(self.bot, reply, choice)
        await reply.update(leaderboard_panel(self.bot.games[tap.game].game, games, choice, board))

    @on_control(guards.by_game)
    async def other_game(self, reply: Reply, tap: ShowStats) -> None:
        if tap.user_id == reply.user_id:
            name = reply.person.name
        else:
            name = await self.bot.db.stats.name(reply.guild_id, tap.user_id) or ""
        await reply.update(await _profile(self.bot, reply, tap.game, tap.user_id, name))

    async def _game(self, reply: Reply, asked: str | None, user_id: int) -> str:
        offered = [choice.value for choice in OPEN_GAMES if choice.value in self.bot.games]
        asked = asked or await self.bot.db.stats.last_played(reply.guild_id, user_id, offered)
        return chosen_game(self.bot, asked)


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Stats(bot))
