"""What a plan would do, worked out by the same code that resolves a real Seduction."""

from functools import partial

from bot.engine import Move
from bot.games.swing.rules import ORGASM, Clash, Piece, Preview, View, catalogue, host_of
from bot.games.swing.rules.planning import tagged
from bot.games.swing.rules.seduction import resolve
from bot.games.swing.screens.cards import piece_label, piece_name, some
from bot.games.swing.screens.layout import small
from bot.games.swing.screens.triggers import set_off
from bot.panels.game_screens import Names
from bot.panels.text import lines
from bot.wording import say

MOST_LINES = 6


def who(view: View, names: Names, player: int) -> str:
    return say("swing_hand.you") if player == view.player else names[player].text


def whose(view: View, names: Names, player: int, what: str) -> str:
    if player == view.player:
        return say("swing_hand.yours", what=what)
    return say("swing_hand.theirs", name=names[player].text, what=what)


def after(view: View, move: Move) -> Preview:
    """The preview with one more tag."""
    rooms = [
        tagged(seat.room, move) if player == view.player else seat.room
        for player, seat in enumerate(view.seats)
    ]
    result = resolve(view.rules.mode, view.top, rooms)
    meters = [seat.meter for seat in view.seats]
    for gift in result.gifts:
        meters[gift.receiver] = min(ORGASM, meters[gift.receiver] + gift.points)
    leaving = tuple(departure.piece for departure in result.departures)
    return Preview(
        tuple(meters), tuple(result.gifts), tuple(result.clashes), leaving, tuple(result.triggers)
    )


def difference(view: View, names: Names, move: Move) -> str:
    """What one more tag would change, in a few words."""
    now, then = view.preview or Preview(tuple(s.meter for s in view.seats)), after(view, move)
    gone = {piece.uid for piece in now.leaving}
    changes = [
        _meter(view, names, player, will, planned)
        for player, (planned, will) in enumerate(zip(now.meters, then.meters, strict=True))
        if planned != will
    ]
    if leaving := [p for p in then.leaving if p.endurance and p.uid not in gone]:
        cards = some((piece_name(piece, view) for piece in leaving), 2)
        changes.append(say("swing_hand.leaves", cards=cards, count=len(leaving)))
    return ", ".join(changes)


def forecast(view: View, names: Names, brief: bool = False) -> str:
    """The tags that concern this player, and what they would come to."""
    if not (preview := view.preview):
        return ""
    mine = view.player == view.top
    clashes = [c for c in preview.clashes if mine or c.seducer.target == view.player]
    used = [
        _use(view, names, piece)
        for player in dict.fromkeys((view.top, view.player))
        if player is not None
        for piece in view.seats[player].room
        if piece.tag == "use"
    ]
    meters = [
        _meter(view, names, player, will)
        for player, (seat, will) in enumerate(zip(view.seats, preview.meters, strict=True))
        if seat.meter != will or (player == view.player and view.phase == "resist")
    ]
    leaving = some(piece_name(piece, view) for piece in preview.leaving if piece.endurance)
    mood = "unresisted" if view.phase == "seduction" else "planned"
    result = say(f"swing_hand.result.{mood}", meters=", ".join(meters)) if meters else None
    if brief:
        # The Top chose the Seducers. A Bottom has to be shown those that still get through.
        coming = [] if mine else [piece_label(c.seducer, view) for c in clashes if not c.resister]
        return lines(
            say("swing_hand.unresisted", cards=some(coming, MOST_LINES)) if coming else None,
            result and small(result),
            leaving and small(say("swing_hand.leaving", cards=leaving)),
        )
    return lines(
        *_clashes(view, names, clashes),
        say("swing_hand.used", cards=some(used, 3)) if used else None,
        set_off("swing_triggers.planned", preview.triggers, partial(whose, view, names)),
        result,
        leaving and say("swing_hand.leaving", cards=leaving),
    )


def _meter(view: View, names: Names, player: int, will: int, planned: int | None = None) -> str:
    """From where it really is. `planned` is where it would go without one more tag."""
    owner = "swing_hand.your_meter" if player == view.player else "swing_hand.their_meter"
    was, meter = view.seats[player].meter, say(owner, name=names[player].text)
    key = "stays" if will == was else "climax" if will == ORGASM else "rises"
    change = say(f"swing_hand.change.{key}", meter=meter, was=was, will=will)
    if planned in (None, was):
        return change
    return say("swing_hand.instead", change=change, planned=planned)


def _clashes(view: View, names: Names, clashes: list[Clash]) -> list[str]:
    shown = clashes if len(clashes) <= MOST_LINES else clashes[: MOST_LINES - 1]
    told = [
        say(
            "swing_hand.clash.resisted" if resister else "swing_hand.clash.open",
            seducer=piece_label(seducer, view, hashtags=len(clashes) <= 3),
            host=who(view, names, seducer.target or 0),
            resister=resister and piece_label(resister, view),
            points=points,
        )
        for seducer, resister, points in shown
    ]
    if rest := [clash.points for clash in clashes[len(shown) :]]:
        told.append(say("swing_hand.clash.rest", count=len(rest), points=sum(rest)))
    return told


def _use(view: View, names: Names, piece: Piece) -> str:
    name = piece_name(piece, view)
    if piece.target is None:
        return name
    target = None if catalogue()[piece.card].aim == "host" else view.piece(piece.target)
    if not target and host_of(piece.target) == view.player:
        return say("swing_hand.on_you", card=name)
    on = piece_name(target, view) if target else names[host_of(piece.target)].text
    return say("swing_hand.on", card=name, target=on)
