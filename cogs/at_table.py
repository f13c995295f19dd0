"""What every tap at a table begins and ends with: finding the table, and showing the hand."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.client import Slapdeck
from bot.delivery.display import TableDisplay
from bot.screens.table.recap import result_panel
from bot.storage import StorageFailure
from bot.tables import actions
from bot.tables.edit import not_seated
from bot.tables.runner import TableRunner
from bot.wording import OutOfDate, Refusal, listed, say
from cogs import gate
from cogs.routing import Answered, Reply

# As many channels as fit in one message.
MOST_LISTED = 70


async def visit(bot: Slapdeck, reply: Reply, table_id: str, then: str = "") -> TableDisplay:
    """The table that a control belongs to, behind the age gate if it has one."""
    runner = bot.tables.get(table_id)
    if runner is None or runner.table.place.channel_id != reply.place.channel_id:
        await _show_result(bot, reply, table_id)
        raise OutOfDate("refusal.table_gone")
    display = bot.presenter.display(runner)
    if runner.game.adults_only:
        display.check_age_flag()
        await gate.check(bot, reply, then)
    display.tapped(reply)
    return display


def table_here(bot: Slapdeck, reply: Reply) -> TableRunner:
    """The table that a slash command means."""
    if runner := bot.tables.at(reply.place.channel_id):
        return runner
    elsewhere = [
        f"<#{runner.table.place.channel_id}>"
        for runner in bot.tables
        if runner.table.place.guild_id == reply.guild_id
        and runner.table.player(reply.user_id) is not None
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
async def hand_after(display: TableDisplay, reply: Reply) -> AsyncIterator[Showing]:
    """Answer with the person's hand after the block. A refusal in it shows on a tapped hand."""
    showing = Showing()
    async with display.answering(reply) as hand:
        try:
            yield showing
        except (Refusal, StorageFailure) as error:
            if not reply.tapped_private or display.runner.table.player(reply.user_id) is None:
                raise
            why = error if isinstance(error, Refusal) else Refusal("refusal.storage")
            showing = Showing(notice=say("hand.refused", why=str(why).replace("**", "")))
        await hand.answer(reply, showing.focus, showing.notice)


async def attend(display: TableDisplay, reply: Reply) -> int:
    """Note that a seated person is here, and give their player number."""
    table = display.runner.table
    player = table.player(reply.user_id)
    if player is None:
        raise not_seated(table, reply.person)
    seat, person = table.seats[player], reply.person
    if not (seat.attended and seat.seen and seat.name == person.name):
        await display.runner.do(actions.attend, person)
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
