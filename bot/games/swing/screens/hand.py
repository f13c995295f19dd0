"""A player's private panel: where things stand, a list to choose from, and one way to go on."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from bot.engine import UNDO, Move
from bot.games.swing.rules import DONE, ORGASM, REDRAW, View, catalogue, opponents
from bot.games.swing.rules.moves import FROM_HAND
from bot.games.swing.screens import choices
from bot.games.swing.screens.board import Detail, room
from bot.games.swing.screens.cards import (
    ACCENT,
    card_line,
    counted,
    piece_line,
    piece_name,
    reminders,
    some,
)
from bot.games.swing.screens.paging import Entry, Focus, page_lines, paged, turning
from bot.games.swing.screens.preview import after, forecast
from bot.panels.game_screens import Hand, Holder
from bot.panels.panel import Block, Button, Style, rows
from bot.panels.text import length, lines
from bot.wording import say

MOST_TEXT = 2800
# How long a summary of the Room may be, at each level of detail.
ROOMS_TEXT = {Detail.NAMES: 300, Detail.FIGURES: 500}
TAGGING = ("seduction", "resist")


class Screen(NamedTuple):
    """A titled list, with what goes around it. The prompt stands just over the buttons."""

    title: str
    entries: Sequence[Entry]
    buttons: Sequence[Sequence[Button]]
    above: str = ""
    below: str = ""
    prompt: str = ""


def hand(holder: Holder[View]) -> Hand:
    view, focus = holder.view, Focus.parse(holder.focus)
    screen = _screen(holder, focus)
    pages = list(paged(screen.entries))
    at = min(focus.page, len(pages) - 1)
    planning = view.asked and bool(view.plan) and focus.screen != "room"
    listing = lines(
        screen.title,
        *page_lines(pages[at], offering=planning or any(e.button for e in screen.entries)),
        say("swing_hand.page", page=at + 1, pages=len(pages)) if len(pages) > 1 else None,
    )
    standing = lines(_heading(holder), _meters(holder), screen.above)
    for small_print in (reminders(screen.above + listing), None):
        text = "\n\n".join(filter(None, (standing, lines(listing, small_print), screen.below)))
        if length(text + screen.prompt) <= MOST_TEXT:
            break
    controls: list[Block] = [screen.prompt] if screen.prompt else []
    controls += rows(entry.button for entry in pages[at] if entry.button)
    for buttons in (list(turning(holder, focus, at, len(pages))), *screen.buttons):
        controls += rows(buttons)
    return Hand(text, controls, ACCENT if view.asked else None, _extras(holder, focus))


def _screen(holder: Holder[View], focus: Focus) -> Screen:
    view = holder.view
    back = Button(say("common.back"), holder.look(""))
    moves = choices.by_card(holder.moves).get(focus.subject, ())
    if focus.screen == "pick" and len(moves) > 1:
        prompt = say(f"swing_hand.ask.{moves[0].verb}")
        picked = choices.picked(view, moves[0])
        return Screen("", choices.targets(holder, moves), [[back]], picked, prompt=prompt)
    if focus.screen == "room":
        return _browse(holder, focus.subject, back)
    if view.asked and view.phase in TAGGING:
        return _tagging(holder)
    entries = choices.held(holder) or [Entry(say("swing_hand.no_cards"))]
    planned = some(counted(move.args[0] for move in view.plan if move.verb in FROM_HAND), 5)
    below = lines(
        planned and say("swing_hand.planned", cards=planned), forecast(view, holder.names)
    )
    screen = Screen(_means(view), entries, [], _rooms(holder), below)
    if not view.asked:
        return screen
    return screen._replace(buttons=[_going_on(holder)], prompt=_next_step(holder))


def _tagging(holder: Holder[View]) -> Screen:
    view, usable = holder.view, choices.by_card(holder.moves)
    together = [move for move in holder.moves if move.verb == "all"]
    alone = [move for move in holder.moves if move.verb == "seduce"]
    idle = [
        piece_name(piece, view)
        for piece in view.seats[view.player or 0].room
        if not piece.endurance and str(piece.uid) in usable
        if catalogue()[piece.card].type == "object"
    ]
    outlook, seducing = forecast(view, holder.names), view.phase == "seduction"
    return Screen(
        title=say("swing_hand.untagged") if usable else "",
        entries=choices.untagged(holder),
        buttons=[[_all_in(holder, move) for move in together or alone], _going_on(holder)],
        above=_rooms(holder, own=False) if seducing else outlook,
        below=outlook if seducing else "",
        prompt=lines(
            say("swing_hand.idle", cards=some(idle, 2)) if idle else None, _next_step(holder)
        ),
    )


def _all_in(holder: Holder[View], move: Move) -> Button:
    """Every Seducer still untagged at one Host, and the commit, in one tap."""
    view, host = holder.view, int(move.args[-1])
    begun = any(planned.verb == "seduce" for planned in view.plan)
    label = say(
        f"swing_hand.all_in.{'rest' if begun else move.verb}",
        name=holder.names[host].label,
        was=view.seats[host].meter,
        will=after(view, move).meters[host],
    )
    return Button(label, holder.reveal(move, DONE), "primary")


def _going_on(holder: Holder[View]) -> list[Button]:
    view, done = holder.view, holder.play(DONE)
    if view.phase == "redraw":
        return [
            Button(say("swing_hand.keep"), done, "success"),
            Button(say("swing_hand.redraw"), holder.play(REDRAW)),
        ]
    if not view.plan:
        return [Button(say(f"swing_hand.pass.{view.phase}"), done)]
    key = "swing_hand.commit_tags" if view.phase in TAGGING else "swing_hand.commit"
    # Green would hurry a newcomer past cards that they can still afford.
    style: Style = "secondary" if choices.by_card(holder.moves) else "success"
    return [
        Button(say(key, count=len(view.plan)), holder.reveal(DONE), style),
        Button(say("swing_hand.undo"), holder.play(UNDO)),
    ]


def _next_step(holder: Holder[View]) -> str:
    view = holder.view
    if view.phase == "redraw":
        locations = sum(catalogue()[card].type == "location" for card in view.hand)
        return say("swing_hand.step.redraw", count=locations)
    if any(move.verb == "place" for move in holder.moves):
        return say("swing_hand.step.place")
    if not choices.by_card(holder.moves):
        return say("swing_hand.step.commit")
    verbs = {move.verb for move in holder.moves}
    if view.phase == "seduction" and "use" in verbs:
        return say("swing_hand.step.moves_first" if "seduce" in verbs else "swing_hand.step.moves")
    return say(f"swing_hand.step.{view.phase}")


def _browse(holder: Holder[View], subject: str, back: Button) -> Screen:
    """One Host's Room in full, or the player's own hand."""
    view, names = holder.view, holder.names
    tabs = {str(player): name.label for player, name in enumerate(names)}
    tabs["hand"] = say("swing_hand.your_cards")
    subject = subject if subject in tabs else "hand"
    buttons = [
        Button(label, holder.look(str(Focus("room", key))), disabled=key == subject)
        for key, label in tabs.items()
    ]
    if subject == "hand":
        return Screen(_means(view), choices.held(holder, buttons=False), [buttons, [back]])
    player = int(subject)
    seat = view.seats[player]
    title = say(
        "swing_hand.seat",
        name=names[player].text,
        left=seat.left,
        total=seat.inspiration,
        hand=view.hand_counts[player],
        library=view.library_counts[player],
        laundry=len(seat.laundry),
    )
    entries = [Entry(piece_line(piece, view)) for piece in seat.room]
    acting = Counter(card for card in seat.locations if catalogue()[card].when)
    entries += [Entry(card_line(catalogue()[card], copies)) for card, copies in acting.items()]
    laundry = some(counted(reversed(seat.laundry)), 8)
    below = laundry and say("swing_hand.laundry", cards=laundry)
    return Screen(
        title, entries or [Entry(say("swing_table.empty_room"))], [buttons, [back]], below=below
    )


def _heading(holder: Holder[View]) -> str:
    view = holder.view
    if view.outcome:
        return say("swing_hand.heading.over")
    top = holder.names[view.top].text
    if view.asked:
        heading = say(f"swing_hand.heading.{view.phase}", top=top)
    elif view.phase == "redraw":
        heading = say("swing_hand.heading.kept")
    elif view.player == (view.top + 1) % len(view.seats):
        heading = say("swing_hand.heading.next", top=top)
    else:
        heading = say(
            "swing_hand.heading.answering"
            if view.player == view.top
            else "swing_hand.heading.wait",
            top=top,
        )
    aim = say(f"swing_hand.aim.{view.rules.mode}", full=ORGASM) if holder.first_hand else None
    return lines(heading, aim)


def _meters(holder: Holder[View]) -> str | None:
    view = holder.view
    if view.phase == "redraw":
        return None
    rivals = opponents(view.rules.mode, view.player or 0, len(view.seats))
    meters = []
    for player, seat in enumerate(view.seats):
        side = "own" if player == view.player else "rival" if player in rivals else "partner"
        name = holder.names[player].text
        meters.append(say(f"swing_hand.reading.{side}", name=name, meter=seat.meter))
    return say("swing_hand.meters", meters=" · ".join(meters), full=ORGASM)


def _means(view: View) -> str:
    seat = view.seats[view.player or 0]
    if view.phase == "redraw":
        return say("swing_hand.key")
    return say("swing_hand.means", left=seat.left, total=seat.inspiration)


def _rooms(holder: Holder[View], own: bool = True) -> str:
    """As much of the Room as fits in a few lines. The "Room" button has the rest."""
    view, me = holder.view, holder.view.player or 0
    players = (*opponents(view.rules.mode, me, len(view.seats)), *[me] * own)
    for detail, most in ROOMS_TEXT.items():
        text = lines(
            *(
                say(
                    "swing_hand.room.own" if player == me else "swing_hand.room.rival",
                    name=holder.names[player].text,
                    cards=room(view, player, detail),
                )
                for player in players
                if view.seats[player].room
            )
        )
        if len(text) <= most:
            return text
    return ""


def _extras(holder: Holder[View], focus: Focus) -> list[Button]:
    view = holder.view
    if view.outcome or view.phase == "redraw":
        return []
    quiet = say("swing_hand.quiet.on" if holder.quiet else "swing_hand.quiet.off")
    toggle = Button(quiet, holder.toggle_quiet(), emoji="🔕" if holder.quiet else "🔔")
    # Offered while waiting, and at the very question that it would skip.
    extras = [toggle] if not view.asked or view.phase == "answer" else []
    if focus.screen == "room":
        return extras
    rival = view.top if view.top != view.player else (view.top + 1) % len(view.seats)
    look = holder.look(str(Focus("room", str(rival))))
    return [Button(say("swing_hand.browse"), look, emoji="🔍"), *extras]
