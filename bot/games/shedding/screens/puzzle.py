"""The cards that a puzzle lays open, in words."""

from bot.engine.puzzles import RIVAL
from bot.games.shedding.rules import State, load_deck
from bot.games.shedding.screens.cards import hand_text, short_name
from bot.panels.text import lines
from bot.wording import say


def open_cards(game: str, state: State, rival: str) -> str:
    kind_of = load_deck(game).kind_of
    pile = " → ".join(short_name(game, kind_of[card]) for card in reversed(state.draw))
    return lines(
        say("shedding_puzzle.their_hand", name=rival, cards=hand_text(game, state.hands[RIVAL])),
        say("shedding_puzzle.pile", cards=pile) if pile else None,
    )
