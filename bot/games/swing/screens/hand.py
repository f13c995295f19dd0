"""A player's private panel: the decision, where things stand, and one way to go on."""

from collections import Counter

from bot.engine import UNDO, Move
from bot.games.swing.rules import DONE, ORGASM, REDRAW, View, catalogue, opponents
from bot.games.swing.rules.moves import FROM_HAND
from bot.games.swing.rules.state import CROWDS
from bot.games.swing.screens import choices
from bot.games.swing.screens.board import Detail, leader, room
from bot.games.swing.screens.cards import ICONS, card_line, counted, piece_name, price, some, times
from bot.games.swing.screens.endings import ending, with_ending
from bot.games.swing.screens.layout import Cut, Entry, Screen, Shrinking, always, laid_out, small
from bot.games.swing.screens.paging import Focus
from bot.games.swing.screens.preview import after, forecast, who
from bot.games.swing.screens.reading import OWN_CARDS, reading
from bot.panels.game_screens import Hand, Holder
from bot.panels.panel import Button, Style
from bot.panels.text import lines
from bot.wording import say

TAGGING = ("seduction", "resist")
# For so many rounds, the advice on what to tap is never left out.
ROUNDS_OF_ADVICE = 2
MOST_NAMED = 16
# Locations in an opening hand that is worth keeping.
GOOD_START = (2, 3, 4)


def hand(holder: Holder[View]) -> Hand:
    view, focus = holder.view, Focus.parse(holder.focus)
    if focus.screen == "room":
        return reading(holder, focus, _heading(holder))
    moves = choices.by_card(holder.moves).get(focus.subject, [])
    if focus.screen == "pick" and len(moves) > 1:
        screen = _picking(holder, moves)
    else:
        screen = _tagging(holder) if view.asked and view.phase in TAGGING else _holding(holder)
        buttons, extras = _going_on(holder), _extras(holder)
        if view.asked and view.phase in TAGGING and not view.plan:
            # "Pass" is short enough to share its line.
            buttons, extras = buttons + extras, []
        screen = screen._replace(buttons=buttons, extras=extras)
    aim = say(f"swing_hand.aim.{view.rules.mode}", full=ORGASM) if holder.first_hand else None
    top = [always(lines(_heading(holder), None if view.outcome else aim)), _meters(holder)]
    return laid_out(holder, focus, screen._replace(above=[*top, *screen.above]))


def _picking(holder: Holder[View], moves: list[Move]) -> Screen:
    return Screen(
        above=[always(choices.picked(holder.view, moves[0]))],
        entries=choices.targets(holder, moves),
        prompt=[always(say(f"swing_hand.ask.{moves[0].verb}"))],
        buttons=[Button(say("common.back"), holder.look(""))],
        # What each target would come to is the point of this page.
        deepest=Cut.ROOMS,
    )


def _holding(holder: Holder[View]) -> Screen:
    view = holder.view
    planned = some(counted(move.args[0] for move in view.plan if move.verb in FROM_HAND), 5)
    return Screen(
        above=[_rooms(holder), always(_means(view))],
        entries=choices.playable(holder),
        below=[
            _unplayable(holder),
            always(planned and say("swing_hand.planned", cards=planned)),
            *_outlook(holder),
        ],
        prompt=[_advice(view, _next_step(holder))] if view.asked else [],
    )


def _unplayable(holder: Holder[View]) -> Shrinking:
    view, playable = holder.view, choices.by_card(holder.moves)
    if not view.hand:
        return always(say("swing_hand.no_cards"))
    copies = Counter(card for card in view.hand if card not in playable)
    if not (cards := [card for card in catalogue().values() if card.id in copies]):
        return always(None)
    full = lines(*(card_line(card, copies[card.id]) for card in cards))
    named = [f"{ICONS[card.type]}\u00a0{times(card.name, copies[card.id])}" for card in cards]
    priced = small(lines(*(f"{n} · {price(c)}" for n, c in zip(named, cards, strict=True))))
    if not (playable or (view.asked and view.plan)):
        return {
            Cut.NOTHING: full,
            Cut.REMINDERS: small(full),
            Cut.UNPLAYABLE_TEXTS: priced,
            Cut.TEXTS: small(some(named, MOST_NAMED)),
        }
    return {
        Cut.NOTHING: lines(say("swing_hand.not_now"), small(full)),
        Cut.UNPLAYABLE_TEXTS: say("swing_hand.also_held", cards=some(named, MOST_NAMED)),
        Cut.DETAIL: say("swing_hand.more_held", count=copies.total()),
        Cut.ADVICE: None,
    }


