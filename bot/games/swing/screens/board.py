"""The public table: each Host's meter, Inspiration and Room."""

from collections.abc import Sequence
from enum import IntEnum

from bot.games.swing.art import room_picture
from bot.games.swing.rules import ORGASM, Piece, View, catalogue, teams
from bot.games.swing.rules.meters import credited, given
from bot.games.swing.rules.state import ROUND_LIMIT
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
    meters = " · ".join(f"{names[at].text} **{seat.meter}**" for at, seat in enumerate(view.seats))
    short = lines(_heading(view, names), say("swing_hand.meters", meters=meters, full=ORGASM))
    return Board(text, ACCENT, room_picture(view, [name.label for name in names]), short)


def room(view: View, player: int, detail: Detail) -> str:
    """One Host's cards on one line."""
    pieces = view.seats[player].room
    groups = []
    for kind, icon in ICONS.items():
        if mine := [piece for piece in pieces if catalogue()[piece.card].type == kind]:
            groups.append(f"{icon} {_pieces(view, mine, kind, detail)}")
    return " · ".join(groups) or say("swing_table.empty_room")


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
    if mode == "couples":
        return say("swing_table.ending.couples")
    deeds = [
        say(
            "swing_table.ending.own" if by == host else "swing_table.ending.credit",
            host=names[host].text,
            by=names[by].text,
        )
        for host in full
        for by in [credited(mode, view.seats[host])]
    ]
    why = say("swing_table.ending.most") if mode in ("triad", "orgy") else None
    return lines(say("swing_table.ending.orgasm", credits=some(deeds, 3)), why)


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
    if view.outcome:
        return lines(facts, say("swing_table.given", count=given(view.seats)[player]))
    means = say(
        "swing_table.means", left=seat.left, total=seat.inspiration, hand=view.hand_counts[player]
    )
    return lines(facts, means, room(view, player, detail) if seat.room else None)
