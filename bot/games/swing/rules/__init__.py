"""SWING!, a flirtatious deck duel for adults. Moves are in `moves`, and events in `events`."""

from bot.games.swing.rules.cards import (
    CARD_TYPES,
    HASHTAGS,
    Card,
    CardType,
    Hashtag,
    catalogue,
    pool,
)
from bot.games.swing.rules.deck_repair import Repair, repair
from bot.games.swing.rules.decks import DECK_SIZE, DeckFault, Starter, check_deck, starters
from bot.games.swing.rules.game import SWING
from bot.games.swing.rules.moves import DONE, REDRAW
from bot.games.swing.rules.sets import newest_set
from bot.games.swing.rules.state import (
    ORGASM,
    Clash,
    Gift,
    Mode,
    Phase,
    Piece,
    Preview,
    Rules,
    Seat,
    State,
    View,
    host_of,
    opponents,
    teams,
)
from bot.games.swing.rules.text import hashtag_name, hashtag_text, numbers, rules_text, type_name

__all__ = [
    "CARD_TYPES",
    "DECK_SIZE",
    "DONE",
    "HASHTAGS",
    "ORGASM",
    "REDRAW",
    "SWING",
    "Card",
    "CardType",
    "Clash",
    "DeckFault",
    "Gift",
    "Hashtag",
    "Mode",
    "Phase",
    "Piece",
    "Preview",
    "Repair",
    "Rules",
    "Seat",
    "Starter",
    "State",
    "View",
    "catalogue",
    "check_deck",
    "hashtag_name",
    "hashtag_text",
    "host_of",
    "newest_set",
    "numbers",
    "opponents",
    "pool",
    "repair",
    "rules_text",
    "starters",
    "teams",
    "type_name",
]