def _tagging(holder: Holder[View]) -> Screen:
    view, usable = holder.view, choices.by_card(holder.moves)
    entries = choices.untagged(holder)
    idle = [
        piece_name(piece, view)
        for piece in view.seats[view.player or 0].room
        if not piece.endurance and str(piece.uid) in usable
        if catalogue()[piece.card].type == "object"
    ]
    free = say("swing_hand.idle", cards=some(idle, 2)) if idle else None
    prompt = [_advice(view, lines(free, _next_step(holder)))]
    title = {Cut.NOTHING: say("swing_hand.untagged") if usable else None, Cut.REMINDERS: None}
    if view.phase == "resist":
        return Screen([*_outlook(holder), title], entries, prompt=prompt)
    together = [move for move in holder.moves if move.verb == "all"]
    alone = [move for move in holder.moves if move.verb == "seduce"]
    fullest_first = sorted(together or alone, key=lambda m: -view.seats[int(m.args[-1])].meter)
    all_in = [_all_in(holder, move) for move in fullest_first]
    entries = [*all_in[:2], *entries, *all_in[2:], *choices.untagged(holder, seducers=True)]
    return Screen([_rooms(holder, own=False), title], entries, _outlook(holder), prompt)


def _all_in(holder: Holder[View], move: Move) -> Entry:
    """Every Seducer still untagged at one Host, and the commit, in one tap."""
    view, host = holder.view, int(move.args[-1])
    begun, preview = any(planned.verb == "seduce" for planned in view.plan), after(view, move)
    label = say(
        f"swing_hand.all_in.{'rest' if begun else move.verb}",
        name=holder.names[host].label,
        was=view.seats[host].meter,
        will=preview.meters[host],
    )
    button = Button(label, holder.reveal(move, DONE), "primary")
    return Entry(with_ending(button, holder, preview), commits=True)


def _outlook(holder: Holder[View]) -> list[Shrinking]:
    view, names = holder.view, holder.names
    return [
        {Cut.NOTHING: forecast(view, names), Cut.DETAIL: forecast(view, names, brief=True)},
        always(ending(view, names)),
    ]


def _going_on(holder: Holder[View]) -> list[Button]:
    view, done = holder.view, holder.play(DONE)
    if not view.asked:
        return _quiet_toggle(holder)
    if view.phase == "redraw":
        good = _locations(view) in GOOD_START
        return [
            Button(say("swing_hand.keep"), done, "success" if good else "secondary"),
            Button(
                say("swing_hand.redraw"), holder.play(REDRAW), "secondary" if good else "success"
            ),
        ]
    if not view.plan:
        passing = Button(say(f"swing_hand.pass.{view.phase}"), done)
        # The toggle is also offered at the very question that it would skip.
        toggle = _quiet_toggle(holder) if view.phase == "answer" else []
        return [with_ending(passing, holder, view.preview), *toggle]
    key = "swing_hand.commit_tags" if view.phase in TAGGING else "swing_hand.commit"
    # Green would hurry a newcomer past cards that they can still afford.
    style: Style = "secondary" if choices.by_card(holder.moves) else "success"
    commit = Button(say(key, count=len(view.plan)), holder.reveal(DONE), style)
    undo = Button(say("swing_hand.undo"), holder.play(UNDO))
    return [with_ending(commit, holder, view.preview), undo]


def _quiet_toggle(holder: Holder[View]) -> list[Button]:
    if holder.view.outcome or holder.view.phase == "redraw":
        return []
    label = say("swing_hand.quiet.on" if holder.quiet else "swing_hand.quiet.off")
    return [Button(label, holder.toggle_quiet(), emoji="🔕" if holder.quiet else "🔔")]


