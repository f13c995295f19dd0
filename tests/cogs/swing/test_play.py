"""SWING! played through the real cogs."""

import pytest

from bot.games.swing.rules import catalogue, starters
from tests.cogs.swing.support import adult, arrange, play_to_the_end, seat


@pytest.mark.parametrize(
    ("mode", "others", "computers"),
    [("monogamous", 1, 0), ("triad", 0, 2), ("couples", 1, 2), ("orgy", 0, 5)],
)
async def test_each_mode_is_played_to_its_end(club, ada, mode, others, computers):
    people = await seat(club, ada, others, mode=mode, computers=computers)
    runner = club.live()
    await play_to_the_end(club, people)
    outcome, table = runner.table.state.outcome, club.table()
    verdict = table.text.splitlines()[0]
    assert runner.table.state.rules.mode == mode
    assert " win" in verdict
    assert {p for p, s in enumerate(runner.table.seats) if s.name in verdict} == set(
        outcome.winners
    )
    assert "Orgasm" in table.text
    assert table.button("Rematch")


async def test_a_finished_game_reaches_the_leaderboard_the_stats_and_the_replays(club, ada):
    people = await seat(club, ada, 1)
    await play_to_the_end(club, people)
    board = await ada.command("swing leaderboard")
    assert "Ada" in board.text
    assert "Bo" in board.text
    assert "SWING!" in (await ada.command("swing stats", player=people[1].actor)).text
    replay = await ada.command("swing replay")
    assert replay.ephemeral
    assert "Ada" in repr(replay.components)


@pytest.mark.parametrize(
    ("computers", "mode"),
    [(0, "monogamous"), (1, "monogamous"), (2, "triad"), (3, "orgy"), (5, "orgy")],
)
async def test_the_mode_follows_from_the_number_of_computers(club, ada, computers, mode):
    await ada.command("swing play", computers=computers)
    assert club.live().table.rules["mode"] == mode


async def test_too_many_computers_for_the_mode_opens_nothing(club, ada):
    answer = await ada.command("swing play", mode="triad", computers=3)
    assert "only 2 computers" in answer.text
    assert club.live() is None


async def win_at_once(club, host):
    await arrange(club, "seduction", [["lumberjack"], []], meters=(0, 23))
    await host.tap(host.hand, "Seduce")


async def test_a_round_robin_ends_at_a_majority_and_keeps_the_chosen_deck(club, ada):
    starter = next(iter(starters().values()))
    await ada.command("swing play", computers=1, best_of=3)
    await ada.pick(await ada.tap(club.table(), "Deck"), starter.key)
    for game in (1, 2):
        assert f"Game {game}, best of 3" in club.table().text
        await ada.tap(club.table(), "Start")
        assert club.live().table.seats[0].deck.cards == starter.cards
        await win_at_once(club, ada)
        if game == 1:
            await ada.tap(club.table(), "Rematch")
            assert "series" not in club.tables()[0].text
    assert "Ada takes the series" in club.table().text


async def test_a_perfect_performance_is_celebrated_and_all_win(club, ada):
    await seat(club, ada, 1)
    await arrange(club, "seduction", [["ceiling-mirror"], []], meters=(23, 23))
    await ada.tap(ada.hand, "Ceiling Mirror")
    await ada.tap(ada.hand, "Play")
    assert "Perfect Performance!" in club.table().text
    assert "Ada and Bo win" in club.table().text


async def test_a_bottom_is_asked_only_when_they_have_an_answer(club, ada):
    _, bo, cy = await seat(club, ada, 2, mode="triad")
    hands = [["hot-tub"], ["lumberjack"], ["secret-admirer"]]
    await arrange(club, "foreplay", [["locksmith"], [], []], hands)
    await ada.tap(ada.hand, "Pass")
    assert not bo.hand.moves
    assert not ada.hand.moves
    await club.wait(19)
    await cy.tap(cy.hand, "Secret Admirer")
    await cy.tap(cy.hand, "Play")
    assert "Cy Introduced Secret Admirer" in club.table().text
    await ada.tap(ada.hand, "Seduce Bo")
    assert club.live().table.state.seats[1].meter == catalogue()["locksmith"].prowess
    assert "Your turn: Foreplay" in bo.hand.text


async def test_a_quiet_bottom_is_asked_only_when_seduced(club, ada):
    _, bo = await seat(club, ada, 1)
    await arrange(club, "foreplay", [["locksmith"], ["slow-dancer"]], [["hot-tub"], ["swoon"]])
    await bo.tap(bo.hand, "Ask only if Seduced")
    assert bo.hand.button("Ask every turn")
    await ada.tap(ada.hand, "Pass")
    await ada.tap(ada.hand, "Seduce Bo")
    assert "Ada is Seducing you" in bo.hand.text


