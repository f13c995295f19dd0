"""What every tap at a table begins and ends with: finding the table, and showing the hand."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.client import Slapdeck
from bot.storage import StorageFailure
from bot.tables import manners
from bot.tables.change import not_seated
from bot.tables.live import Live
from bot.ui.delivery.stage import Stage
from bot.ui.table.recap import result_panel
from bot.wording import OutOfDate, Refusal, listed, say
from cogs import gate
from cogs.routing import Answered, Reply

# As many channels as fit in one message.
MOST_LISTED = 70


async def visit(bot: Slapdeck, reply: Reply, table_id: str, then: str = "") -> Stage:
    """The table that a control belongs to, behind the age gate if it has one."""
    live = bot.tables.get(table_id)
    if live is None or live.table.place.channel_id != reply.place.channel_id:
        await _show_result(bot, reply, table_id)
        raise OutOfDate("refusal.table_gone")
    stage = bot.presenter.stage(live)
    if live.game.adults_only:
        stage.allowed()
        await gate.check(bot, reply, then)
    live.heard_from(reply.user_id)
    stage.tapped(reply.interaction.app_permissions)
    return stage


def table_here(bot: Slapdeck, reply: Reply) -> Live:
    """The table that a slash command means."""
    if live := bot.tables.at(reply.place.channel_id):
        return live
    elsewhere = [
        f"<#{live.table.place.channel_id}>"
        for live in bot.tables
        if live.table.place.guild_id == reply.guild_id
        and live.table.player(reply.user_id) is not None
    ][:MOST_LISTED]
    if elsewhere:
        raise Refusal("refusal.seated_elsewhere", channels=listed(elsewhere), count=len(elsewhere))
    raise Refusal("refusal.no_table")


@dataclass
class Showing:
    """What the hand should show once a tap has been dealt with."""

    focus: str = ""
    notice: str = ""


@asynccontextmanager
async def hand_after(stage: Stage, reply: Reply) -> AsyncIterator[Showing]:
    """Answer with the person's hand after the block. A refusal in it shows on a tapped hand."""
    hand, showing, in_place = stage.hand(reply.user_id), Showing(), reply.tapped_private
    with hand.writing():
        if stage.table.wants_token(reply):
            await reply.acknowledge()
        try:
            yield showing
        except (Refusal, StorageFailure) as error:
            if not in_place or stage.live.table.player(reply.user_id) is None:
                raise
            why = error if isinstance(error, Refusal) else Refusal("refusal.storage")
            showing = Showing(notice=say("hand.refused", why=str(why).replace("**", "")))
        await hand.answer(reply, showing.focus, showing.notice)
    stage.ping.answered(reply.user_id)
    # Only now, since requests on one token go one at a time and the hand comes first.
    stage.table.adopt(reply)


async def attend(stage: Stage, reply: Reply) -> int:
    """Note that a seated person is here, and give their player number."""
    table = stage.live.table
    player = table.player(reply.user_id)
    if player is None:
        raise not_seated(table, reply.person)
    if not (table.seats[player].attended and table.seats[player].seen):
        await stage.live.do(manners.attend, reply.person)
    if table.seats[player].name != (name := reply.person.name):
        await stage.live.do(lambda change: change.set_seat(change.seated(reply.person), name=name))
    return player


async def _show_result(bot: Slapdeck, reply: Reply, table_id: str) -> None:
    result = await bot.db.tables.result(reply.guild_id, table_id)
    if result is None or not result.played_out or result.game not in bot.games:
        return
    if bot.games[result.game].game.adults_only:
        await gate.check(bot, reply)
    # A table that still has its buttons after a restart never got its recap.
    await reply.update(result_panel(result), even_if_public=result.finished_at < bot.started_at)
    raise Answered
