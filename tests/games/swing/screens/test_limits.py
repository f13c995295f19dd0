"""However big the Room or the hand, each message fits and each legal move can be tapped."""

import pytest

from bot.engine import seen_by
from bot.games.swing.rules import HASHTAGS, SWING, catalogue, rules_text
from bot.games.swing.screens import SCREENS
from bot.panels.game_screens import MakeMoves
from bot.panels.panel import Menu, Row
from bot.panels.text import length
from tests.games.swing.screens.support import (
    LONG_NAMES,
    MODES,
    after,
    buttons,
    choices,
    every_page,
    position,
    random_game,
)


def check_panel(state, player):
    offered = set()
    for hand in every_page(state, player, LONG_NAMES):
        shown = [*buttons(hand), *hand.extras]
        assert length(hand.text + "".join(b for b in hand.controls if isinstance(b, str))) <= 2800
        assert len(hand.controls) + len(buttons(hand)) + 1 <= 29
        assert all(0 < len(b.buttons) <= 5 for b in hand.controls if isinstance(b, Row))
        assert len(hand.extras) <= 2
        assert len({str(button.control) for button in shown}) == len(shown)
        assert len({button.label for button in shown}) == len(shown)
        assert all(len(b.label) <= 80 and len(str(b.control)) <= 100 for b in shown)
        for menu in (block for block in hand.controls if isinstance(block, Menu)):
            assert len({option.value for option in menu.options}) == len(menu.options) <= 25
            assert all(len(text or "") <= 100 for option in menu.options for text in option[:3])
        for moves in (c.moves for c, _ in choices(hand.controls) if isinstance(c, MakeMoves)):
            offered.add(moves[0])
            if moves[1:]:
                after(state, player, *moves)
    assert offered == set(SWING.legal_moves(state, player))


def check_table(state):
    names = LONG_NAMES[: len(state.seats)]
    assert len(SCREENS.board(SWING.view(state, None), names).text) <= 2400
    views = [SWING.view(state, player) for player in range(len(names))]
    assert len(SCREENS.open_hands(views, names)) <= 1200


@pytest.mark.parametrize("mode", MODES)
def test_whole_games(mode):
    names, history = LONG_NAMES[: MODES[mode]], []
    for step, (state, events) in enumerate(random_game(mode, 1)):
        history += events
        check_table(state)
        if step % 2 or state.outcome:
            check_panel(state, (*SWING.waiting_on(state), 0)[0])
        for player in SWING.waiting_on(state):
            view = SWING.view(state, player)
            assert all(SCREENS.describe(m, view, names) for m in SWING.legal_moves(state, player))
    assert max(map(len, SCREENS.story(seen_by(history, 0), names, 0))) <= 600
    assert 1 <= len(SCREENS.highlights(seen_by(history, None), names)) <= 3


def full_room(phase, others):
    """Six Hosts at the cap, with the wordiest cards, and a hand of 45 different ones."""
    wordy = sorted(catalogue().values(), key=lambda c: -len(c.name + rules_text(c)))
    guests = [card.id for card in wordy if card.type == "guest"][:6]
    state = position(phase, [guests + others] * 6, [card.id for card in wordy[:45]], "orgy")
    worn = tuple(card.id for card in wordy if card.equips)
    tags = tuple(tag for tag in HASHTAGS if tag != "smooth")
    seats = [
        seat._replace(
            room=(
                *(p._replace(prowess=12, equipped=worn, hashtags=tags) for p in seat.room[:6]),
                *seat.room[6:],
            ),
            laundry=tuple(catalogue()),
        )
        for seat in state.seats
    ]
    return state._replace(seats=tuple(seats), hands=state.hands[:1] * 6)


@pytest.mark.parametrize(
    "others",
    [
        ["chocolate-fountain"] * 6,
        ["chocolate-fountain", "ceiling-mirror", "grand-gesture", *["perfect-timing"] * 3],
    ],
    ids=["Seducers", "Moves"],
)
def test_a_full_room_of_six_hosts_and_a_hand_of_45(others):
    foreplay, seduction = full_room("foreplay", others), full_room("seduction", others)
    spread = after(seduction, 0, *(f"seduce {host}0 {host}" for host in range(1, 6)))
    resisting = after(seduction, 0, "all 1", "done")
    blocking = after(resisting, 1, *(f"resist {at}1 {at}0" for at in range(1, 6)))
    for state, player in (
        (foreplay, 0),
        (foreplay, 3),
        (after(foreplay, 0, "done"), 2),
        (seduction, 0),
        (spread, 0),
        (resisting, 0),
        (resisting, 1),
        (blocking, 1),
    ):
        check_table(state)
        check_panel(state, player)
