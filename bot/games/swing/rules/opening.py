"""Choosing the decks and the first Top, and dealing."""

from collections import Counter
from collections.abc import Sequence
from random import Random

from bot.engine import Event, Luck, Secret, Setup, Step
from bot.games.swing.rules.cards import catalogue
from bot.games.swing.rules.decks import check_deck, starters
from bot.games.swing.rules.events import (
    Dealt,
    FirstTop,
    OpeningHand,
)
from bot.games.swing.rules.sets import up_to
from bot.games.swing.rules.state import CROWDS, OPENING_HAND, Rules, Seat, State
from bot.wording import Refusal


def deal(setup: Setup, rules: Rules) -> Step[State]:
    random, luck = Luck(setup.seed).roll()
    decks = _decks(setup, rules.card_set, random)
    starter_of = {tuple(sorted(deck.ids)): key for key, deck in starters(rules.card_set).items()}
    names = [starter_of.get(tuple(deck)) for deck in decks]
    for deck in decks:
        random.shuffle(deck)
    top, reveal = first_top(decks, random)
    for deck in decks:
        random.shuffle(deck)
    hands = tuple(tuple(sorted(deck[-OPENING_HAND:])) for deck in decks)
    state = State(
        rules=rules,
        luck=luck,
        seats=(Seat(),) * setup.players,
        hands=hands,
        libraries=tuple(tuple(deck[:-OPENING_HAND]) for deck in decks),
        plans=(None,) * setup.players,
        top=top,
        phase="redraw",
        waiting=tuple(range(setup.players)),
    )
    events: list[Event] = [reveal]
    for player, hand in enumerate(hands):
        secret = Secret((player,), OpeningHand(hand, names[player]))
        events.append(Dealt(player, OPENING_HAND, secrets=(secret,)))
    return state, events


def extra_cards(rules: Rules, players: int) -> Sequence[int]:
    """What each Host draws to make up for playing later, from the first Top going left."""
    if rules.mode not in CROWDS:
        return [min(earlier, 1) for earlier in range(players)]
    draws: Sequence[int] = range(players)
    for card_set in up_to(rules.card_set):
        draws = card_set.opening_draws.get(players, draws)
    return draws


def _decks(setup: Setup, card_set: int, random: Random) -> list[list[str]]:
    """Each deck, sorted. Those who brought none get different starters, while they last."""
    spare = random.sample(list(starters(card_set).values()), len(starters(card_set)))
    decks = []
    for player in range(setup.players):
        brought = setup.decks[player] if player < len(setup.decks) else ()
        if brought and (faults := check_deck(Counter(brought), card_set)):
            raise Refusal("swing.refused.deck", seat=player + 1, faults=" ".join(map(str, faults)))
        decks.append(sorted(brought or spare[player % len(spare)].ids))
    return decks


def first_top(decks: Sequence[Sequence[str]], random: Random) -> tuple[int, FirstTop]:
    """Reveal from the top of each deck, which is its end, until one Guest has most Prowess."""
    cards = catalogue()
    piles = [reversed(deck) for deck in decks]
    revealed: list[list[str]] = [[] for _ in decks]

    def next_guest(player: int) -> str | None:
        for card in piles[player]:
            revealed[player].append(card)
            if cards[card].type == "guest":
                return card
        return None

    tied, rounds = list(range(len(decks))), []
    while len(tied) > 1:
        guests = {player: guest for player in tied if (guest := next_guest(player))}
        if len(guests) < len(tied):
            break
        rounds.append(tuple(guests.items()))
        best = max(cards[guest].prowess for guest in guests.values())
        tied = [player for player in tied if cards[guests[player]].prowess == best]
    top = random.choice(tied)
    return top, FirstTop(top, tuple(rounds), tuple(map(tuple, revealed)), len(tied) > 1)
