"""Quick games of SWING! for the balance benchmarks, in one process."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from typing import NamedTuple

from bot.engine import Setup
from bot.engine.computers import Sight
from bot.games.swing.computers.hard import hard
from bot.games.swing.computers.normal import rule_of_thumb
from bot.games.swing.rules import DONE, SWING, starters
from bot.host.simulate.match import Seen
from tests.support.card_sets import later_set

Deck = Mapping[str, int]
EARLY_DRAWS = 5


class Played(NamedTuple):
    # Each player's share of the win, so that a Perfect Performance favours nobody.
    shares: list[float]
    first_top: int
    # Player 0's opening hand and the next few cards of their Library.
    early: tuple[str, ...]


def play(
    decks: Sequence[Deck],
    seed: str,
    players: int = 2,
    mode: str = "monogamous",
    *,
    think: bool = False,
) -> Played:
    """`normal` computers, but for player 0 if they `think` as `hard`. No decks means starters."""
    ids = [tuple(Counter(deck).elements()) for deck in decks]
    state, dealt = SWING.start(Setup(players, seed, {"mode": mode}, decks=ids))
    events, first_top, early = list(dealt), state.top, ()
    seen, random = Seen(events, 0), Random(seed)
    while not state.outcome:
        player = state.waiting[0]
        if state.turn and not early:
            early = state.hands[0] + state.libraries[0][-EARLY_DRAWS:]
        legal = SWING.legal_moves(state, player)
        if state.turn and legal[0] == DONE:
            move = DONE
        elif think and player == 0:
            move = hard(Sight(SWING.view(state, player), legal, seen), random).move
        else:
            # The move that `normal` makes, without the work of explaining it.
            move = rule_of_thumb(SWING.view(state, player), legal)
        state, happened = SWING.apply(state, player, move, legal)
        events += happened
    winners = state.outcome.winners
    return Played([(p in winners) / len(winners) for p in range(players)], first_top, early)


def win_rate(
    deck: Deck, rivals: Sequence[Deck], seed: str, games: int, think: bool = False
) -> float:
    """Against each rival in turn."""
    played = (
        play([deck, rivals[n % len(rivals)]], f"{seed}/{n}", think=think) for n in range(games)
    )
    return sum(game.shares[0] for game in played) / games


def field() -> list[Deck]:
    return [starter.cards for starter in starters().values()]


@contextmanager
def extra_cards(**files: str) -> Iterator[None]:
    """Games are dealt from a scratch set, which adds these cards to the newest."""
    with TemporaryDirectory() as folder, later_set(Path(folder), **files):
        yield
