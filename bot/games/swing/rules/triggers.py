"""Arrivals and triggers. They hold no choice and read only their own Host's cards."""

from collections.abc import Iterable, Sequence

from bot.games.swing.rules.cards import (
    Card,
    Count,
    Draw,
    Effect,
    Grow,
    Moment,
    Pleasure,
    Recover,
    TableEdit,
    catalogue,
)
from bot.games.swing.rules.state import Firing, Piece, Seat


def sets_off(card: Card, moment: Moment, other: Card, hashtags: Sequence[str] = ()) -> bool:
    """Whether `card` triggers when `other` does that. `hashtags` are those that it has gained."""
    when = card.when
    return bool(when and when.on == moment and (when.of in other.kinds or when.of in hashtags))


def count(seat: Seat, per: Count | None) -> int:
    """How many times over an effect applies."""
    if per is None:
        return 1
    cards = catalogue()
    if per.among == "laundry":
        found = sum(per.of in cards[card].kinds for card in seat.laundry)
    elif per.of == "location":
        found = len(seat.locations)
    else:
        found = sum(per.of in cards[p.card].kinds or per.of in p.hashtags for p in seat.room)
        found += sum(per.of == "object" for piece in seat.room for _ in piece.equipped)
    return min(per.most, found // per.every)


class Reactions:
    """One Host's seat as effects change it, and all that fired."""

    def __init__(self, player: int, seat: Seat) -> None:
        self.player, self.seat = player, seat
        self.firings: list[Firing] = []

    def to_arrival(self, card: Card, uid: int | None, before: Seat) -> None:
        """Its own effects come first. It neither counts itself nor sets itself off."""
        for effect in card.arrives:
            self._apply(card, uid, effect, count(before, getattr(effect, "per", None)))
        for source, own in _sources(before):
            if sets_off(source, "arrival", card):
                self._fire(source, own)

    def to_departure(self, gone: Piece) -> None:
        for source, uid in _sources(self.seat):
            if sets_off(source, "laundry", catalogue()[gone.card], gone.hashtags):
                self._fire(source, uid)

    def to_turn(self) -> None:
        for source, uid in _sources(self.seat):
            if source.when and source.when.on == "turn":
                self._fire(source, uid)

    def _fire(self, source: Card, uid: int | None) -> None:
        for effect in source.when.effects if source.when else ():
            self._apply(source, uid, effect, count(self.seat, getattr(effect, "per", None)))

    def _apply(self, source: Card, uid: int | None, effect: Effect, times: int) -> None:
        if not times:
            return
        fired = Firing(self.player, source.id, effect.do)
        match effect:
            case Grow():
                self._grow(fired, uid, effect, times)
            case Recover():
                self._recover(fired, effect)
            case Pleasure():
                self.firings.append(fired._replace(amount=effect.points * times, who=effect.who))
            case Draw():
                self.firings.append(fired._replace(amount=effect.cards, who=effect.who))

    def _grow(self, fired: Firing, uid: int | None, effect: Grow, times: int) -> None:
        cards, room = catalogue(), list(self.seat.room)
        prowess, endurance = effect.prowess * times, effect.endurance * times
        for at, piece in reversed(list(enumerate(room))):
            if piece.uid == uid if effect.who == "this" else cards[piece.card].type == "guest":
                room[at] = piece._replace(
                    prowess=piece.prowess + prowess, endurance=piece.endurance + endurance
                )
                self.seat = self.seat._replace(room=tuple(room))
                self.firings.append(
                    fired._replace(target=piece.card, prowess=prowess, endurance=endurance)
                )
                return

    def _recover(self, fired: Firing, effect: Recover) -> None:
        laundry = self.seat.laundry
        for at in reversed(range(len(laundry))):
            if effect.of in catalogue()[laundry[at]].kinds:
                self.seat = self.seat._replace(laundry=laundry[:at] + laundry[at + 1 :])
                self.firings.append(fired._replace(target=laundry[at]))
                return


def _sources(seat: Seat) -> list[tuple[Card, int | None]]:
    """The cards that have triggers, Locations first, each with its uid if it has one."""
    cards = catalogue()
    return [(cards[card], None) for card in seat.locations if cards[card].when] + [
        (cards[piece.card], piece.uid) for piece in seat.room if cards[piece.card].when
    ]


def recovered(hand: tuple[str, ...], firings: Iterable[Firing]) -> tuple[str, ...]:
    """The hand, with the cards that came back from the Laundry."""
    found = [fired.target for fired in firings if fired.do == "recover"]
    return tuple(sorted((*hand, *found))) if found else hand


def triggered(firings: Iterable[Firing]) -> tuple[Firing, ...]:
    """Those worth telling of. An arrival's draw or Pleasure speaks for itself."""
    return tuple(fired for fired in firings if fired.target or catalogue()[fired.card].when)


def buffs(player: int, room: Sequence[Piece]) -> list[tuple[int, Firing]]:
    """What one Host's triggers give their Seducers and resisters, by uid."""
    cards = catalogue()
    return [
        (piece.uid, Firing(player, source.card, "buff", piece.card, buff.prowess, buff.endurance))
        for source in room
        if (when := cards[source.card].when) and when.on in ("seduce", "resist")
        for piece in room
        if piece.tag == when.on
        and piece is not source
        and sets_off(cards[source.card], when.on, cards[piece.card], piece.hashtags)
        for buff in when.effects
        if isinstance(buff, TableEdit)
    ]
