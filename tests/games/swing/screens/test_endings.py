"""Who leads, who would win, and how a recap explains the win."""

import pytest

from bot.games.swing.rules import SWING
from bot.games.swing.rules.state import ROUND_LIMIT
from bot.games.swing.screens import SCREENS
from tests.games.swing.screens.support import (
    LONG_NAMES,
    NAMES,
    after,
    button,
    holder,
    labels,
    moves_of,
    panel,
    position,
)


def received(state, host, *shares):
    seats = list(state.seats)
    seats[host] = seats[host]._replace(meter=sum(points for _, points in shares), received=shares)
    return state._replace(seats=tuple(seats))


def board(state):
    return SCREENS.board(SWING.view(state, None), NAMES[: len(state.seats)])


def triad(*shares):
    """Ada's Lumberjack can give Bo 4."""
    return received(position("seduction", [["lumberjack"], [], []], mode="triad"), 1, *shares)


def test_a_crowd_is_told_who_leads_on_each_meter():
    state = triad((2, 6), (0, 3))
    assert "Bo **9** (Cy)" in panel(state).text
    assert "Bo **9** (you)" in panel(state, 2).text
    assert "Cy leads on it, with 6" in board(state).text
    assert "Bo **9** (Cy)" in board(state).short
    assert "6 from Cy, 3 from you" in panel(state, focus="room 1 0").text


@pytest.mark.parametrize(
    ("shares", "said", "style", "winner"),
    [
        ([(2, 15), (0, 5)], "Cy wins", "danger", 2),
        # In a tie, whoever added last.
        ([(0, 8), (2, 12)], "you win", "success", 0),
    ],
)
def test_a_seduction_that_would_end_the_game_names_the_winner(shares, said, style, winner):
    state = triad(*shares)
    seduce = button(panel(state), "Seduce Bo")
    assert (seduce.label, seduce.style) == (f"Seduce Bo: 20 → 24 · {said}", style)
    assert after(state, 0, *moves_of(seduce)).outcome.winners == (winner,)
    assert {"Seduce Cy: 0 → 4", "Pass"} <= set(labels(panel(state)))
    planned = panel(after(state, 0, "seduce 10 1"))
    assert f"Play as planned · {said}" in labels(planned)
    assert f"This would end the game: {said}" in planned.text


def test_a_bottom_is_warned_until_their_answer_is_enough():
    state = position("seduction", [["lumberjack"], ["shameless-flirt"]], meters=(0, 20))
    state = after(state, 0, "seduce 10 1", "done")
    assert "Pass · Ada wins" in labels(panel(state, 1))
    answered = panel(after(state, 1, "resist 11 10"), 1)
    assert "Play as planned" in labels(answered)
    assert "end the game" not in answered.text


def test_a_trigger_that_would_end_the_game_is_announced_in_foreplay():
    state = position("foreplay", [["torch-singer"], []], ["fan-dancer"], meters=(0, 22))
    assert "Play 1 card · you win" in labels(panel(after(state, 0, "introduce fan-dancer")))


def test_the_last_pass_before_sunrise_names_the_winner():
    state = received(position("aftercare", [[], []], ["lumberjack"]), 0, (1, 3))
    assert "Pass and end turn" in labels(panel(state))
    assert "Pass and end turn · Bo wins" in labels(panel(state._replace(turn=ROUND_LIMIT * 2)))


def test_a_couple_wins_together_and_only_at_the_second_orgasm():
    state = position("seduction", [["lumberjack"], [], [], []], mode="couples")
    state = received(state, 1, (0, 22))
    assert "Seduce Bo: 22 → 24" in labels(panel(state))
    assert "Seduce Bo: 22 → 24 · you win with Cy" in labels(panel(received(state, 3, (2, 24))))


def test_the_longest_names_leave_room_for_the_result():
    state = position("seduction", [["lumberjack"] * 2, [], []], mode="triad")
    hand = SCREENS.hand(holder(received(state, 1, (2, 20)), 0, LONG_NAMES))
    assert button(hand, "Seduce").label.endswith("20 → 24 · you lose")


@pytest.mark.parametrize(
    ("giver", "said"), [(1, "Ada added the last point solo"), (0, "Ada got there unaided")]
)
def test_only_a_host_who_had_no_help_got_there_unaided(giver, said):
    state = received(position("seduction", [["ceiling-mirror"], []]), 0, (giver, 23))
    use = next(move for move in SWING.legal_moves(state, 0) if move.verb == "use")
    text = board(after(state, 0, use, "done")).text
    assert said in text
    assert "whoever brings either meter to 24" in text


def test_the_board_of_a_game_from_the_first_set_gains_no_line():
    state = triad((2, 6))
    assert "leads" not in board(state._replace(rules=state.rules._replace(card_set=1))).text
