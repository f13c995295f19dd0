"""Legal moves as things to tap: first a card and then, if there is a choice, its target."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from bot.engine import UNDO, Move
from bot.games.swing.rules import (
    DONE,
    REDRAW,
    Card,
    Piece,
    View,
    catalogue,
    host_of,
    numbers,
    rules_text,
)
from bot.games.swing.rules.moves import FROM_HAND
from bot.games.swing.screens.cards import (
    ICONS,
    card_line,
    name_of,
    piece_label,
    piece_line,
    piece_name,
    piece_text,
)
from bot.games.swing.screens.layout import Entry
from bot.games.swing.screens.paging import Focus
from bot.games.swing.screens.preview import difference, who, whose
from bot.panels.game_screens import Holder, Name, Names
from bot.panels.panel import Button
from bot.wording import say


def by_card(moves: Sequence[Move]) -> dict[str, list[Move]]:
    """The moves of each card in the hand, by id, or of each piece, by uid."""
    groups = defaultdict(list)
    for move in moves:
        if move.args and move.verb != "all":
            groups[move.args[0]].append(move)
    return dict(groups)


def playable(holder: Holder[View]) -> list[Entry]:
    """The cards in the hand that can be played: Locations, and then the dearest first."""
    copies, groups, entries = Counter(holder.view.hand), by_card(holder.moves), []
    cards = [card for card in catalogue().values() if card.id in groups]
    for card in sorted(cards, key=lambda card: (bool(card.cost), -card.cost)):
        body = numbers(card.prowess, card.endurance) if card.seduces else ""
        key = "seducer" if body else "priced" if card.cost else "location"
        label = say(f"swing_hand.card.{key}", name=card.name, numbers=body, cost=card.cost)
        button = _button(holder, label, ICONS[card.type], groups[card.id])
        entries.append(
            Entry(
                button if card.cost else button._replace(style="primary"),
                card_line(card, copies[card.id], bold=True),
                plain=card.basic or (card.seduces and not _does_more(card)),
                about=rules_text(card),
            )
        )
    return entries


def untagged(holder: Holder[View], seducers: bool = False) -> list[Entry]:
    """The pieces that can be tagged to Seduce, or else those that can be tagged otherwise."""
    view, entries = holder.view, []
    for uid, moves in by_card(holder.moves).items():
        if (moves[0].verb == "seduce") != seducers:
            continue
        piece = _piece(view, uid)
        card = catalogue()[piece.card]
        button = _button(holder, piece_label(piece, view), ICONS[card.type], moves)
        entry = Entry(button, piece_line(piece, view), bool(piece.endurance), piece_text(piece))
        sure = len(moves) == 1 and not seducers
        entries.append(_with_result(entry, holder, moves[0]) if sure else entry)
    return entries


def picked(view: View, move: Move) -> str:
    """The card whose target is being chosen."""
    if move.verb in FROM_HAND:
        return card_line(catalogue()[move.args[0]], bold=True)
    return piece_line(_piece(view, move.args[0]), view)


def targets(holder: Holder[View], moves: Sequence[Move]) -> list[Entry]:
    view, names, entries = holder.view, holder.names, []
    # Seducers as the preview shows them, with their Buffs and Debuffs.
    buffed = {c.seducer.uid: c.seducer for c in view.preview.clashes} if view.preview else {}
    for move in moves:
        target = int(move.args[1])
        host = host_of(target)
        if piece := buffed.get(target) or view.piece(target):
            label, line = piece_label(piece, view), piece_line(piece, view)
            if host != view.player and len(view.seats) > 2 and view.phase == "seduction":
                label = say("swing_hand.theirs", name=names[host].label, what=label)
                line = f"{names[host].text} · {line}"
        else:
            label, line = names[host].label, names[host].text
        about = piece_text(piece) if piece else ""
        entry = Entry(Button(label, holder.play(move)), line, not about, about)
        entries.append(entry if move.verb in FROM_HAND else _with_result(entry, holder, move))
    return entries


def describe(move: Move, view: View, names: Names) -> str:
    if move == DONE:
        stage = "keep" if view.phase == "redraw" else "commit" if view.plan else "pass"
        return say(f"swing_hand.describe.{stage}")
    if move in (REDRAW, UNDO):
        return say(f"swing_hand.describe.{move.verb}")
    first, *rest = move.args
    if move.verb == "all":
        return say("swing_hand.describe.all", target=names[int(first)].text)
    card = name_of(first) if move.verb in FROM_HAND else piece_name(_piece(view, first), view)
    if not rest:
        return say(f"swing_hand.describe.{move.verb}", card=card)
    host = host_of(int(rest[0]))
    piece = view.piece(int(rest[0]))
    target = whose(view, names, host, piece_name(piece, view)) if piece else who(view, names, host)
    verb = "use_on" if move.verb == "use" else move.verb
    return say(f"swing_hand.describe.{verb}", card=card, target=target)


def _piece(view: View, uid: str) -> Piece:
    return next(piece for seat in view.seats for piece in seat.room if piece.uid == int(uid))


def _button(holder: Holder[View], label: str, icon: str, moves: Sequence[Move]) -> Button:
    if len(moves) == 1:
        return Button(label, holder.play(moves[0]), emoji=icon)
    return Button(f"{label}…", holder.look(str(Focus("pick", moves[0].args[0]))), emoji=icon)


def _does_more(card: Card) -> bool:
    return bool(card.hashtags or card.arrives or card.when)


def _with_result(entry: Entry, holder: Holder[View], move: Move) -> Entry:
    if not (result := difference(holder.view, holder.names, move)):
        return entry
    line = say("swing_hand.with_result", line=entry.line, result=result)
    # A menu shows no markdown, so it takes the names as they are.
    bare = difference(holder.view, [Name(n.label, n.label) for n in holder.names], move)
    return entry._replace(line=line, plain=False, about=bare.replace("**", ""))
