"""Who may use a control or a command. Every route names one of these."""

from bot.client import Slapdeck
from bot.delivery.display import TableDisplay
from bot.delivery.languages import public_language
from bot.delivery.places import check_member
from bot.delivery.server_rules import check_not_banned
from bot.panels.controls import AtTable, Control, OfGame
from bot.screens.club.controls import PickReplay
from bot.screens.table.recap import result_panel
from bot.storage.retention import REPLAY_DAYS
from bot.tables import lobby
from bot.tables.records import GameResult
from bot.wording import OutOfDate, Refusal, in_language
from cogs import gate
from cogs.routing import Answered, Reply


async def anyone(bot: Slapdeck, reply: Reply, tap: Control | None) -> None:
    pass


async def with_bot(bot: Slapdeck, reply: Reply, tap: Control | None) -> None:
    """In a server that has the bot, rather than in a private place."""
    check_member(bot, reply.place)


async def not_banned(bot: Slapdeck, reply: Reply, tap: Control | None = None) -> None:
    await check_not_banned(bot.db, reply.guild_id, reply.user_id, reply.began)


async def adults(bot: Slapdeck, reply: Reply, tap: Control | None) -> None:
    await gate.check(bot, reply, tap)


async def by_game(bot: Slapdeck, reply: Reply, tap: OfGame) -> None:
    """The control's game is switched on, and behind the age gate if it has one."""
    await admit(bot, reply, tap.game, tap)


async def by_table(bot: Slapdeck, reply: Reply, tap: AtTable) -> TableDisplay:
    """The control's table is open in this channel, and behind the age gate if it has one."""
    runner = await bot.tables.load(tap.table_id)
    if runner is None or not runner.table.place.reached_from(reply.place):
        result = await bot.db.tables.result(reply.guild_id, tap.table_id)
        if result is None or not result.played_out or result.game not in bot.games:
            raise OutOfDate("refusal.table_gone")
        await admit(bot, reply, result.game)
        # A table that still has its buttons after a restart never got its recap.
        stale, spoken = result.finished_at < bot.started_at, reply.language
        if stale and not reply.tapped_private:
            spoken = public_language(await bot.db.servers.settings(reply.guild_id), reply)
        await reply.update(in_language(spoken, result_panel, result), even_if_public=stale)
        raise Answered
    display = bot.presenter.display(runner)
    if runner.game.adults_only:
        display.check_age_flag()
        await gate.check(bot, reply, tap)
    display.tapped(reply)
    return display


async def in_charge(bot: Slapdeck, reply: Reply, tap: AtTable) -> TableDisplay:
    display = await by_table(bot, reply, tap)
    runner = display.runner
    await runner.do(lobby.claim_hosting, reply.person, runner.host_seen_at, reply.began)
    lobby.check_in_charge(runner.table, reply.person)
    return display


async def by_result(bot: Slapdeck, reply: Reply, tap: AtTable) -> GameResult:
    """The stored game decides whether the gate applies, never the control."""
    result = await bot.db.tables.result(reply.guild_id, tap.table_id)
    if result is None:
        raise Refusal("refusal.table_gone")
    await admit(bot, reply, result.game)
    return result


async def by_replay(bot: Slapdeck, reply: Reply, tap: AtTable | PickReplay) -> GameResult:
    """Read at every tap, so that a deleted name or replay is never shown from memory."""
    try:
        result = await bot.db.replays.result(reply.guild_id, tap.table_id)
    except ValueError:
        raise Refusal("replay.unreadable") from None
    if result is None:
        raise Refusal("replay.gone", days=REPLAY_DAYS)
    await admit(bot, reply, result.game)
    return result


async def managers(bot: Slapdeck, reply: Reply, tap: Control | None) -> None:
    check_member(bot, reply.place)
    _must_manage(reply, "settings.not_allowed")


async def managers_with_bot(bot: Slapdeck, reply: Reply, tap: Control | None) -> None:
    check_member(bot, reply.place)
    _must_manage(reply, "checkup.not_allowed")


def _must_manage(reply: Reply, refusal: str) -> None:
    can = reply.interaction.permissions
    if not (can.manage_guild or can.administrator):
        raise Refusal(refusal)


async def admit(bot: Slapdeck, reply: Reply, game: str, tap: Control | None = None) -> None:
    if game not in bot.games:
        raise Refusal("refusal.game_off")
    if bot.games[game].game.adults_only:
        await gate.check(bot, reply, tap)
