"""A player's private panel: where things stand, a list to choose from, and one way to go on."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from bot.engine import UNDO, Move
from bot.games.swing import DONE, ORGASM, REDRAW, View, catalogue, opponents
from bot.ui.face import Hand, Holder
from bot.ui.panel import Block, Button, row, rows
from bot.ui.swing import choices
from bot.ui.swing.board import Detail, room
from bot.ui.swing.cards import ACCENT, counted, piece_line, piece_name, reminders, some
from bot.ui.swing.choices import Entry
from bot.ui.swing.preview import after, forecast
from bot.ui.text import lines
from bot.wording import say

MOST_TEXT = 2800
PAGE_ENTRIES, PAGE_TEXT = 10, 1000
ROOMS_TEXT = 500
TAGGING = ("seduction", "resist")


class Focus(NamedTuple):
    """Written `pick lumberjack 0`: a screen, what it is about, and a page of its list."""

    screen: str = "main"
    subject: str = "-"
    page: int = 0

    @classmethod
    def parse(cls, text: str) -> "Focus":
        match text.split(" "):
            case [screen, subject, page] if page.isdecimal():
                return cls(screen, subject, int(page))
        return cls()

    def __str__(self) -> str:
        return f"{self.screen} {self.subject} {self.page}"


class Screen(NamedTuple):
    above: str
    entries: Sequence[Entry]
    buttons: Sequence[Sequence[Button]]
    below: str = ""


def hand(holder: Holder[View]) -> Hand:
    view, focus = holder.view, Focus.parse(holder.focus)
    screen = _screen(holder, focus)
    pages = list(_pages(screen.entries))
    at = min(focus.page, len(pages) - 1)
    listing = lines(
        screen.above,
        *_listed(pages[at], offering=any(entry.button for entry in screen.entries)),
        say("swing_hand.page", page=at + 1, pages=len(pages)) if len(pages) > 1 else None,
        screen.below,
    )
    text = lines(_heading(holder), _meters(holder), listing)
    if len(explained := lines(text, reminders(listing))) <= MOST_TEXT:
        text = explained
    controls: list[Block] = [*rows(entry.button for entry in pages[at] if entry.button)]
    if turning := row(*_turning(holder, focus, at, len(pages))):
        controls.append(turning)
    for buttons in screen.buttons:
        controls += rows(buttons)
    return Hand(text, controls, ACCENT if view.asked else None, _extras(holder, focus))


def _screen(holder: Holder[View], focus: Focus) -> Screen:
    view = holder.view
    back = Button(say("common.back"), holder.look(""))
    moves = choices.by_card(holder.moves).get(focus.subject, ())
    if focus.screen == "pick" and len(moves) > 1:
        return Screen(choices.question(view, moves[0]), choices.targets(holder, moves), [[back]])
    if focus.screen == "room":
        return _browse(holder, focus.subject, back)
    if view.asked and view.phase in TAGGING:
        return _tagging(holder)
    entries = choices.held(holder)
    above = lines(_rooms(holder), _means(view), None if entries else say("swing_hand.no_cards"))
    if not view.asked:
        return Screen(above, entries, [], forecast(view, holder.names))
    planned = some(counted(move.args[0] for move in view.plan), 5)
    below = lines(
        planned and say("swing_hand.planned", cards=planned),
        forecast(view, holder.names),
        _next_step(holder),
    )
    return Screen(above, entries, [_going_on(holder)], below)


def _tagging(holder: Holder[View]) -> Screen:
    view, all_in = holder.view, []
    seductions = [move for move in holder.moves if move.verb == "all"]
    for move in seductions or [move for move in holder.moves if move.verb == "seduce"]:
        all_in.append(_all_in(holder, move))
    idle = [
        piece_name(piece, view)
        for piece in view.seats[view.player or 0].room
        if not piece.endurance and str(piece.uid) in choices.by_card(holder.moves)
        if catalogue()[piece.card].type == "object"
    ]
    below = lines(
        forecast(view, holder.names) if view.phase == "seduction" else None,
        say("swing_hand.idle", cards=some(idle, 2)) if idle else None,
        _next_step(holder),
    )
    entries = choices.untagged(holder)
    above = lines(
        _rooms(holder, own=False) if view.phase == "seduction" else forecast(view, holder.names),
    )
    going_on = _going_on(holder)
    return Screen(above, entries, [all_in, going_on], below)


def _all_in(holder: Holder[View], move: Move) -> Button:
    """Every Seducer still untagged at one Host, and the commit, in one tap."""
    view, host = holder.view, int(move.args[-1])
    label = say(
        "swing_hand.all_in.rest" if _seducing(view) else "swing_hand.all_in.all",
        name=holder.names[host].label,
        points=after(view, move).meters[host] - view.seats[host].meter,
    )
    return Button(label, holder.play(move, DONE), "primary")


def _seducing(view: View) -> bool:
    return any(move.verb in ("seduce", "all") for move in view.plan)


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
    return [
        Button(say(key, count=len(view.plan)), done, "success"),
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
    above = say(
        "swing_hand.seat",
        name=names[player].text,
        left=seat.left,
        total=seat.inspiration,
        hand=view.hand_counts[player],
        library=view.library_counts[player],
        laundry=len(seat.laundry),
    )
    entries = [Entry(piece_line(piece, view)) for piece in seat.room]
    laundry = some(counted(reversed(seat.laundry)), 8)
    below = laundry and say("swing_hand.laundry", cards=laundry)
    return Screen(
        above, entries or [Entry(say("swing_table.empty_room"))], [buttons, [back]], below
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
        return ""
    return say("swing_hand.means", left=seat.left, total=seat.inspiration)


def _rooms(holder: Holder[View], own: bool = True) -> str:
    """As much of the Room as fits in a few lines. The "Room" button has the rest."""
    view, me = holder.view, holder.view.player or 0
    players = (*opponents(view.rules.mode, me, len(view.seats)), *[me] * own)
    for detail in (Detail.NAMES, Detail.FIGURES):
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
        if len(text) <= ROOMS_TEXT:
            return text
    return ""


def _pages(entries: Sequence[Entry]) -> Iterator[list[Entry]]:
    """At least one page, even of nothing."""
    page: list[Entry] = []
    for entry in entries:
        length = sum(len(other.line) for other in (*page, entry))
        if page and (len(page) == PAGE_ENTRIES or length > PAGE_TEXT):
            yield page
            page = []
        page.append(entry)
    yield page


def _listed(page: Sequence[Entry], offering: bool) -> Iterator[str]:
    """Says in words which cards can be played, for those who cannot see the buttons."""
    yield from (entry.line for entry in page if entry.button)
    rest = [entry.line for entry in page if not entry.button]
    if offering and rest:
        yield say("swing_hand.not_now")
    yield from (f"-# {line}" if offering else line for line in rest)


def _turning(holder: Holder[View], focus: Focus, at: int, pages: int) -> Iterator[Button]:
    # The leading 0 keeps these controls apart from a tab that leads to the same page.
    for key, page in (("common.previous", at - 1), ("common.next", at + 1)):
        if 0 <= page < pages:
            yield Button(say(key), holder.look(f"{focus.screen} {focus.subject} 0{page}"))


def _extras(holder: Holder[View], focus: Focus) -> list[Button]:
    view = holder.view
    if view.outcome or view.phase == "redraw":
        return []
    quiet = say("swing_hand.quiet.on" if holder.quiet else "swing_hand.quiet.off")
    toggle = Button(quiet, holder.toggle_quiet(), emoji="🔕" if holder.quiet else "🔔")
    if focus.screen == "room":
        return [toggle]
    rival = view.top if view.top != view.player else (view.top + 1) % len(view.seats)
    look = holder.look(str(Focus("room", str(rival))))
    return [Button(say("swing_hand.browse"), look, emoji="🔍"), toggle]
