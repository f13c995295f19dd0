"""What the first release stored reads as it did. Each digest came from that release's own code."""

import json
import lzma
import sqlite3
import zlib
from contextlib import closing
from hashlib import sha256
from pathlib import Path
from random import Random

import pytest

from bot.engine import Setup
from bot.engine.computers import Sight
from bot.games.swing.computers import COMPUTERS
from bot.games.swing.rules import SWING, check_deck, pool, rules_text, starters

SAMPLE = Path(__file__).parents[2] / "storage" / "released" / "0001.sql.xz"


@pytest.fixture(scope="module")
def stored():
    with closing(sqlite3.connect(":memory:")) as old:
        old.executescript(lzma.decompress(SAMPLE.read_bytes()).decode())
        yield old


def digest(facts):
    return sha256(json.dumps(facts).encode()).hexdigest()[:16]


def seen(state):
    """All that each player was shown, and could do."""
    views = [SWING.view(state, player) for player in range(len(state.seats))]
    return [
        [view[1:12], view.preview and view.preview[:4], SWING.legal_moves(state, view.player)]
        for view in views
    ]


def played_on(state):
    """Every position and hint from here to the end."""
    while waiting := SWING.waiting_on(state):
        sight = Sight(SWING.view(state, waiting[0]), SWING.legal_moves(state, waiting[0]), ())
        advice = COMPUTERS["normal"](sight, Random(0))
        yield seen(state), advice.move, advice.reason
        state, events = SWING.apply(state, waiting[0], advice.move)
        yield [event.kind for event in events]
    yield state.outcome


def test_cards_and_starters():
    cards = [(c.id, c.name, c.cost, c.flavour, rules_text(c, True)) for c in pool(1).values()]
    decks = [(deck.name, deck.blurb, deck.ids) for deck in starters(1).values()]
    assert digest([cards, decks]) == "20e0fa1ba154c75d"


def test_a_replay(stored):
    ((blob,),) = stored.execute("SELECT frames FROM replays WHERE game = 'swing'")
    states = [SWING.load(frame[-1]) for frame in json.loads(zlib.decompress(blob[1:]))]
    assert digest([seen(state) for state in states]) == "2768ac0743a1e436"


def test_a_game_in_progress(stored):
    rows = stored.execute("SELECT * FROM live ORDER BY 1, 2").fetchall()
    saved = [cell for row in rows for cell in row if str(cell).startswith('{"rules":["mono')]
    assert digest(list(played_on(SWING.load(saved[-1])))) == "80353941a6987985"


@pytest.mark.parametrize(
    ("mode", "players", "expected"),
    [
        ("triad", 3, "f8e7fc302f531cfb"),
        ("couples", 4, "c1c40db42fe06347"),
        ("orgy", 6, "506865d7dd7db0ba"),
    ],
)
def test_a_game_just_dealt_keeps_the_old_opening_draws(mode, players, expected):
    state, _ = SWING.start(Setup(players, "old", {"mode": mode, "card_set": "1"}))
    assert digest(list(played_on(state))) == expected


def test_a_saved_deck_and_any_copy_of_a_starter_are_still_legal(stored):
    ((cards,),) = stored.execute("SELECT cards FROM decks")
    assert not check_deck(json.loads(cards))
    assert pool(1).items() <= pool().items()
    assert starters(1).items() <= starters().items()
