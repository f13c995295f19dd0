"""From the start to the last result. Whether someone may ask for these is the caller's check."""

from collections.abc import Collection, Mapping
from hashlib import sha256

from pydantic import JsonValue

from bot.club.tournaments.pairing import Pairing, round_count
from bot.club.tournaments.state import (
    FEWEST_ENTRANTS,
    ID_LENGTH,
    CalledOff,
    Decision,
    Match,
    TableKey,
    Tournament,
)
from bot.wording import Refusal

WEEK = 7 * 24 * 3600
MOST_ATTEMPTS = 2


def next_due(t: Tournament) -> float | None:
    """When something happens next if nobody acts."""
    if t.phase == "sign_up":
        return t.plan.starts_at
    if t.phase == "break":
        return t.break_ends_at
    return min((match.deadline for match in t.live.values() if match.dealt), default=None)


def start_is_due(t: Tournament, now: float) -> bool:
    return t.phase == "sign_up" and t.plan.starts_at is not None and t.plan.starts_at <= now


def round_is_due(t: Tournament, now: float) -> bool:
    return t.phase == "break" and t.break_ends_at is not None and t.break_ends_at <= now


def overdue(t: Tournament, now: float) -> list[TableKey]:
    return [key for key, match in t.live.items() if match.dealt and match.deadline <= now]


def start(
    t: Tournament,
    now: float,
    decks: Mapping[int, JsonValue] | None = None,
    ratings: Mapping[int, float] | None = None,
) -> Tournament:
    """Seed by rating, fix the decks and make round 1 due. Both are by user id, else as joined.

    With too few entrants an early tap is refused, and the set time calls the tournament off.
    """
    if t.phase != "sign_up":
        return t
    needed = max(FEWEST_ENTRANTS, t.plan.sizes[0])
    if len(t.entrants) < needed:
        if start_is_due(t, now):
            return cancel(t, "too_few")
        raise Refusal("tournament.too_few", count=needed - len(t.entrants))
    rated = (e.but(rating=(ratings or {}).get(e.user_id or 0, e.rating)) for e in t.entrants)
    seeded = sorted(rated, key=lambda entrant: -entrant.rating)
    return t.but(
        phase="break",
        entrants=tuple(e.but(deck=(decks or {}).get(e.user_id or 0, e.deck)) for e in seeded),
        total_rounds=round_count(t.plan, len(seeded)),
        starters=len(seeded),
        started_at=now,
        break_ends_at=now,
    )


def begin_round(t: Tournament, pairing: Pairing, now: float) -> Tournament:
    """If someone came or went while it was worked out, nothing changes: pair again."""
    seated = sorted(n for seats in pairing.tables for n in seats)
    if t.phase != "break" or pairing.round != len(t.rounds) + 1 or seated != t.still_in:
        return t
    deadline = now + t.plan.round_seconds
    matches = tuple(
        Match(seats=seats, deadline=deadline)
        if len(seats) > 1
        else Match(seats=seats, deadline=deadline, decided="bye", winners=seats)
        for seats in pairing.tables
    )
    return settle(t.but(phase="playing", rounds=(*t.rounds, matches), break_ends_at=None), now)


def in_thread(t: Tournament, key: TableKey, thread: int) -> Tournament:
    """The first thread stored for a table stands."""
    match = t.live.get(key)
    return t.with_match(key, match.but(thread=thread)) if match and not match.thread else t


def dealt(t: Tournament, key: TableKey, now: float) -> Tournament:
    """Its time starts now, however long it waited for a thread."""
    if (match := t.live.get(key)) is None or match.dealt:
        return t
    return t.with_match(key, match.but(dealt=True, deadline=now + t.plan.round_seconds))


def pinged(t: Tournament, key: TableKey) -> Tournament:
    return t.with_match(key, match.but(pinged=True)) if (match := t.live.get(key)) else t


def extend(t: Tournament, key: TableKey, now: float) -> Tournament:
    """Its time ran out while nobody could play, so it gets a quarter of a round more."""
    match = t.live.get(key)
    return t.with_match(key, match.but(deadline=now + t.plan.round_seconds / 4)) if match else t


def record(
    t: Tournament,
    key: TableKey,
    places: Mapping[int, int],
    now: float,
    *,
    no_shows: Collection[int] = (),
    forfeits: Collection[int] = (),
    timed_out: bool = False,
) -> Tournament:
    """A table's result, by entrant number. The first one for a key stands.

    The lowest of `places` wins, and a seat left out of it comes last. `forfeits` are those who
    quit the game or whose seat a computer finished: they cannot win it. `no_shows` forfeit and
    are withdrawn too. At the time limit, give as `places` how the game stands, such as the cards
    each holds. Those level at the top draw in a Swiss; in a knockout the better seed goes on.
    """
    if (match := t.live.get(key)) is None:
        return t
    if strangers := {*places, *no_shows, *forfeits} - {*match.seats}:
        raise ValueError(f"entrants {sorted(strangers)} are not at {key}")
    t, match = _forfeit(t, match, no_shows, forfeits)
    decided = _decide(t, match, places, "time" if timed_out else "played")
    return settle(t.with_match(key, decided), now)


