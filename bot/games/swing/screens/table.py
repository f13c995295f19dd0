"""The parts of SWING!'s display, gathered as a table expects them."""

from collections.abc import Mapping

from bot.games.swing.rules import View
from bot.games.swing.screens.board import board, open_hands
from bot.games.swing.screens.choices import describe
from bot.games.swing.screens.digest import digest
from bot.games.swing.screens.hand import hand
from bot.games.swing.screens.rules import pages
from bot.games.swing.screens.story import highlights, story
from bot.panels.game_screens import GameScreens, Names
from bot.wording import listed, say


class SwingScreens:
    story_span = 100
    board = staticmethod(board)
    open_hands = staticmethod(open_hands)
    hand = staticmethod(hand)
    describe = staticmethod(describe)
    highlights = staticmethod(highlights)
    digest = staticmethod(digest)
    story = staticmethod(story)
    rules = staticmethod(pages)

    def seating_note(self, rules: Mapping[str, str], names: Names) -> str | None:
        seated = [name.text for name in names] + [say("swing_table.seating.empty")] * 4
        pairs = {"one": listed(seated[0:4:2]), "other": listed(seated[1:4:2])}
        mode = say(f"swing_table.seating.{rules['mode']}", **pairs)
        return say("swing_table.seating.note", mode=mode)


SCREENS: GameScreens[View] = SwingScreens()
