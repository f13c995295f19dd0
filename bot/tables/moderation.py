"""What a moderator can do to an open table."""

from collections.abc import Collection
from dataclasses import replace

from bot.tables import actions
from bot.tables.edit import TableEdit
from bot.tables.events import Ejected
from bot.tables.table import Person


def eject(edit: TableEdit, user_id: int) -> bool:
    """It counts as their leaving, so it saves nobody from a loss. False if they have no seat."""
    player = edit.table.player(user_id)
    if player is None:
        return False
    if edit.table.started:
        edit.note(Ejected(player))
    edit.table = replace(edit.table, barred=(*edit.table.barred, user_id))
    actions.leave(edit, Person(user_id, ""))
    return True


def keep_out(edit: TableEdit, user_ids: Collection[int]) -> None:
    """Free the seats that a lobby holds for these people."""
    for user_id in user_ids:
        if edit.table.player(user_id) is not None:
            actions.leave(edit, Person(user_id, ""))