def lose_table(
    t: Tournament,
    key: TableKey,
    now: float,
    *,
    no_shows: Collection[int] = (),
    forfeits: Collection[int] = (),
) -> Tournament:
    """Its thread or saved game is gone. It is dealt again once; after that, all are level."""
    if (match := t.live.get(key)) is None:
        return t
    t, match = _forfeit(t, match, no_shows, forfeits)
    if match.attempt < MOST_ATTEMPTS:
        return _deal_again(t, key, match, now)
    return settle(t.with_match(key, _decide(t, match, {}, "lost")), now)


def void(t: Tournament, key: TableKey, now: float) -> Tournament:
    """A moderator struck out a result, so it scores nothing, even after the end.

    A knockout needs a winner: the table is played again if the next round has not begun, and
    otherwise the bracket stands. A voided final gives no title.
    """
    match = t.match(key)
    if match is None or match.decided in (None, "bye") or match.voided:
        return t
    if t.knockout and not t.over and key.round == len(t.rounds):
        return _deal_again(t, key, match, now)
    return t.with_match(key, match.but(voided=True))


def cancel(t: Tournament, why: CalledOff = "cancelled") -> Tournament:
    """Nobody wins. Games already played keep their results."""
    return t if t.over else t.but(phase="called_off", called_off=why, break_ends_at=None)


def next_week(t: Tournament, now: float) -> Tournament | None:
    """The empty sign-up that follows a weekly one. Cancelling or losing the channel ends a series.

    It starts a whole number of weeks on. Store it in the transaction that ends this one.
    """
    last = t.started_at if t.plan.starts_at is None else t.plan.starts_at
    if last is None or not (t.plan.weekly and (t.phase == "finished" or t.called_off == "too_few")):
        return None
    weeks = max(1, (now - last) // WEEK + 1)
    return Tournament(
        id=sha256(t.id.encode()).hexdigest()[:ID_LENGTH],
        guild_id=t.guild_id,
        channel_id=t.channel_id,
        plan=t.plan.but(starts_at=last + weeks * WEEK),
        organiser=t.organiser,
    )


def settle(t: Tournament, now: float) -> Tournament:
    """What follows from any change: leavers forfeit, and a round or the tournament may end."""
    for key, match in t.live.items():
        gone = {n for n in match.seats if t.entrants[n].left} | {*match.forfeits}
        if gone:
            match = match.but(forfeits=tuple(sorted(gone)))
            walkover = len(match.seats) - len(gone) < 2
            t = t.with_match(key, _decide(t, match, {}, "forfeit") if walkover else match)
    if t.live or t.phase not in ("playing", "break"):
        return t
    needed = 2 if t.knockout else t.plan.sizes[0]
    if len(t.still_in) < needed or len(t.rounds) >= t.total_rounds:
        return t.but(phase="finished", break_ends_at=None) if t.rounds else cancel(t, "too_few")
    if t.phase == "break":
        return t
    anyone_played = any(len(match.seats) > 1 for match in t.rounds[-1])
    return t.but(phase="break", break_ends_at=now + t.plan.break_seconds * anyone_played)


def _forfeit(
    t: Tournament, match: Match, no_shows: Collection[int], forfeits: Collection[int]
) -> tuple[Tournament, Match]:
    for n in no_shows:
        t = t.with_entrant(n, left=t.entrants[n].left or "no_show")
    return t, match.but(forfeits=tuple(sorted({*match.forfeits, *no_shows, *forfeits})))


def _decide(t: Tournament, match: Match, places: Mapping[int, int], how: Decision) -> Match:
    able = {n: places.get(n, float("inf")) for n in match.seats if n not in match.forfeits}
    winners = sorted(n for n, place in able.items() if place == min(able.values()))
    return match.but(
        decided=how if len(able) > 1 else "forfeit",
        winners=tuple(winners[:1] if t.knockout else winners),
    )


def _deal_again(t: Tournament, key: TableKey, match: Match, now: float) -> Tournament:
    """Whoever had forfeited stays out: deal in `seats` less `forfeits`."""
    again = Match(
        seats=match.seats,
        deadline=now + t.plan.round_seconds,
        attempt=match.attempt + 1,
        forfeits=match.forfeits,
    )
    return settle(t.with_match(key, again).but(phase="playing", break_ends_at=None), now)
