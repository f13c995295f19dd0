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
from bot.tables.results import FAIR_TURNS, dealt_in, has_rival
from bot.tables.table import Person, Table
from bot.tables.turn_clock import allowance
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
    seat = table.seats[player]
    if not table.started or not seat.seen:
        return False
    if seat.late:
        return seat.turns >= seat.missed
    return table.unrated == "solo" or has_rival(table, player)


def leave(edit: TableEdit, person: Person, sure: bool = True) -> None:
    table, player = edit.table, edit.seated(person)
    costs = _leaving_costs(table, player)
    if costs and not sure:
        raise Costly
    if not table.started:
        lobby.vacate(edit, player)
    elif costs or len(table.people) > 1:
        # A seat that was never seen counts for nothing.
        edit.set_seat(player, replace(table.seats[player], seen=costs))
        _stand_in(edit, player, "left")
    else:
        edit.end("deserted")


def end(edit: TableEdit, person: Person, sure: bool = True) -> None:
    table = edit.table
    # A challenger who could end it would be free to turn down a bad deal.
    if (table.spec.forfeits or table.spec.origin == "challenge") and not person.moderator:
        raise Refusal("refusal.moderators_end")
    lobby.check_in_charge(table, person)
    # Not `table.player`: a moderator who has left, or been removed, still has a stake.
    player = next((at for at, seat in enumerate(table.seats) if seat.user_id == person.id), None)
    # Ending a game that is well under way must be no way out of losing it.
    if player is not None and table.unrated != "solo" and has_rival(table, player):
        seat = table.seats[player]
        if seat.late and not person.moderator:
            raise Refusal("refusal.late_cannot_end")
        if seat.turns + seat.missed >= FAIR_TURNS and not seat.late:
            if not sure and seat.status != "left":
                raise Costly
            edit.set_seat(player, replace(seat, status="left"))
            stayed = sum(edit.table.seats[other].status != "left" for other in dealt_in(table))
            # Nor a way to deny the last rival their win.
            edit.end("forfeited" if stayed == 1 else "ended")
            return
    edit.end("ended")


def ask_for_time(edit: TableEdit, person: Person) -> None:
    table, player = edit.table, edit.seated(person)
    if not table.started or player not in edit.game.waiting_on(table.state):
        raise Refusal("refusal.time_out_of_turn")
    if table.seats[player].extensions >= EXTENSIONS:
        raise Refusal("refusal.no_more_time", count=EXTENSIONS)
    edit.set_seat(
        player, replace(edit.table.seats[player], extensions=table.seats[player].extensions + 1)
    )
    edit.extra_seconds = allowance(table, edit.game)
    # Who is asked for an answer is a secret.
    if time_limit(edit.game, table.state) is None:
        edit.note(MoreTime(player))


def take_hint(edit: TableEdit, person: Person) -> None:
    table, player = edit.table, edit.seated(person)
    if not table.started or player not in edit.game.waiting_on(table.state):
        raise Refusal("refusal.hint_out_of_turn")
    if not table.spec.hints:
        raise Refusal("refusal.no_hints")
    if hint_costs(table, player):
        edit.set_seat(player, replace(table.seats[player], helped=True))
        # Unnamed until the recap, since who is being asked can be a secret.
        edit.note(Hinted(None))


def hint_costs(table: Table, player: int) -> bool:
    return table.spec.hints and table.unrated != "solo" and not table.seats[player].helped


def toggle_quiet(edit: TableEdit, person: Person) -> None:
    player = edit.seated(person)
    edit.set_seat(
        player, replace(edit.table.seats[player], quiet=not edit.table.seats[player].quiet)
    )


def voters(table: Table) -> list[int]:
    """Latecomers have no vote, or a friend could drop in to make up a majority."""
    return [player for player in table.people if not table.seats[player].late]


def votes_needed(table: Table) -> int:
    return len(voters(table)) // 2 + 1


def vote_out(edit: TableEdit, person: Person, target: int) -> None:
    table, voter = edit.table, edit.seated(person)
    if not table.started or target == voter or target not in table.people:
        raise Refusal("refusal.already_gone")
    if table.spec.origin == "tournament":
        raise Refusal("tournament.no_votes")
    seat = table.seats[target]
    if voter not in voters(table):
        raise Refusal("refusal.late_cannot_vote")
    if len(voters(table)) < 3 and not seat.late:
        raise Refusal("refusal.no_majority")
    if voter in seat.votes:
        raise Refusal("refusal.already_voted")
    votes = (*(player for player in seat.votes if player in table.people), voter)
    edit.set_seat(target, replace(seat, votes=votes))
    if len(votes) < votes_needed(table):
        edit.note(Voted(voter, target, len(votes), votes_needed(table)))
        return
    if seat.user_id:
        edit.table = replace(edit.table, barred=(*table.barred, seat.user_id))
    # Or friends could turn someone's idling out into an ordinary loss.
    _stand_in(edit, target, "left" if seat.status == "away" else "removed")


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
    edit.set_seat(
        player, replace(edit.table.seats[player], status=status, went_at=edit.table.frames)
    )
    edit.note(Left(player) if status == "left" else Removed(player))
    lobby.pass_on_hosting(edit)
