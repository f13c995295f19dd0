"""Before the deal: seats, house rules and Start."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from random import Random

from bot.engine import AnyGame, Setup, capabilities
from bot.engine.capabilities import suggestions
from bot.engine.computers import Level
from bot.tables.edit import TableEdit, not_seated
from bot.tables.events import (
    Joined,
)
from bot.tables.pace import pace_of
from bot.tables.records import GameResult, Unrated
from bot.tables.spec import TableSpec
from bot.tables.table import Deck, Person, Seat, Table
from bot.wording import ENGLISH, OutOfDate, Refusal, in_language, say


def check_in_charge(table: Table, person: Person) -> None:
    """The host and moderators have the same rights, at every stage."""
    if person.id != table.host and not person.moderator:
        raise Refusal("refusal.host_only", host=table.host)


def claim_hosting(edit: TableEdit, person: Person, host_seen_at: float, now: float) -> None:
    """Let a seated person take over a lobby whose host has fallen silent."""
    table, when = edit.table, host_seen_at + pace_of(edit.table.options).host_silence
    seated = table.player(person.id) is not None
    if seated and not (table.started or person.moderator or person.id == table.host):
        if now < when:
            raise Refusal("refusal.host_only_for_now", host=table.host, when=int(when))
        edit.table = replace(table, host=person.id)


def check_open(table: Table) -> None:
    if table.started:
        raise OutOfDate("refusal.already_started")


def join(edit: TableEdit, person: Person, wins: int = 0) -> None:
    """`wins` are those that they already have in this series."""
    table = edit.table
    if table.player(person.id) is not None:
        return
    if person.id in table.barred or any(seat.user_id == person.id for seat in table.seats):
        raise not_seated(table, person)
    if table.spec.reserved:
        raise Refusal("refusal.reserved")
    if table.started:
        _take_computers_seat(edit, person, wins)
    else:
        _add(edit, Seat(person.name, person.id, score=wins))


def add_computer(edit: TableEdit, person: Person) -> None:
    check_in_charge(edit.table, person)
    check_open(edit.table)
    taken = {seat.name for seat in edit.table.seats}
    # Stored in English, and translated when shown.
    names = in_language(ENGLISH, say, "lobby.computer_names").split()
    name = next((name for name in names if name not in taken), names[0])
    _add(edit, Seat(name, level=edit.table.level))


def remove(edit: TableEdit, person: Person, key: str) -> None:
    """Remove the seat with this `seat_key`. A person then stays out."""
    player = _picked(edit.table, person, key)
    user_id = edit.table.seats[player].user_id
    if user_id not in (None, person.id):
        edit.table = replace(edit.table, barred=(*edit.table.barred, user_id))
    vacate(edit, player)


def seat_opposite_host(edit: TableEdit, person: Person, key: str) -> None:
    table, seats = edit.table, list(edit.table.seats)
    player = _picked(table, person, key)
    host = next(at for at, seat in enumerate(seats) if seat.user_id == table.host)
    opposite = (host + len(seats) // 2) % len(seats)
    seats[player], seats[opposite] = seats[opposite], seats[player]
    edit.table = replace(edit.table, seats=tuple(seats))


def _picked(table: Table, person: Person, key: str) -> int:
    check_in_charge(table, person)
    check_open(table)
    for player, seat in enumerate(table.seats):
        if seat_key(seat) == key:
            return player
    raise Refusal("refusal.already_gone")


def seat_key(seat: Seat) -> str:
    """Names a lobby's seat even after others have come and gone."""
    return str(seat.user_id or seat.name)


def vacate(edit: TableEdit, player: int) -> None:
    seats = edit.table.seats
    edit.table = replace(edit.table, seats=seats[:player] + seats[player + 1 :])
    pass_on_hosting(edit)
    if not edit.table.people:
        edit.end("deserted")


def pass_on_hosting(edit: TableEdit) -> None:
    """Hand the table to the first person still playing, if its host is not."""
    table = edit.table
    seats = sorted(table.seats, key=lambda seat: seat.late)
    attending = [seat.user_id for seat in seats if seat.attended]
    holding = [seat.user_id for seat in table.seats if seat.held]
    candidates = attending or holding or [None]
    if table.host not in candidates:
        edit.table = replace(edit.table, host=candidates[0])


def set_rule(edit: TableEdit, person: Person, rule: str, value: str) -> None:
    check_in_charge(edit.table, person)
    check_open(edit.table)
    edit.table = replace(edit.table, rules=edit.game.full_rules({**edit.table.rules, rule: value}))


def set_level(edit: TableEdit, person: Person, level: Level) -> None:
    check_in_charge(edit.table, person)
    check_open(edit.table)
    seats = (replace(seat, level=level) if seat.level else seat for seat in edit.table.seats)
    edit.table = replace(edit.table, level=level, seats=tuple(seats))


def choose_deck(edit: TableEdit, person: Person, deck: Deck) -> None:
    player = edit.seated(person)
    check_open(edit.table)
    edit.set_seat(player, replace(edit.table.seats[player], deck=deck, seen=True))


def update_deck(edit: TableEdit, user_id: int, name: str, deck: Deck | None) -> None:
    """Their deck of this name is now `deck`. Once dealt, only the name follows, for the rematch."""
    for player, seat in enumerate(edit.table.seats):
        if seat.user_id == user_id and seat.deck and seat.deck.name == name:
            dealt = replace(seat.deck, name=deck.name if deck else name)
            now = dealt if edit.table.started else deck
            if now != seat.deck:
                edit.set_seat(player, replace(edit.table.seats[player], deck=now))


