"""The pages of a hand that give cards in full: the player's own, and each Host's Room."""

from collections import Counter
from collections.abc import Sequence

from bot.games.swing.rules import ORGASM, Card, View, catalogue
from bot.games.swing.screens.cards import ACCENT, card_line, counted, piece_line, reminders, some
from bot.games.swing.screens.layout import fits
from bot.games.swing.screens.paging import Focus, Page, open_page
from bot.panels.game_screens import Hand, Holder
from bot.panels.panel import Button, rows
from bot.panels.text import lines
from bot.wording import say

OWN_CARDS = Focus("room", "hand")
MOST_ON_A_PAGE = 10


def reading(holder: Holder[View], focus: Focus, heading: str) -> Hand:
    view = holder.view
    tabs = {str(player): name.label for player, name in enumerate(holder.names)}
    back = Button(say("common.back"), holder.look(""), "primary")
    if focus.subject in tabs:
        title, cards = _room(holder, int(focus.subject))
        buttons = [
            Button(label, holder.look(str(Focus("room", key))), disabled=key == focus.subject)
            for key, label in tabs.items()
        ]
    else:
        title, cards, buttons = say("swing_hand.own_cards"), _held(view), []

    def drawn(listed: Sequence[str], page: Page) -> Hand:
        listing = lines(*listed)
        text = lines(heading, title, listing, reminders(listing), page.number)
        controls = [*rows(buttons), *rows([*page.buttons, back])]
        return Hand(text, controls, ACCENT if view.asked else None, cramped=True)

    def fitting(listed: Sequence[str]) -> bool:
        ends = [back._replace(label=say(key)) for key in ("common.previous", "common.next")]
        middle = Page(say("swing_hand.page", page=1, pages=1), ends)
        return len(listed) <= MOST_ON_A_PAGE and fits(holder, drawn(listed, middle))

    return drawn(*open_page(holder, focus, cards, fitting))


def _in_full(line: str, card: Card) -> str:
    return lines(line, say("swing_hand.flavour", flavour=card.flavour))


def _held(view: View) -> list[str]:
    copies = Counter(view.hand)
    cards = [card for card in catalogue().values() if card.id in copies]
    told = [_in_full(card_line(card, copies[card.id], bold=True), card) for card in cards]
    return told or [say("swing_hand.no_cards")]


def _room(holder: Holder[View], player: int) -> tuple[str, list[str]]:
    view, names, cards = holder.view, holder.names, catalogue()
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
    shares = ", ".join(
        say(
            "swing_hand.your_share" if giver == view.player else "swing_hand.share",
            name=names[giver].text,
            points=points,
        )
        for giver, points in Counter(dict(reversed(seat.received))).most_common()
    )
    meter = shares and say("swing_hand.shares", meter=seat.meter, full=ORGASM, shares=shares)
    told = [_in_full(piece_line(piece, view), cards[piece.card]) for piece in seat.room]
    acting = Counter(card for card in seat.locations if cards[card].when)
    told += [_in_full(card_line(cards[key], copies), cards[key]) for key, copies in acting.items()]
    told = told or [say("swing_table.empty_room")]
    if laundry := some(counted(reversed(seat.laundry)), 8):
        told.append(say("swing_hand.laundry", cards=laundry))
    return lines(title, meter), told
