"""The recap says what the result says."""

from tests.tables.room import position


async def test_a_last_card_played_by_a_timeout_is_told_as_a_computers_win(club):
    ann, ben = await club.members("Ann", "Ben")
    await club.start(ann, ben)
    await club.rig(position("red", "blue blue"))
    await club.wait(61)
    recap = club.table().text
    assert recap.startswith("## 🏆 🤖 Ann wins!\n-# A computer won it for Ann, so it doesn't count")
    assert "No rating moved" in recap
    assert "1 card was played, with 0 swaps." in recap
    await ann.tap(club.table(), "Rematch")
    assert "Ann 0 · Ben 0" in club.table().text
