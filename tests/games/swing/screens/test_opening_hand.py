import pytest

from tests.games.swing.screens.support import buttons, panel, position


@pytest.mark.parametrize(("locations", "lit"), [(0, "Redraw"), (2, "Keep"), (5, "Redraw")])
def test_the_lit_button_follows_the_advice(locations, lit):
    state = position("redraw", [[], []], ["locksmith", *["chaise-longue"] * locations])
    assert [each.label for each in buttons(panel(state)) if each.style == "success"] == [lit]