def start(edit: TableEdit, person: Person, random: Random) -> None:
    table, game = edit.table, edit.game
    check_in_charge(table, person)
    check_open(table)
    count, rules = len(table.seats), rules_in_force(table, game)
    if (missing := game.seats(rules)[0] - count) > 0:
        raise Refusal("refusal.too_few", count=missing)
    dealer = random.randrange(count) if table.dealer is None else table.dealer % count
    decks = [
        [card for card, copies in seat.deck.cards.items() for _ in range(copies)]
        if seat.deck
        else []
        for seat in table.seats
    ]
    step = game.start(Setup(count, f"{random.getrandbits(128):032x}", rules, dealer, decks))
    edit.table = replace(edit.table, rules=rules, dealer=dealer, unrated=why_unrated(table, game))
    edit.record(None, "deal", step)


def rules_in_force(table: Table, game: AnyGame) -> dict[str, str]:
    withheld = capabilities.withheld(game, table.rules, len(table.seats))
    return game.full_rules({k: v for k, v in table.rules.items() if k not in withheld})


def why_unrated(table: Table, game: AnyGame) -> Unrated | None:
    """Why this game would not be rated, or is not."""
    if table.started:
        return table.unrated
    if len(table.people) < 2:
        return "solo"
    if table.place.private:
        return "private"
    count = len(table.seats)
    free = {*game.neutral_rules, *capabilities.withheld(game, table.rules, count)}
    usual, suggested = game.full_rules(table.options.default_rules), suggestions(game, count)
    for rule, value in table.rules.items():
        if rule not in free and value not in (usual[rule], suggested.get(rule)):
            return "house_rules"
    return None


def series_decided(scores: list[int], played: int, best_of: int) -> bool:
    return max(scores) > best_of // 2 or played >= best_of


def reseat(edit: TableEdit, last: GameResult, decks: Mapping[int, Deck]) -> None:
    """Make a fresh lobby the rematch of `last`: the same seats and score, the deal moved on."""
    scores = [seat.score for seat in last.seats]
    fresh = last.best_of is not None and series_decided(scores, last.series_game, last.best_of)
    kept = {
        number: Seat(
            seat.name,
            seat.user_id,
            seat.level,
            seen=seat.user_id in (None, edit.table.host),
            score=0 if fresh else seat.score,
            deck=decks.get(number),
        )
        for number, seat in enumerate(last.seats)
        if seat.level
        or (seat.user_id and (seat.status == "here" or seat.user_id == edit.table.host))
    }
    edit.table = replace(
        edit.table,
        seats=tuple(kept.values()),
        level=next((seat.level for seat in last.seats if seat.level), "normal"),
        barred=tuple(s.user_id for s in last.seats if s.user_id and s.status == "removed"),
        follows=last.table_id,
        spec=TableSpec("rematch", last.table_id),
        series_game=1 if fresh else last.series_game + 1,
        best_of=last.best_of,
        dealer=sum(number <= last.dealer for number in kept) % len(kept),
    )


def seats_to_spare(table: Table, game: AnyGame) -> int:
    """How many more people a rematch could seat, with computers giving way."""
    return (
        0
        if table.place.alone or table.spec.reserved
        else game.seats(table.rules)[-1] - len(table.people)
    )


def check_room_next_game(
    table: Table, game: AnyGame, waiting: Sequence[Person], person: Person
) -> None:
    if table.player(person.id) is not None:
        raise Refusal("series.already_playing")
    if person.id in table.barred:
        raise Refusal("refusal.barred")
    if sum(other.id != person.id for other in waiting) >= seats_to_spare(table, game):
        raise Refusal("series.next_is_full")


def keep_seats(edit: TableEdit, waiting: Sequence[Person]) -> list[int]:
    """Seat in a rematch those who asked, in a computer's place if need be. Gives their ids."""
    kept, most = [], edit.game.seats(edit.table.rules)[-1]
    for person in waiting:
        table = edit.table
        if person.id in table.barred or table.player(person.id) is not None:
            continue
        seat = Seat(person.name, person.id, seen=person.id == table.host)
        computers = [player for player, other in enumerate(table.seats) if other.level]
        if len(table.seats) < most:
            _add(edit, seat)
        elif computers:
            edit.set_seat(computers[-1], seat)
        else:
            break
        kept.append(person.id)
    return kept


def _add(edit: TableEdit, seat: Seat) -> None:
    table = edit.table
    most = edit.game.seats(table.rules)[-1]
    if len(table.seats) >= most:
        computers = any(other.level for other in table.seats)
        raise Refusal("refusal.full_with_computers" if computers else "refusal.full", count=most)
    edit.table = replace(edit.table, seats=(*table.seats, seat))


def _take_computers_seat(edit: TableEdit, person: Person, wins: int) -> None:
    player = next((at for at, seat in enumerate(edit.table.seats) if seat.level), None)
    if player is None:
        raise Refusal("refusal.watching")
    # About as many turns as the computer has had, which the latecomer must match to own a win.
    played = max(seat.turns + seat.missed for seat in edit.table.seats)
    seat = replace(edit.table.seats[player], name=person.name, user_id=person.id, level=None)
    edit.set_seat(player, replace(seat, score=wins, late=True, missed=played))
    edit.note(Joined(player))
