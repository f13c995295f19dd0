"""The public table: each Host's meter, Inspiration and Room."""

from collections.abc import Sequence
from enum import IntEnum

from bot.games.swing.art import room_picture
from bot.games.swing.rules import ORGASM, Piece, View, catalogue, teams
from bot.games.swing.rules.meters import credited, given
from bot.games.swing.rules.state import CROWDS, ROUND_LIMIT
from bot.games.swing.screens.cards import ACCENT, ICONS, counted, figures, piece_label, some
from bot.panels.game_screens import Board, Names
from bot.panels.text import lines
from bot.wording import listed, say

# Less than a table allows: a phone shows about this much on one screen, picture aside.
COMFORTABLE = 900
BAR = 8
LAST_ROUNDS = 5


class Detail(IntEnum):
    HASHTAGS = 0
    NAMES = 1
    FIGURES = 2


def board(view: View, names: Names) -> Board:
    for detail in Detail:
        hosts = (_host(view, names, player, detail) for player in range(len(view.seats)))
        text = lines(_heading(view, names), _partners(view, names), *hosts)
        if len(text) <= COMFORTABLE:
            break
    short = lines(_heading(view, names), _meters(view, names))
    return Board(text, ACCENT, room_picture(view, [name.label for name in names]), short)


def room(view: View, player: int, detail: Detail) -> str:
    """One Host's cards on one line."""
    pieces = view.seats[player].room
    groups = []
    for kind, icon in ICONS.items():
        if mine := [piece for piece in pieces if catalogue()[piece.card].type == kind]:
            groups.append(f"{icon} {_pieces(view, mine, kind, detail)}")
    return " · ".join(groups) or say("swing_table.empty_room")


def leader(view: View, player: int) -> int | None:
    """In a Triad or an Orgy, who would take the credit for this Host's meter as it stands."""
    seat = view.seats[player]
    return credited(view.rules.mode, seat) if seat.received and view.rules.mode in CROWDS else None


def open_hands(views: Sequence[View], names: Names) -> str:
    for most in range(12, 1, -1):
        text = lines(
            *(
                say(
                    "swing_table.open_hand",
                    name=name.text,
                    cards=some(counted(view.hand), most) or say("swing_table.no_cards"),
                )
                for name, view in zip(names, views, strict=True)
            )
        )
        if len(text) <= 1200:
            break
    return text


def _pieces(view: View, pieces: Sequence[Piece], kind: str, detail: Detail) -> str:
    if detail < Detail.FIGURES:
        return ", ".join(piece_label(piece, view, detail == Detail.HASHTAGS) for piece in pieces)
    if kind == "guest":
        return ", ".join(map(figures, pieces))
    return say(f"swing_deck.share.{kind}", count=len(pieces))


def _meters(view: View, names: Names) -> str:
    meters = []
    for player, seat in enumerate(view.seats):
        meter = say("swing_hand.reading.rival", name=names[player].text, meter=seat.meter)
        if (ahead := leader(view, player)) is not None:
            meter = say("swing_hand.led", meter=meter, name=names[ahead].text)
        meters.append(meter)
    key = "swing_hand.meters_led" if view.rules.mode in CROWDS else "swing_hand.meters"
    return say(key, meters=" · ".join(meters), full=ORGASM)


def _heading(view: View, names: Names) -> str:
    if view.outcome:
        return _ending(view, names, view.outcome.reason)
    heading = say(f"swing_table.phase.{view.phase}", top=names[view.top].text, turn=view.turn)
    rounds_left = ROUND_LIMIT - (view.turn - 1) // len(view.seats)
    if rounds_left > LAST_ROUNDS:
        return heading
    return lines(heading, say("swing_table.last_rounds", count=rounds_left))


def _ending(view: View, names: Names, reason: str) -> str:
    if reason != "orgasm":
        return say(f"swing_table.ending.{reason}", rounds=ROUND_LIMIT)
    mode, full = view.rules.mode, [p for p, seat in enumerate(view.seats) if seat.meter == ORGASM]
    said = mode in CROWDS or not _as_released(view)
    rule = say(f"swing_table.ending.rule.{mode}", full=ORGASM) if said else None
    if mode == "couples":
        return lines(say("swing_table.ending.couples"), rule)
    deeds = [_credit(view, names, host) for host in full]
    return lines(say("swing_table.ending.orgasm", credits=some(deeds, 3)), rule)


def _credit(view: View, names: Names, host: int) -> str:
    seat = view.seats[host]
    by = credited(view.rules.mode, seat)
    if by != host:
        key = "credit"
    elif len(seat.received) == 1:
        key = "own"
    else:
        key = "own_most" if view.rules.mode in CROWDS else "own_last"
    return say(f"swing_table.ending.{key}", host=names[host].text, by=names[by].text)


def _as_released(view: View) -> bool:
    """Replays of the first card set read as they always did."""
    return view.rules.card_set == 1


def _partners(view: View, names: Names) -> str | None:
    pairs = [listed(names[player].text for player in pair) for pair in teams(view.rules.mode)]
    return say("swing_table.partners", ours=pairs[0], theirs=pairs[1]) if pairs else None


def _host(view: View, names: Names, player: int, detail: Detail) -> str:
    seat = view.seats[player]
    filled = seat.meter * BAR // ORGASM
    facts = say(
        "swing_table.host",
        mark="▶️ " * (player == view.top and not view.outcome),
        name=names[player].text,
        bar="▰" * filled + "▱" * (BAR - filled),
        meter=seat.meter,
        full=ORGASM,
    )
    if (ahead := leader(view, player)) is not None and not _as_released(view):
        points = dict(seat.received)[ahead]
        facts = lines(facts, say("swing_table.leader", name=names[ahead].text, points=points))
    if view.outcome:
        return lines(facts, say("swing_table.given", count=given(view.seats)[player]))
    means = say(
        "swing_table.means", left=seat.left, total=seat.inspiration, hand=view.hand_counts[player]
    )
    return lines(facts, means, room(view, player, detail) if seat.room else None)
