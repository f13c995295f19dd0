"""What a player can do besides move: come back, leave, ask for time or a hint, vote, end it."""

from dataclasses import replace
from typing import Literal

from bot.engine.capabilities import time_limit
from bot.tables import lobby
from bot.tables.edit import TableEdit
from bot.tables.events import (
    Back,
    Hinted,
    Left,
    MoreTime,
    Removed,
    Voted,
)
from bot.tables.results import FAIR_TURNS
from bot.tables.table import Person, Table
from bot.wording import Refusal

EXTENSIONS = 2


class Costly(Exception):
    """This would cost the person a loss, and they have not said that they are sure."""


def attend(edit: TableEdit, person: Person) -> None:
    """Any tap shows that a person is there, and what they are called now. It takes back a seat."""
    player = edit.seated(person)
    seat = edit.table.seats[player]
    if seat.status == "away":
        edit.set_seat(
            player, replace(edit.table.seats[player], status="here", timeouts=0, seen=True)
        )
        edit.note(Back(player))
        lobby.pass_on_hosting(edit)
    elif not seat.seen:
        edit.set_seat(player, replace(seat, seen=True))
    if person.name not in ("", seat.name):
        edit.set_seat(player, replace(edit.table.seats[player], name=person.name))


def _leaving_costs(table: Table, player: int) -> bool:
    """Whoever leaves loses, but for the last of several people, who has nobody left to play."""
    if not table.started or not table.seats[player].seen:
        return False
    return table.unrated == "solo" or len(table.people) > 1


def leave(edit: TableEdit, person: Person, sure: bool = True) -> None:
    player = edit.seated(person)
    if not sure and _leaving_costs(edit.table, player):
        raise Costly
    if not edit.table.started:
        lobby.vacate(edit, player)
    elif len(edit.table.people) > 1 or _leaving_costs(edit.table, player):
        _stand_in(edit, player, "left")
    else:
        edit.end("deserted")


def end(edit: TableEdit, person: Person, sure: bool = True) -> None:
    table = edit.table
    lobby.check_in_charge(table, person)
    player = table.player(person.id)
    # Ending a game that is well under way must be no way out of losing it.
    contested = table.unrated != "solo" and len(table.people) > 1
    if player is not None and contested and table.seats[player].turns >= FAIR_TURNS:
        if not sure:
            raise Costly
        edit.set_seat(player, replace(edit.table.seats[player], status="left"))
    edit.end("ended")


def ask_for_time(edit: TableEdit, person: Person) -> None:
    table, player = edit.table, edit.seated(person)
    if not table.started or player not in edit.game.waiting_on(table.state):
        raise Refusal("refusal.time_out_of_turn")
    if time_limit(edit.game, table.state) is not None:
        raise Refusal("refusal.time_out_of_turn")
    if table.seats[player].extensions >= EXTENSIONS:
        raise Refusal("refusal.no_more_time", count=EXTENSIONS)
    edit.set_seat(
        player, replace(edit.table.seats[player], extensions=table.seats[player].extensions + 1)
    )
    edit.extra_seconds = table.options.turn_seconds
    edit.note(MoreTime(player))


def take_hint(edit: TableEdit, person: Person) -> None:
    table, player = edit.table, edit.seated(person)
    if not table.started or player not in edit.game.waiting_on(table.state):
        raise Refusal("refusal.hint_out_of_turn")
    if table.unrated is None:
        edit.unrate("hint")
        # Unnamed, since who is being asked can be a secret.
        edit.note(Hinted(None))


def toggle_quiet(edit: TableEdit, person: Person) -> None:
    player = edit.seated(person)
    edit.set_seat(
        player, replace(edit.table.seats[player], quiet=not edit.table.seats[player].quiet)
    )


def votes_needed(table: Table) -> int:
    return len(table.people) // 2 + 1


def vote_out(edit: TableEdit, person: Person, target: int) -> None:
    table, voter = edit.table, edit.seated(person)
    if not table.started or target == voter or target not in table.people:
        raise Refusal("refusal.already_gone")
    if len(table.people) < 3:
        raise Refusal("refusal.no_majority")
    if voter in table.seats[target].votes:
        raise Refusal("refusal.already_voted")
    votes = (*(player for player in table.seats[target].votes if player in table.people), voter)
    edit.set_seat(target, replace(edit.table.seats[target], votes=votes))
    if len(votes) < votes_needed(table):
        edit.note(Voted(voter, target, len(votes), votes_needed(table)))
        return
    if user_id := table.seats[target].user_id:
        edit.table = replace(edit.table, barred=(*table.barred, user_id))
    # Otherwise friends could climb by removing whoever is ahead.
    edit.unrate("removed")
    _stand_in(edit, target, "removed")


def forget(edit: TableEdit, user_id: int) -> None:
    """Leave no trace of someone who deleted their data."""
    if edit.table.player(user_id) is not None:
        leave(edit, Person(user_id, ""))
    table = edit.table
    if user_id in table.barred:
        edit.table = replace(
            edit.table, barred=tuple(other for other in table.barred if other != user_id)
        )
    for player, seat in enumerate(table.seats):
        if seat.user_id == user_id:
            edit.set_seat(
                player, replace(edit.table.seats[player], user_id=None, name="", deck=None)
            )


def _stand_in(edit: TableEdit, player: int, status: Literal["left", "removed"]) -> None:
    edit.set_seat(player, replace(edit.table.seats[player], status=status))
    edit.note(Left(player) if status == "left" else Removed(player))
    lobby.pass_on_hosting(edit)
