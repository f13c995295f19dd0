"""Who is in. The age gate and the server's list of bans are the caller's checks, before `join`."""

from pydantic import JsonValue

from bot.club.tournaments.rounds import settle
from bot.club.tournaments.state import MOST_ENTRANTS, Entrant, Exit, Tournament
from bot.wording import Refusal


def takes_entries(t: Tournament) -> bool:
    """A Swiss takes latecomers while they could still play at least half of its rounds."""
    if t.phase == "sign_up":
        return True
    return not t.over and not t.knockout and 2 * len(t.rounds) <= t.total_rounds


def join(t: Tournament, entrant: Entrant) -> Tournament:
    """Before the start, joining again updates the name.

    A latecomer plays from the next round, with no points and the last seed. Someone who left
    and comes back keeps their points and their deck.
    """
    number = None if entrant.user_id is None else t.number_of(entrant.user_id)
    if number is not None and not t.over:
        if t.phase == "sign_up":
            return t.with_entrant(number, name=entrant.name)
        if t.entrants[number].left == "banned":
            raise Refusal("tournament.banned")
        if number in t.still_in:
            return t
    if not takes_entries(t):
        raise Refusal("tournament.over" if t.over else "tournament.closed")
    if number is not None:
        return t.with_entrant(number, left=None)
    if len(t.entrants) >= MOST_ENTRANTS:
        raise Refusal("tournament.full", most=MOST_ENTRANTS)
    return t.but(entrants=(*t.entrants, entrant))


def may_choose_deck(t: Tournament, number: int) -> bool:
    """Until the start. A latecomer has until they are first paired."""
    late = number >= t.starters and not any(number in m.seats for ms in t.rounds for m in ms)
    return not t.over and late


def choose_deck(t: Tournament, user_id: int, deck: JsonValue) -> Tournament:
    if (number := t.number_of(user_id)) is None:
        raise Refusal("tournament.not_in")
    if not may_choose_deck(t, number):
        raise Refusal("tournament.deck_fixed")
    return t.with_entrant(number, deck=deck)


def withdraw(t: Tournament, user_id: int, now: float) -> Tournament:
    """They forfeit a game in progress and are not seated again. Their results stand."""
    return _leave(t, user_id, "withdrew", now)


def ban(t: Tournament, user_id: int, now: float) -> Tournament:
    """As `withdraw`, but they rank last and cannot come back. A finished tournament stands."""
    return _leave(t, user_id, "banned", now)


def forget(t: Tournament, user_id: int, now: float) -> Tournament:
    """They deleted their data: as `withdraw`, and no id, name, rating or deck of theirs remains."""
    t = _leave(t, user_id, "deleted", now)
    if (number := t.number_of(user_id)) is not None:
        t = t.with_entrant(number, user_id=None, name="", rating=0.0, deck=None)
    return t.but(organiser=None) if t.organiser == user_id else t


def _leave(t: Tournament, user_id: int, why: Exit, now: float) -> Tournament:
    number = t.number_of(user_id)
    if number is None or t.over or (t.entrants[number].left and why != "banned"):
        return t
    if t.phase == "sign_up":
        return t.but(entrants=t.entrants[:number] + t.entrants[number + 1 :])
    return settle(t.with_entrant(number, left=why), now)
