"""Imagines the hidden cards, in ways that agree with all that one player has seen."""

from collections import Counter
from collections.abc import Sequence
from random import Random
from typing import TypeAlias

from bot.engine import Event, Luck
from bot.games.swing.rules import State, View, starters
from bot.games.swing.rules.events import (
    FirstTop,
    Laundered,
    Reshuffled,
    Triggered,
)
from bot.games.swing.rules.game import shown_by
from bot.games.swing.rules.meters import after_gifts
from bot.games.swing.rules.planning import seducers

# For each player, the likeliest cards of their hand and Library together.
Unseen: TypeAlias = tuple[tuple[str, ...], ...]


def unseen(view: View, events: Sequence[Event]) -> Unseen:
    """Cards that were seen and shuffled away come first; the nearest starter supplies the rest."""
    known = _remembered(events, len(view.seats))
    decks, pools = starters(view.rules.card_set).values(), []
    for player, seat in enumerate(view.seats):
        shown = Counter(shown_by(seat))
        seen = known[player] | shown
        nearest = max(decks, key=lambda d: (Counter(d.cards) & seen).total())
        certain = list((seen - shown).elements())
        likely = list((Counter(nearest.cards) - seen).elements())
        # An own deck leaves too many of the starter's cards, so thin them evenly.
        wanted = view.hand_counts[player] + view.library_counts[player] - len(certain)
        pools.append((*certain, *(likely[at * len(likely) // wanted] for at in range(wanted))))
    return tuple(pools)


def _remembered(events: Sequence[Event], players: int) -> list[Counter[str]]:
    """The copies that each deck must hold: the most that were ever in sight at once."""
    known: list[Counter[str]] = [Counter() for _ in range(players)]
    laundries: list[Counter[str]] = [Counter() for _ in range(players)]
    for event in events:
        match event:
            case FirstTop(revealed=revealed):
                known = [Counter(cards) for cards in revealed]
            case Laundered(player, card, equipped=equipped):
                laundries[player].update([card, *equipped])
            case Triggered(player, do="recover", target=card):
                known[player] |= laundries[player]
                laundries[player] -= Counter([card])
            case Reshuffled(player):
                known[player] |= laundries[player]
                laundries[player] = Counter()
    return known


def imagine(view: View, pools: Unseen, random: Random) -> State:
    """A whole game that would give this view, with the player's plan so far taken as made."""
    assert view.player is not None
    hands, libraries = [], []
    for player, pool in enumerate(pools):
        own = player == view.player
        cards = list(view.library if own else pool)
        random.shuffle(cards)
        held = 0 if own else view.hand_counts[player]
        hands.append(view.hand if own else tuple(sorted(cards[:held])))
        libraries.append(tuple(cards[held:]))
    seats, waiting = list(view.seats), {view.player}
    if view.phase == "resist":
        waiting |= {host for host in range(len(seats)) if seducers(seats[view.top], host)}
    elif view.preview and view.phase != "seduction":
        seats = after_gifts(seats, view.preview.gifts, view.turn)
    return State(
        view.rules,
        Luck(str(random.random())),
        tuple(seats),
        tuple(hands),
        tuple(libraries),
        (None,) * len(seats),
        view.top,
        view.phase,
        tuple(sorted(waiting)),
        view.turn,
    )
