"""Everything that happens between two decisions, and the events that tell of it.

Each event's kind, whose it is, and its facts. Those in brackets reach only that player.

    first_top  the first Top  rounds: for each round of revealing, [player, Guest] pairs;
                              revealed: each player's revealed cards; by_luck
    deal       each Host      count, (cards), (starter: its key, or None for their own deck)
    keep       a Host
    redraw     a Host         (cards)
    turn       the new Top    number
    phase      the Top        phase: given whether or not anybody is asked anything in it
    draw       a Host         count, why: opening, turn or card; card: which, or None; (cards)
    reshuffle  a Host         count
    place      the Top        card
    introduce  a Host         card, uid
    equip      a Host         card, uid and guest: the Guest's uid and card
    seduce     the Top        card, uid, host
    resist     a Bottom       card, uid, target and target_card: the Seducer's uid and card
    use        a Host         card, uid, host, target, target_card: the last three may be None
    clash      the Top        card, uid, host, resister: a card or None; points
    laundry    its Host       card, uid, equipped, why: space, used, debuff or spent
    pleasure   the giver      host, points: those that fitted; meter, card
    orgasm     whose it is    by: who is credited
    over       None           winners, reason: orgasm, perfect_performance or round_limit;
                              given: the Pleasure that each player gave
"""

from collections.abc import Iterable, Sequence

from bot.engine import Event, Move, Secret, Step
from bot.games.swing.rules.cards import catalogue
from bot.games.swing.rules.meters import credited, given, receive, verdict
from bot.games.swing.rules.moves import FROM_HAND
from bot.games.swing.rules.planning import extend, options
from bot.games.swing.rules.seduction import (
    Departure,
    Drawing,
    beyond_the_room,
    host_aimed_at,
    resolve,
)
from bot.games.swing.rules.state import (
    OPENING_HAND,
    ORGASM,
    REFILL_HAND,
    Gift,
    Phase,
    Piece,
    Plan,
    Seat,
    State,
    going_left,
    host_of,
)


