"""Table manners: coming back, leaving, more time, hints, removing someone and ending a game."""

from bot.tables import lobby
from bot.tables.change import Change
from bot.tables.records import Status
from bot.tables.results import FAIR_TURNS
from bot.tables.table import Person, Table
from bot.wording import Refusal

EXTENSIONS = 2


class Costly(Exception):
    """This would cost the person a loss, and they have not said that they are sure."""


def attend(change: Change, person: Person) -> None:
    """Any tap shows that a person is there, and takes their seat back from a computer."""
    player = change.seated(person)
    seat = change.table.seats[player]
    if seat.status == "away":
        change.set_seat(player, status="here", timeouts=0, seen=True)
        change.note("back", player)
        lobby.pass_on_hosting(change)
    elif not seat.seen:
        change.set_seat(player, seen=True)


def _leaving_costs(table: Table, player: int) -> bool:
    """Whoever leaves loses, but for the last of several people, who has nobody left to play."""
    if not table.started or not table.seats[player].seen:
        return False
    return table.unrated == "solo" or len(table.people) > 1


def leave(change: Change, person: Person, sure: bool = True) -> None:
    player = change.seated(person)
    if not sure and _leaving_costs(change.table, player):
        raise Costly
    if not change.table.started:
        lobby.vacate(change, player)
    elif len(change.table.people) > 1 or _leaving_costs(change.table, player):
        _stand_in(change, player, "left")
    else:
        change.end("deserted")


def end(change: Change, person: Person, sure: bool = True) -> None:
    table = change.table
    lobby.check_in_charge(table, person)
    player = table.player(person.id)
    # Ending a game that is well under way must be no way out of losing it.
    contested = table.unrated != "solo" and len(table.people) > 1
    if player is not None and contested and table.seats[player].turns >= FAIR_TURNS:
        if not sure:
            raise Costly
        change.set_seat(player, status="left")
    change.end("ended")


def ask_for_time(change: Change, person: Person) -> None:
    table, player = change.table, change.seated(person)
    if not table.started or player not in change.game.waiting_on(table.state):
        raise Refusal("refusal.time_out_of_turn")
    if change.game.time_limit(table.state) is not None:
        raise Refusal("refusal.time_out_of_turn")
    if table.seats[player].extensions >= EXTENSIONS:
        raise Refusal("refusal.no_more_time", count=EXTENSIONS)
    change.set_seat(player, extensions=table.seats[player].extensions + 1)
    change.extra_seconds = table.options.turn_seconds
    change.note("more_time", player)


def take_hint(change: Change, person: Person) -> None:
    table, player = change.table, change.seated(person)
    if not table.started or player not in change.game.waiting_on(table.state):
        raise Refusal("refusal.hint_out_of_turn")
    if table.unrated is None:
        change.unrate("hint")
        # Unnamed, since who is being asked can be a secret.
        change.note("hint", None)


def toggle_quiet(change: Change, person: Person) -> None:
    player = change.seated(person)
    change.set_seat(player, quiet=not change.table.seats[player].quiet)


def votes_needed(table: Table) -> int:
    return len(table.people) // 2 + 1


def vote_out(change: Change, person: Person, target: int) -> None:
    table, voter = change.table, change.seated(person)
    if not table.started or target == voter or target not in table.people:
        raise Refusal("refusal.already_gone")
    if len(table.people) < 3:
        raise Refusal("refusal.no_majority")
    if voter in table.seats[target].votes:
        raise Refusal("refusal.already_voted")
    votes = (*(player for player in table.seats[target].votes if player in table.people), voter)
    change.set_seat(target, votes=votes)
    if len(votes) < votes_needed(table):
        change.note("vote", voter, target=target, votes=len(votes), needed=votes_needed(table))
        return
    change.set(barred=(*table.barred, table.seats[target].user_id))
    # Otherwise friends could climb by removing whoever is ahead.
    change.unrate("removed")
    _stand_in(change, target, "removed")


def forget(change: Change, user_id: int) -> None:
    """Leave no trace of someone who deleted their data."""
    if change.table.player(user_id) is not None:
        leave(change, Person(user_id, ""))
    table = change.table
    if user_id in table.barred:
        change.set(barred=tuple(other for other in table.barred if other != user_id))
    for player, seat in enumerate(table.seats):
        if seat.user_id == user_id:
            change.set_seat(player, user_id=None, name="", deck=None)


def _stand_in(change: Change, player: int, status: Status) -> None:
    change.set_seat(player, status=status)
    change.note(status, player)
    lobby.pass_on_hosting(change)
