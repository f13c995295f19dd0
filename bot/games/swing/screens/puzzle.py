"""What a puzzle turns on, beyond the names and figures that every hand shows."""

from collections.abc import Sequence

from bot.engine.puzzles import RIVAL, SOLVER
from bot.games.swing.rules import Card, View, catalogue
from bot.games.swing.screens.cards import card_line, piece_line
from bot.games.swing.screens.layout import small
from bot.panels.text import lines
from bot.wording import say

# Those that can change the solver's Seduction, on each Host's cards.
_HASHTAGS = {SOLVER: {"tease", "smooth", "plus_one"}, RIVAL: {"smooth", "hard_to_get"}}


def open_cards(view: View, answers: Sequence[str], rival: str) -> str:
    """`answers` are the cards in the rival's hand that they may yet Introduce."""
    theirs = _acting(view, RIVAL)
    if view.phase != "foreplay":
        mind = small(lines(theirs and say("swing_puzzle.their_room", name=rival), theirs))
        # The hand's buttons say "you win" of any Seduction that would win unresisted.
        warning = say("swing_puzzle.warning", name=rival) if view.phase == "seduction" else None
        return lines(mind, warning)
    own, held = _acting(view, SOLVER), lines(*(card_line(catalogue()[card]) for card in answers))
    key = "swing_puzzle.their_hand" if held else "swing_puzzle.no_answer"
    return small(
        lines(
            own and say("swing_puzzle.own_room"),
            own,
            theirs and say("swing_puzzle.their_room", name=rival),
            theirs,
            say(key, name=rival, left=view.seats[RIVAL].left),
            held,
        )
    )


def _acting(view: View, player: int) -> str:
    """The cards in a Room that can do more this turn than their figures say."""
    cards, seat = catalogue(), view.seats[player]
    pieces = (
        piece_line(piece._replace(equipped=()), view)
        for piece in seat.room
        if set(piece.hashtags) & _HASHTAGS[player]
        or cards[piece.card].tagged
        or _may_trigger(cards[piece.card], view)
    )
    placed = (cards[card] for card in dict.fromkeys(seat.locations))
    return lines(*pieces, *(card_line(card) for card in placed if _may_trigger(card, view)))


def _may_trigger(card: Card, view: View) -> bool:
    when = card.when
    if not when or when.on == "turn" or all(effect.do == "draw" for effect in when.effects):
        return False
    return when.on != "arrival" or (when.of != "location" and view.phase == "foreplay")