class Play:
    """A working copy of a state, which runs on until somebody has a decision to make."""

    def __init__(self, state: State) -> None:
        self.before = state
        self.mode = state.rules.mode
        self.luck = state.luck
        self.seats = list(state.seats)
        self.hands = list(state.hands)
        self.libraries = list(state.libraries)
        self.top = state.top
        self.phase = state.phase
        self.turn = state.turn
        self.outcome = state.outcome
        self.events: list[Event] = []

    def choose_hand(self, player: int, redraw: bool) -> Step[State]:
        if redraw:
            cards = self._shuffled(self.libraries[player] + self.hands[player])
            self.libraries[player] = cards[:-OPENING_HAND]
            self.hands[player] = hand = tuple(sorted(cards[-OPENING_HAND:]))
            secret = Secret((player,), {"cards": list(hand)})
            self.events.append(Event("redraw", player, {}, (secret,)))
        else:
            self._tell("keep", player)
        if waiting := tuple(other for other in self.before.waiting if other != player):
            return self._step(waiting, self.before.question)
        return self.finish_phase()

    def finish_phase(self) -> Step[State]:
        """Make every plan public, going left, then skip each phase with nothing to do."""
        for player in going_left(self.top, len(self.seats)):
            if plan := self.before.plans[player]:
                self._commit(player, plan.moves)
        while True:
            self._next_phase()
            if (waiting := self._asked()) or self.outcome:
                return self._step(waiting, self.before.question + 1)

    def _step(self, waiting: tuple[int, ...], question: int) -> Step[State]:
        state = State(
            self.before.rules,
            self.luck,
            tuple(self.seats),
            tuple(self.hands),
            tuple(self.libraries),
            (None,) * len(self.seats),
            self.top,
            self.phase,
            waiting,
            self.turn,
            question,
            self.outcome,
        )
        return state, self.events

    def _asked(self) -> tuple[int, ...]:
        if self.outcome:
            return ()
        order = going_left(self.top, len(self.seats))
        return tuple(
            player
            for player in (order[1:] if self.phase in ("answer", "resist") else order[:1])
            if any(
                options(self.mode, self.phase, self.top, self.seats, player, self._blank(player))
            )
        )

    def _blank(self, player: int) -> Plan:
        return Plan((), self.seats[player], self.hands[player])

    def _next_phase(self) -> None:
        if self.phase == "redraw":
            for earlier, player in enumerate(going_left(self.top, len(self.seats))):
                self._draw(
                    player, min(earlier, 1) if self.mode == "couples" else earlier, "opening"
                )
            self._top_phase()
        elif self.phase == "foreplay":
            self._enter("answer")
        elif self.phase == "answer":
            self._enter("seduction")
        elif self.phase == "seduction" and any(
            piece.tag == "seduce" for piece in self.seats[self.top].room
        ):
            self._enter("resist")
        elif self.phase == "aftercare":
            self._switch()
        else:
            self._resolve()
            self._enter("aftercare")

    def _enter(self, phase: Phase) -> None:
        self.phase = phase
        self._tell("phase", self.top, phase=phase)

    def _top_phase(self) -> None:
        self.turn += 1
        self._tell("turn", self.top, number=self.turn)
        self.seats = [untagged(seat) for seat in self.seats]
        count = REFILL_HAND - len(self.hands[self.top]) if self.before.rules.refill else 1
        self._draw(self.top, count, "turn")
        self._enter("foreplay")

    def _switch(self) -> None:
        self.outcome = verdict(self.mode, self.seats, self.turn)
        if self.outcome:
            self.phase = "over"
            winners, reason, _ = self.outcome
            self._tell("over", None, winners=list(winners), reason=reason, given=given(self.seats))
        else:
            self.top = (self.top + 1) % len(self.seats)
            self._top_phase()

    def _commit(self, player: int, moves: Sequence[Move]) -> None:
        for move in moves:
            was = self.seats[player]
            _, self.seats[player], self.hands[player] = extend(self._blank(player), player, move)
            if move.verb in FROM_HAND:
                self._arrive(player, move, was)
                continue
            for old, piece in zip(was.room, self.seats[player].room, strict=True):
                if piece.tag != old.tag:
                    self._tell_tag(player, piece)

    def _arrive(self, player: int, move: Move, was: Seat) -> None:
        card = move.args[0]
        if move.verb == "place":
            self._tell("place", player, card=card)
        elif move.verb == "equip":
            guest = _piece(was, move.args[1])
            self._tell("equip", player, card=card, uid=guest.uid, guest=guest.card)
        else:
            if move.verb == "replace":
                self._depart([Departure(_piece(was, move.args[1]), "space")])
            self._tell("introduce", player, card=card, uid=self.seats[player].room[-1].uid)
        if effects := catalogue()[card].arrives:
            self._carry_out(
                *beyond_the_room(self.mode, len(self.seats), player, card, effects, None)
            )

    def _tell_tag(self, player: int, piece: Piece) -> None:
        facts: dict[str, object] = {"card": piece.card, "uid": piece.uid}
        if piece.tag == "seduce":
            facts["host"] = piece.target
        else:
            room = () if piece.target is None else self.seats[host_of(piece.target)].room
            named = next((other for other in room if other.uid == piece.target), None)
            facts |= {"target": named and named.uid, "target_card": named and named.card}
            if piece.tag == "use":
                facts["host"] = host_aimed_at(piece)
        self.events.append(Event(piece.tag, player, facts))

    def _resolve(self) -> None:
        if not any(piece.tag for piece in self.seats[self.top].room):
            return
        result = resolve(self.mode, self.top, [seat.room for seat in self.seats])
        for seducer, resister, points in result.clashes:
            facts = {"card": seducer.card, "uid": seducer.uid, "host": seducer.target}
            self._tell(
                "clash", self.top, **facts, resister=resister and resister.card, points=points
            )
        for player, room in enumerate(result.rooms):
            laundry = self.seats[player].laundry
            for piece, _ in result.departures:
                if host_of(piece.uid) == player:
                    laundry += (piece.card, *piece.equipped)
            self.seats[player] = self.seats[player]._replace(room=room, laundry=laundry)
        self._depart(result.departures)
        self._carry_out(result.gifts, result.drawings)

    def _depart(self, departures: Iterable[Departure]) -> None:
        for piece, why in departures:
            host, worn = host_of(piece.uid), list(piece.equipped)
            self._tell("laundry", host, card=piece.card, uid=piece.uid, equipped=worn, why=why)
            if "afterglow" in piece.hashtags:
                self._draw(host, 1, "card", piece.card)

    def _carry_out(self, gifts: Iterable[Gift], drawings: Iterable[Drawing]) -> None:
        for giver, host, points, card in gifts:
            was = self.seats[host].meter
            self.seats[host] = seat = receive(self.seats[host], giver, points, self.turn)
            if points := seat.meter - was:
                self._tell("pleasure", giver, host=host, points=points, meter=seat.meter, card=card)
                if seat.meter == ORGASM:
                    self._tell("orgasm", host, by=credited(self.mode, seat))
        for player, count, card in drawings:
            self._draw(player, count, "card", card)

    def _draw(self, player: int, count: int, why: str, card: str | None = None) -> None:
        if count <= 0:
            return
        library, seat = self.libraries[player], self.seats[player]
        if len(library) < count and seat.laundry:
            library = self._shuffled(seat.laundry) + library
            self.seats[player] = seat._replace(laundry=())
            self._tell("reshuffle", player, count=len(seat.laundry))
        if drawn := library[-count:]:
            self.libraries[player] = library[:-count]
            self.hands[player] = tuple(sorted(self.hands[player] + drawn))
            facts = {"count": len(drawn), "why": why, "card": card}
            secret = Secret((player,), {"cards": list(reversed(drawn))})
            self.events.append(Event("draw", player, facts, (secret,)))

    def _shuffled(self, cards: Sequence[str]) -> tuple[str, ...]:
        random, self.luck = self.luck.roll()
        return tuple(random.sample(cards, len(cards)))

    def _tell(self, kind: str, player: int | None, /, **facts: object) -> None:
        self.events.append(Event(kind, player, facts))


def _piece(seat: Seat, uid: str) -> Piece:
    return next(piece for piece in seat.room if piece.uid == int(uid))


def untagged(seat: Seat) -> Seat:
    """A seat as each turn finds it: all untagged, and last turn's Buffs and Debuffs over."""
    room = tuple(
        piece._replace(tag="", target=None, extra_prowess=0, extra_endurance=0)
        if piece.tag or piece.extra_prowess or piece.extra_endurance
        else piece
        for piece in seat.room
    )
    return seat._replace(room=room, left=seat.inspiration, placed=False)
