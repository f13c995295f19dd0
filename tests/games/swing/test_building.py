"""Fill the rest, the cost curve, a trial's margin and the card search."""

import re
from collections import Counter
from random import Random

import pytest

from bot.games.swing.rules import DECK_SIZE, check_deck, pool, rules_text, starters
from bot.games.swing.rules.filling import fill
from bot.games.swing.screens.curve import curve
from bot.games.swing.screens.search import matches, terms
from bot.games.swing.screens.trial import likely_range

CARDS = list(pool().values())


@pytest.mark.parametrize("seed", range(12))
def test_filling_keeps_every_card_and_makes_a_legal_deck(seed):
    random, part = Random(seed), Counter()
    for card in random.choices(CARDS, k=seed * 7):
        if not any(fault.cards for fault in check_deck(part + Counter([card.id]))):
            part[card.id] += 1
    full = fill(part)
    assert not check_deck(full)
    assert not part - Counter(full)


def test_filling_gives_what_is_lacking():
    def locations(deck):
        return sum(count for key, count in deck.items() if pool()[key].type == "location")

    usual = [locations(starter.cards) for starter in starters().values()]
    guests = [card.id for card in CARDS if card.type == "guest" and not card.pleases_self]
    assert min(usual) - 1 <= locations(fill(dict.fromkeys(guests[:8], 4))) <= max(usual) + 1
    basic = next(card.id for card in CARDS if card.basic)
    assert locations(fill({basic: 40})) == 40
    assert not check_deck(fill({basic: DECK_SIZE - 3}))
    assert fill({basic: DECK_SIZE + 1}) == {basic: DECK_SIZE + 1}


def test_the_curve_counts_copies_by_cost():
    one, three, free = (next(c.id for c in CARDS if c.cost == cost) for cost in (1, 3, 0))
    assert curve({one: 2, three: 4, free: 20, "gone": 1})[:4] == (2, 0, 4, 0)


@pytest.mark.parametrize(
    ("wins", "games", "likely"), [(200, 400, (45, 55)), (0, 50, (0, 8)), (50, 50, (92, 100))]
)
def test_the_margin(wins, games, likely):
    assert likely_range(wins, games) == likely


def has(pattern):
    return lambda card: re.search(pattern, f"{card.name} {rules_text(card)}")


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        *((query, lambda card: card.cost == 3) for query in ("cost 3", "Cost:3", "3-cost")),
        *((query, has(r"\b3P")) for query in ("3P", "3 p", "prowess 3")),
        ("2P/1E", lambda card: has(r"\b2P")(card) and has(r"\b1E")(card)),
        ("guests cost 2", lambda card: card.type == "guest" and card.cost == 2),
        ("cost 2 3P", lambda card: card.cost == 2 and has(r"\b3P")(card)),
        *((query, has(r"\bBuff")) for query in ("buff", "Buffs")),
        ("debuff", has("Debuff")),
        *((query, has("#HardToGet")) for query in ("hard to get", "#hardtoget")),
    ],
)
def test_search(query, wanted):
    expected = {card.id for card in CARDS if wanted(card)}
    assert expected
    assert {card.id for card in matches(terms(query))} == expected


def test_every_name_finds_its_card_and_a_number_is_never_taken_for_a_name():
    assert all(card in matches(terms(card.name)) for card in CARDS)
    assert matches("cost 99") == []
