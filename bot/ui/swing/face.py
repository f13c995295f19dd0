"""The parts of SWING!'s display, gathered as a table expects them."""

from collections.abc import Mapping

from bot.games.swing import View
from bot.ui.face import Face
from bot.ui.swing.board import board, open_hands
from bot.ui.swing.choices import describe
from bot.ui.swing.hand import hand
from bot.ui.swing.rules import pages
from bot.ui.swing.story import highlights, story
from bot.wording import say


class SwingFace:
    story_span = 100
    board = staticmethod(board)
    open_hands = staticmethod(open_hands)
    hand = staticmethod(hand)
    describe = staticmethod(describe)
    highlights = staticmethod(highlights)
    story = staticmethod(story)
    rules = staticmethod(pages)

    def seating_note(self, rules: Mapping[str, str], players: int) -> str | None:
        return say("swing_table.seating.note", mode=say(f"swing_table.seating.{rules['mode']}"))


FACE: Face[View] = SwingFace()
