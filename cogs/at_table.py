"""What every tap at a table begins and ends with: finding the table, and showing the hand."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from dataclasses import dataclass

from bot.client import Slapdeck
from bot.delivery.display import TableDisplay
from bot.storage import StorageFailure
from bot.tables import actions
from bot.tables.edit import not_seated
from bot.tables.records import Search
from bot.tables.runner import TableRunner
from bot.wording import Refusal, listed, say
from cogs.routing import Reply

# As many channels as fit in one message.
MOST_LISTED = 70


async def table_here(bot: Slapdeck, reply: Reply) -> TableRunner:
    """The table that a slash command means."""
    if runner := await bot.tables.here(reply.place):
        return runner
    theirs = await bot.tables.peek(Search(reply.guild_id, player=reply.user_id, most=MOST_LISTED))
    elsewhere = [f"<#{table.place.channel_id}>" for table, _ in reversed(theirs)]
    if elsewhere:
        raise Refusal("refusal.seated_elsewhere", channels=listed(elsewhere), count=len(elsewhere))
    raise Refusal("refusal.no_table")


@dataclass
class HandAnswer:
    """What the hand should show once a tap has been dealt with."""

    focus: str = ""
    notice: str = ""
    offers_lesson: bool = False


@asynccontextmanager
async def hand_after(display: TableDisplay, reply: Reply) -> AsyncIterator[HandAnswer]:
    """Answer with the person's hand after the block. A refusal in it shows on a tapped hand."""
    answer = HandAnswer()
    async with display.answering(reply) as hand:
        try:
            yield answer
        except (Refusal, StorageFailure) as error:
            if not reply.tapped_private or display.runner.table.player(reply.user_id) is None:
                raise
            why = error if isinstance(error, Refusal) else Refusal("refusal.storage")
            answer = HandAnswer(notice=say("hand.refused", why=str(why).replace("**", "")))
        hand.offers_lesson |= answer.offers_lesson
        await hand.answer(reply, answer.focus, answer.notice)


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
