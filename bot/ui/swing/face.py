"""The parts of SWING!'s display, gathered as a table expects them."""

from collections.abc import Mapping

from bot.games.swing import View
from bot.ui.face import Face, Names
from bot.ui.swing.board import board, open_hands
from bot.ui.swing.choices import describe
from bot.ui.swing.hand import hand
from bot.ui.swing.rules import pages
from bot.ui.swing.story import highlights, story
from bot.wording import listed, say


class SwingFace:
    story_span = 100
    board = staticmethod(board)
    open_hands = staticmethod(open_hands)
    hand = staticmethod(hand)
    describe = staticmethod(describe)
    highlights = staticmethod(highlights)
    story = staticmethod(story)
    rules = staticmethod(pages)

    def seating_note(self, rules: Mapping[str, str], names: Names) -> str | None:
        seated = [name.text for name in names] + [say("swing_table.seating.empty")] * 4
        pairs = {"one": listed(seated[0:4:2]), "other": listed(seated[1:4:2])}
        mode = say(f"swing_table.seating.{rules['mode']}", **pairs)
        return say("swing_table.seating.note", mode=mode)


FACE: Face[View] = SwingFace()