def _advice(view: View, text: str) -> Shrinking:
    early = view.turn <= ROUNDS_OF_ADVICE * len(view.seats)
    return {Cut.NOTHING: text, Cut.DETAIL: small(text), Cut.ADVICE: small(text) if early else None}


def _locations(view: View) -> int:
    return sum(catalogue()[card].type == "location" for card in view.hand)


def _next_step(holder: Holder[View]) -> str:
    view = holder.view
    if view.phase == "redraw":
        return say("swing_hand.step.redraw", count=_locations(view))
    if any(move.verb == "place" for move in holder.moves):
        return say("swing_hand.step.place")
    if not choices.by_card(holder.moves):
        return say("swing_hand.step.commit")
    verbs = {move.verb for move in holder.moves}
    if view.phase == "seduction" and "use" in verbs:
        return say("swing_hand.step.moves_first" if "seduce" in verbs else "swing_hand.step.moves")
    return say(f"swing_hand.step.{view.phase}")


def _heading(holder: Holder[View]) -> str:
    view = holder.view
    if view.outcome:
        return say("swing_hand.heading.over")
    top = holder.names[view.top].text
    if view.asked:
        return say(f"swing_hand.heading.{view.phase}", top=top)
    if view.phase == "redraw":
        return say("swing_hand.heading.kept")
    if view.player == view.top:
        return say("swing_hand.heading.answering")
    following = view.player == (view.top + 1) % len(view.seats)
    return say("swing_hand.heading.next" if following else "swing_hand.heading.wait", top=top)


def _meters(holder: Holder[View]) -> Shrinking:
    view, names, mode = holder.view, holder.names, holder.view.rules.mode
    if view.phase == "redraw":
        return always(None)
    rivals, meters = opponents(mode, view.player or 0, len(view.seats)), {}
    for player, seat in enumerate(view.seats):
        side = "own" if player == view.player else "rival" if player in rivals else "partner"
        meter = say(f"swing_hand.reading.{side}", name=names[player].text, meter=seat.meter)
        if (ahead := leader(view, player)) is not None:
            meter = say("swing_hand.led", meter=meter, name=who(view, names, ahead))
        meters[player] = meter
    key = "swing_hand.meters_led" if mode in CROWDS else "swing_hand.meters"
    every = say(key, meters=" · ".join(meters.values()), full=ORGASM)
    begun = [meters[at] for at, seat in enumerate(view.seats) if seat.meter]
    if mode in CROWDS and not begun:
        return {Cut.NOTHING: every, Cut.REMINDERS: None}
    if mode not in CROWDS or len(meters) - len(begun) < 2:
        return {Cut.NOTHING: every, Cut.REMINDERS: small(every)}
    brief = say(key, meters=" · ".join([*begun, say("swing_hand.reading.rest")]), full=ORGASM)
    return {Cut.NOTHING: every, Cut.REMINDERS: small(brief)}


def _means(view: View) -> str:
    seat = view.seats[view.player or 0]
    if view.phase == "redraw":
        return say("swing_hand.key")
    return say("swing_hand.means", left=seat.left, total=seat.inspiration)


def _rooms(holder: Holder[View], own: bool = True) -> Shrinking:
    """The "Room" button has the rest."""
    view, me = holder.view, holder.view.player or 0
    players = (*opponents(view.rules.mode, me, len(view.seats)), *[me] * own)

    def told(detail: Detail) -> str:
        return lines(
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

    return {Cut.NOTHING: told(Detail.NAMES), Cut.DETAIL: told(Detail.FIGURES), Cut.ROOMS: None}


def _extras(holder: Holder[View]) -> list[Button]:
    view = holder.view
    if view.outcome:
        return []
    cards = Button(say("swing_hand.your_cards"), holder.look(str(OWN_CARDS)))
    if view.phase == "redraw":
        return [cards]
    rival = view.top if view.top != view.player else (view.top + 1) % len(view.seats)
    look = holder.look(str(Focus("room", str(rival))))
    return [cards, Button(say("swing_hand.browse"), look)]