async def test_a_bottom_who_is_looking_round_the_room_is_still_asked(club, ada):
    _, bo = await seat(club, ada, 1)
    await arrange(club, "seduction", [["locksmith"], ["slow-dancer"]])
    await bo.tap(bo.hand, "Room")
    await ada.tap(ada.hand, "Seduce Bo")
    assert bo.hand.button("Slow Dancer")


async def test_three_silent_bottoms_default_together_and_stay_unnamed(club, ada):
    _, *bottoms = await seat(club, ada, 3, mode="orgy")
    await arrange(club, "foreplay", [["locksmith"], [], [], []], [["hot-tub"], *[["swoon"]] * 3])
    await ada.tap(ada.hand, "Pass")
    await club.wait(29)
    assert all(bottom.hand.moves for bottom in bottoms)
    assert len(club.messages()) == 1
    await club.wait(2)
    assert not any(bottom.hand.moves for bottom in bottoms)
    assert "Your turn: Seduction" in ada.hand.text
    assert all(seat.attended and not seat.timeouts for seat in club.live().table.seats)


async def test_an_early_answer_changes_nothing_that_others_see(club, ada):
    _, bo, cy = await seat(club, ada, 2, mode="triad")
    await arrange(club, "foreplay", [["locksmith"], [], []], [["hot-tub"], ["swoon"], ["swoon"]])
    await ada.tap(ada.hand, "Pass")
    before = [seen.components for seen in (club.table(), ada.hand, cy.hand)]
    await bo.tap(bo.hand, "Swoon")
    await bo.tap(bo.hand, "Play")
    assert [seen.components for seen in (club.table(), ada.hand, cy.hand)] == before


async def test_a_plan_outlives_a_restart_and_can_still_be_undone(club, ada):
    await seat(club, ada, 1)
    await arrange(club, "foreplay", [[], []], [["lumberjack"], []])
    await ada.tap(ada.hand, "Lumberjack")
    await club.restart()
    assert "Lumberjack" not in club.table().text
    await ada.tap(ada.hand, "Undo")
    assert ada.hand.button("Lumberjack")


async def test_a_choice_that_does_not_fit_as_a_button_is_played_from_the_menu(club, ada):
    await seat(club, ada, 1)
    guests = [card.id for card in catalogue().values() if card.type == "guest"][:14]
    await arrange(club, "foreplay", [[], []], [guests, []])
    option = ada.hand.menus[0]["options"][-1]
    await ada.pick(ada.hand, option["value"])
    await ada.tap(ada.hand, "Play 1 card")
    assert f"Ada Introduced {option['label'].split(' · ')[0]}" in club.table().text


async def test_only_someone_seated_in_a_lobby_chooses_a_deck(club, ada):
    await ada.command("swing play", computers=1)
    bo = await adult(club, "Bo")
    assert not (await bo.tap(club.table(), "Deck")).menus
    chooser = await ada.tap(club.table(), "Deck")
    # A restarted bot cannot take the chooser away.
    await club.restart()
    await ada.tap(club.table(), "Start")
    assert "started" in (await ada.pick(chooser, next(iter(starters())))).text
    assert club.live().table.seats[0].deck is None


async def test_only_whoever_missed_an_answer_is_told(club, ada):
    _, bo, cy = await seat(club, ada, 2, mode="triad")
    await arrange(club, "foreplay", [["locksmith"], [], []], [["hot-tub"], ["swoon"], ["swoon"]])
    await ada.tap(ada.hand, "Pass")
    await cy.tap(cy.hand, "Pass")
    runner = club.live()
    told = len(runner.view.history)
    await club.wait(31)
    assert "a computer answered for you" in bo.hand.text
    assert not any("⏰" in seen.text for seen in (club.table(), ada.hand, cy.hand))
    assert "timeout" not in [event.kind for event in runner.view.history[told:]]
    await club.restart()
    await bo.tap(bo.hand, "Refresh")
    assert "a computer answered for you" in bo.hand.text
    await arrange(club, "foreplay", [["locksmith"], [], []], [["hot-tub"], ["swoon"], []])
    await ada.tap(ada.hand, "Refresh")
    await ada.tap(ada.hand, "Pass")
    await bo.tap(bo.hand, "Pass")
    assert "⏰" not in bo.hand.text
