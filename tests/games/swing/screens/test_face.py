"""What the panel, the table and the story say."""

import pytest

from bot.engine import Move, seen_by
from bot.games.swing.rules import DONE, HASHTAGS, SWING, catalogue, hashtag_text, rules_text
from bot.games.swing.rules.events import (
    Over,
    Pleased,
    TurnBegan,
)
from bot.games.swing.screens import SCREENS
from bot.panels.height import height
from bot.panels.panel import rows
from bot.tables.events import (
    TimedOut,
)
from tests.games.swing.screens.support import (
    NAMES,
    after,
    button,
    choices,
    every_page,
    labels,
    moves_of,
    panel,
    position,
    random_game,
)
from tests.support.events import facts_of


def prowess(card):
    return catalogue()[card].prowess


def test_the_words_alone_say_what_each_card_costs_and_does_and_which_can_be_played():
    state = position("foreplay", [[], []], ["lip-bite", "living-legend"], inspiration=3)
    hand = panel(state)
    playable, rest = hand.text.split("Not now:")
    assert "Your turn" in playable
    for text, card in ((playable, catalogue()["lip-bite"]), (rest, catalogue()["living-legend"])):
        assert f"cost {card.cost} · {rules_text(card)}" in text
    assert hashtag_text("smooth") in rest
    assert [label.split(" ·")[0] for label in labels(hand)] == ["Lip Bite", "Pass to Seduction"]


def test_a_cramped_hand_keeps_every_choice_and_its_cards_are_a_tap_away():
    held = [card for card in catalogue().values() if card.type == "guest"][:8]
    state = position("foreplay", [[], []], [card.id for card in held])
    hand = panel(state, height=350)
    assert height([hand.text, *hand.controls, *rows(hand.extras)]) <= 350
    offered = [(str(control.moves), taps) for control, taps in choices(hand.controls)]
    assert {taps for _, taps in offered} == {1, 2}
    assert {move for move, _ in offered} == set(map(str, SWING.legal_moves(state, 0)))
    first = panel(state, focus=hand.extras[0].control.focus)
    assert rules_text(held[0]) in first.text
    pages = "".join(page.text for page in every_page(state, 0))
    assert all(rules_text(card) in pages and card.flavour in pages for card in held)


def test_a_plan_pays_by_itself_and_can_be_undone():
    state = position("foreplay", [[], []], ["lumberjack"])
    planned = after(state, 0, *moves_of(button(panel(state), "Lumberjack")))
    assert f"Inspiration **{9 - catalogue()['lumberjack'].cost}** of 9" in panel(planned).text
    assert labels(panel(planned)) == ["Play 1 card", "Undo"]
    assert panel(after(planned, 0, *moves_of(button(panel(planned), "Undo")))) == panel(state)


def test_one_tap_seduces_with_all_for_what_its_label_promises():
    state = position("seduction", [["lumberjack", "locksmith"], []])
    points = prowess("lumberjack") + prowess("locksmith")
    all_in = button(panel(state), f"Seduce Bo with all: 0 → {points}")
    assert after(state, 0, *moves_of(all_in)).seats[1].meter == points


def test_a_bottom_sees_what_resisting_would_save_before_choosing():
    state = position("seduction", [["lumberjack"], ["shameless-flirt"]], meters=(0, 21))
    state = after(state, 0, "seduce 10 1", "done")
    assert "your meter 21 → **24, Orgasm!**" in panel(state, 1).text
    state = position("seduction", [["lumberjack"], ["shameless-flirt"]], meters=(0, 5))
    state = after(state, 0, "seduce 10 1", "done")
    resisted = after(state, 1, "resist 11 10", "done").seats[1].meter
    unresisted = after(state, 1, "done").seats[1].meter
    assert f"your meter 5 → **{resisted}** instead of {unresisted}" in panel(state, 1).text


def test_a_choice_of_target_can_be_left_with_back():
    state = position("foreplay", [["locksmith", "locksmith"], []], ["feather-boa"])
    focus = button(panel(state), "Feather Boa").control.focus
    asked = panel(state, focus=focus)
    assert [label.split(" ")[:2] for label in labels(asked)] == [
        ["Locksmith", "(1)"],
        ["Locksmith", "(2)"],
        ["Back"],
    ]
    assert panel(state, focus=button(asked, "Back").control.focus) == panel(state)


