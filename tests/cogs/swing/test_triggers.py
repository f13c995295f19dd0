"""The second set's cards at a real table."""

from bot.games.swing.rules import newest_set, starters
from tests.cogs.swing.support import arrange, play_to_the_end, seat


async def test_a_trigger_is_previewed_in_private_then_told_to_all(club, ada):
    _, bo = await seat(club, ada, 1)
    await arrange(club, "foreplay", [["torch-singer"], []], [["fan-dancer"], []])
    await ada.tap(ada.hand, "Fan Dancer")
    assert "Sets off your Torch Singer (2 Pleasure)" in ada.hand.text
    assert "✨" not in club.table().text + bo.hand.text
    await club.restart()
    await ada.tap(ada.hand, "Play")
    await bo.tap(bo.hand, "Refresh")
    assert "Set off: Ada's Torch Singer (2 Pleasure)" in club.table().text
    assert club.live().table.state.seats[1].meter == 2


async def test_a_new_starter_can_be_chosen_and_played_to_the_end(club, ada):
    await ada.command("swing play", computers=1)
    chooser = await ada.tap(club.table(), "Deck")
    assert [option["value"] for option in chooser.menus[0]["options"]] == list(starters())
    await ada.pick(chooser, "flattery")
    await ada.tap(club.table(), "Start")
    assert club.live().table.state.rules.card_set == newest_set()
    await play_to_the_end(club, [ada])
    assert "win" in club.table().text
