"""The longest messages still fit Discord in every language."""

import pytest

from bot.games.swing.rules import SWING
from bot.games.swing.screens import SCREENS
from bot.panels.text import length
from bot.wording import speaking
from tests.games.swing.screens.support import LONG_NAMES, after, panel
from tests.games.swing.screens.test_limits import full_room

# Of a panel's 4,000 characters. The rest is for the title, the clock and the story.
MOST = 3200


@pytest.mark.slow
def test_a_full_room_of_six_hosts(code):
    seduction = full_room("seduction", ["chocolate-fountain"] * 6)
    resisting = after(seduction, 0, "all 1", "done")
    with speaking(code):
        for state, player in ((full_room("foreplay", []), 0), (seduction, 0), (resisting, 1)):
            hand = panel(state, player, names=LONG_NAMES)
            assert (
                length(hand.text + "".join(b for b in hand.controls if isinstance(b, str))) <= MOST
            )
            assert length(SCREENS.board(SWING.view(state, None), LONG_NAMES).text) <= MOST