@pytest.mark.parametrize("focus", ["pick swoon 0", "main - 99", "room 7 0", "x", "main - ²"])
def test_a_stale_focus_still_shows_the_hand(focus):
    assert "Lumberjack" in panel(position("foreplay", [[], []], ["lumberjack"]), focus=focus).text


def test_a_first_hand_is_told_the_aim_and_the_toggle_names_its_other_setting():
    state = position("foreplay", [[], []])
    assert "meter to 24" in panel(state, first_hand=True).text
    assert "meter to 24" not in panel(state).text
    assert labels(panel(state, 1)) == ["Ask only if Seduced"]
    assert labels(panel(state, 1, quiet=True)) == ["Ask every turn"]


def test_others_see_nothing_of_a_hand_or_a_plan():
    state = position("foreplay", [[], []], ["lumberjack", "swoon"])
    planned = after(state, 0, "introduce lumberjack")
    pages = list(every_page(planned, 1))
    assert pages == list(every_page(state, 1))
    assert "Swoon" not in repr(pages) + repr(SCREENS.board(SWING.view(planned, None), NAMES[:2]))


def test_the_table_shows_each_meter_guest_and_inspiration():
    state = position("foreplay", [["lumberjack"], ["locksmith"]], meters=(5, 17), inspiration=3)
    board = SCREENS.board(SWING.view(state, None), NAMES[:2])
    ada, bo = board.text.split("**Bo**")
    assert all(fact in ada for fact in ("**5**/24", "Lumberjack", "Inspiration 3 of 3"))
    assert all(fact in bo for fact in ("**17**/24", "Locksmith", "Inspiration 3 of 3"))
    assert board.picture.draw().startswith(b"\x89PNG")


def test_the_story_names_who_acted_and_who_was_hit():
    state = position("seduction", [["lumberjack"], ["shameless-flirt"]])
    state, first = SWING.apply(after(state, 0, "seduce 10 1"), 0, DONE)
    state, second = SWING.apply(after(state, 1, "resist 11 10"), 1, DONE)
    events = [*first, TimedOut(1, False), *second]
    told = SCREENS.story(seen_by(events, 1), NAMES[:2], 1)
    points = state.seats[1].meter
    assert told[:2] == [
        "Ada Seduced you with Lumberjack.",
        "You resisted Lumberjack with Shameless Flirt.",
    ]
    assert f"Ada gave you **{points} Pleasure**: {points} of 24." in told
    assert told[2].startswith("To the Laundry: ")
    assert "your Shameless Flirt" in told[2]
    assert told[-1].startswith("Turn 2: over to you. You drew ")
    assert not any("drew" in line for line in SCREENS.story(seen_by(events, 0), NAMES[:2], 0))


def test_the_first_top_is_shown_with_the_guests_revealed():
    _, events = next(random_game("triad", 3))
    line = SCREENS.story(seen_by(events, None), NAMES[:3], None)[0]
    assert all(catalogue()[guest].name in line for _, guest in facts_of(events[0])["rounds"][0])
    assert line.endswith(f"First Top: {NAMES[events[0].player].text}.")


def test_highlights_are_added_up_from_the_events():
    events = [
        TurnBegan(0, 7),
        Pleased(0, 1, 5, 20, "lumberjack"),
        Pleased(0, 1, 4, 24, "locksmith"),
        Pleased(0, 0, 9, 22, "me-time"),
        Over(None, (0,), "orgasm", (9, 0)),
    ]
    assert SCREENS.highlights(events, NAMES[:2]) == [
        "Deciding card: Ada's Locksmith took Bo from 20 to 24.",
        "Ada gave 9 Pleasure in turn 7 alone.",
        "Star of the night: Ada's Lumberjack, with 5 Pleasure.",
    ]
    events[-1] = Over(None, (0,), "round_limit", (9, 0))
    assert SCREENS.highlights(events, NAMES[:2])[2:] == ["Ada held on at 22."]


def test_a_hint_names_the_card_and_its_target():
    view = SWING.view(position("seduction", [["swoon"], ["locksmith"]]), 0)
    assert SCREENS.describe(Move.of("use", 10, 11), view, NAMES) == "Use Swoon on Bo's Locksmith"


def test_the_rules_are_short_and_explain_every_hashtag():
    pages = SCREENS.rules()
    assert len(pages[0].text) < 700
    assert max(len(page.text) for page in pages) < 1100
    assert all(hashtag_text(tag) in "".join(page.text for page in pages) for tag in HASHTAGS)
