"""Everything that happens between two decisions, and the events that tell of it."""

from collections.abc import Iterable, Sequence

from bot.engine import Event, Move, Secret, Step
from bot.games.swing.rules.events import (
    Cards,
    Clashed,
    Drew,
    Equipped,
    Introduced,
    Kept,
    Laundered,
    Orgasm,
    Over,
    PhaseBegan,
    Placed,
    Pleased,
    Redrew,
    Reshuffled,
    Resisted,
    Seduced,
    Triggered,
    TurnBegan,
    Used,
)
from bot.games.swing.rules.meters import credited, given, receive, verdict
from bot.games.swing.rules.moves import FROM_HAND
from bot.games.swing.rules.opening import extra_cards
from bot.games.swing.rules.planning import extend_and_fire, options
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
    Firing,
    Gift,
    Phase,
    Piece,
    Plan,
    Seat,
    State,
    going_left,
    host_of,
)
from bot.games.swing.rules.triggers import Reactions, recovered, triggered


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
            secret = Secret((player,), Cards(hand))
            self.events.append(Redrew(player, secrets=(secret,)))
        else:
            self.events.append(Kept(player))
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
            order = going_left(self.top, len(self.seats))
            for player, count in zip(
                order, extra_cards(self.before.rules, len(order)), strict=True
            ):
                self._draw(player, count, "opening")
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
        self.events.append(PhaseBegan(self.top, phase))

    def _top_phase(self) -> None:
        self.turn += 1
        self.events.append(TurnBegan(self.top, self.turn))
        self.seats = [untagged(seat) for seat in self.seats]
        count = REFILL_HAND - len(self.hands[self.top]) if self.before.rules.refill else 1
        self._draw(self.top, count, "turn")
        reactions = Reactions(self.top, self.seats[self.top])
        reactions.to_turn()
        self.seats[self.top] = reactions.seat
        self.hands[self.top] = recovered(self.hands[self.top], reactions.firings)
        self._fire(reactions.firings)
        self._enter("foreplay")

    def _switch(self) -> None:
        self.outcome = verdict(self.mode, self.seats, self.turn)
        if self.outcome:
            self.phase = "over"
            winners, reason, _ = self.outcome
            self.events.append(Over(None, winners, reason, tuple(given(self.seats))))
        else:
            self.top = (self.top + 1) % len(self.seats)
            self._top_phase()

    def _commit(self, player: int, moves: Sequence[Move]) -> None:
        for move in moves:
            was = self.seats[player]
            plan, firings = extend_and_fire(self._blank(player), player, move)
            _, self.seats[player], self.hands[player] = plan
            if move.verb in FROM_HAND:
                self._arrive(player, move, was)
                self._fire(firings)
                continue
            for old, piece in zip(was.room, self.seats[player].room, strict=True):
                if piece.tag != old.tag:
                    self.events.append(self._tagged(player, piece))

    def _arrive(self, player: int, move: Move, was: Seat) -> None:
        card = move.args[0]
        if move.verb == "place":
            self.events.append(Placed(player, card))
        elif move.verb == "equip":
            guest = _piece(was, move.args[1])
            self.events.append(Equipped(player, card, guest.uid, guest.card))
        else:
            if move.verb == "replace":
                self._depart([Departure(_piece(was, move.args[1]), "space")])
            self.events.append(Introduced(player, card, self.seats[player].room[-1].uid))

    def _fire(self, firings: Sequence[Firing]) -> None:
        if firings:
            self.events += (Triggered(*fired) for fired in triggered(firings))
            self._carry_out(*beyond_the_room(self.mode, len(self.seats), firings))

    def _tagged(self, player: int, piece: Piece) -> Event:
        card, uid, target = piece.card, piece.uid, piece.target
        if target is not None and piece.tag == "seduce":
            return Seduced(player, card, uid, target)
        room = () if target is None else self.seats[host_of(target)].room
        named = next((other for other in room if other.uid == target), None)
        if named is None:
            return Used(player, card, uid, None, None, host_aimed_at(piece))
        if piece.tag == "resist":
            return Resisted(player, card, uid, named.uid, named.card)
        return Used(player, card, uid, named.uid, named.card, host_aimed_at(piece))

    def _resolve(self) -> None:
        if not any(piece.tag for piece in self.seats[self.top].room):
            return
        result = resolve(self.mode, self.top, [seat.room for seat in self.seats])
        left = {piece.uid: piece.endurance for room in result.rooms for piece in room}

        def lost(piece: Piece | None) -> int:
            return piece.endurance - left.get(piece.uid, piece.endurance) if piece else 0

        for seducer, resister, points in result.clashes:
            worn = lost(seducer), lost(resister)
            met = resister.card if resister else None
            self.events.append(
                Clashed(self.top, seducer.card, seducer.uid, seducer.target, met, points, worn)
            )
        for player, room in enumerate(result.rooms):
            laundry = self.seats[player].laundry
            for piece, _ in result.departures:
                if host_of(piece.uid) == player:
                    laundry += (piece.card, *piece.equipped)
            self.seats[player] = self.seats[player]._replace(room=room, laundry=laundry)
        self._depart(result.departures)
        self.events += (Triggered(*fired) for fired in result.triggers)
        self._carry_out(result.gifts, result.drawings)

    def _depart(self, departures: Iterable[Departure]) -> None:
        for piece, why in departures:
            host = host_of(piece.uid)
            self.events.append(Laundered(host, piece.card, piece.uid, piece.equipped, why))
            if "afterglow" in piece.hashtags:
                self._draw(host, 1, "card", piece.card)

    def _carry_out(self, gifts: Iterable[Gift], drawings: Iterable[Drawing]) -> None:
        for giver, host, points, card in gifts:
            was = self.seats[host].meter
            self.seats[host] = seat = receive(self.seats[host], giver, points, self.turn)
            if points := seat.meter - was:
                self.events.append(Pleased(giver, host, points, seat.meter, card))
                if seat.meter == ORGASM:
                    self.events.append(Orgasm(host, credited(self.mode, seat)))
        for player, count, card in drawings:
            self._draw(player, count, "card", card)

    def _draw(self, player: int, count: int, why: str, card: str | None = None) -> None:
        if count <= 0:
            return
        library, seat = self.libraries[player], self.seats[player]
        if len(library) < count and seat.laundry:
            library = self._shuffled(seat.laundry) + library
            self.seats[player] = seat._replace(laundry=())
            self.events.append(Reshuffled(player, len(seat.laundry)))
        if drawn := library[-count:]:
            self.libraries[player] = library[:-count]
            self.hands[player] = tuple(sorted(self.hands[player] + drawn))
            secret = Secret((player,), Cards(drawn[::-1]))
            self.events.append(Drew(player, len(drawn), why, card, secrets=(secret,)))

    def _shuffled(self, cards: Sequence[str]) -> tuple[str, ...]:
        random, self.luck = self.luck.roll()
        return tuple(random.sample(cards, len(cards)))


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
