"""What a game provides so that it can be shown at a table."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Any, Generic, NamedTuple, Protocol, Self, TypeAlias, TypeVar

from pydantic import Field

from bot.engine import Event, Move
from bot.panels.controls import AtTable, Control, picked
from bot.panels.panel import Block, Button, Picture

View = TypeVar("View")
View_contra = TypeVar("View_contra", contravariant=True)


class Name(NamedTuple):
    """A player's name, unique at the table, with a mark if a computer plays the seat."""

    # Safe in markdown.
    text: str
    # For buttons, menus, pictures and downloads.
    label: str


Names: TypeAlias = Sequence[Name]


@dataclass(frozen=True)
class Board:
    """The public state of play. The text is complete without the picture."""

    text: str
    accent: int | None = None
    picture: Picture | None = None
    # Two or three lines that name every player, for a table that chat keeps burying.
    short: str | None = None


class Digest(NamedTuple):
    """Several turns in short, for one reader."""

    # All that happened to the reader and their cards, oldest first.
    own: Sequence[str]
    # One short line for each other player who did anything.
    others: Sequence[str]


class TablePage(StrEnum):
    """The pages that every hand has. Any other focus belongs to the game."""

    MORE = "!more"
    HINT_WARNING = "!hint"
    # Followed by a space and the moves.
    CONFIRM = "!ask"
    # Followed by the page and the focus to go back to, each after a space.
    LOG = "!log"


class Moves(tuple[Move, ...]):
    """Made as one, and written `move;move`."""

    @classmethod
    def parse(cls, text: str) -> Self:
        return cls(map(Move.parse, text.split(";")))

    def __str__(self) -> str:
        return ";".join(map(str, self))


class MakeMoves(AtTable, action="move"):
    decision: int
    moves: Moves


class Look(AtTable, action="look"):
    decision: int
    focus: Annotated[TablePage | str, Field(union_mode="left_to_right")]


class Choose(AtTable, action="choose"):
    """A hand's menu. Each option holds moves, or `?` and a focus."""

    decision: int
    menu: str
    picks: tuple[str, ...] = picked()

    def meant(self) -> Look | MakeMoves:
        text = ";".join(self.picks)
        if text and not text.startswith("?"):
            return MakeMoves(self.table_id, self.decision, Moves.parse(text))
        return Look.read((self.table_id, str(self.decision), text[1:]), ())


class ToggleQuiet(AtTable, action="quiet"): ...


class Holder(NamedTuple, Generic[View]):
    """One player's seat, as their private panel is drawn."""

    view: View
    # Empty out of turn.
    moves: Sequence[Move]
    names: Names
    table_id: str
    decision: int
    # The page or sub-menu they opened. Empty again after each of their decisions.
    focus: str = ""
    # They have not yet made a move at this table.
    first_hand: bool = False
    # They want to be asked out of turn only when it matters; see `Game.may_skip`.
    quiet: bool = False
    # They want to be asked before a card is played.
    confirm: bool = False
    # What the story and the table's own parts leave of a phone's screen; see `panels.height`.
    height: float = 480

    def play(self, *moves: Move) -> Control:
        """The control that makes these moves as one. Discord allows 100 characters."""
        return MakeMoves(self.table_id, self.decision, Moves(moves))

    def reveal(self, *moves: Move) -> Control:
        """As `play`, for moves that put a card down for all to see."""
        ask = f"{TablePage.CONFIRM} {Moves(moves)}"
        return self.look(ask) if self.confirm else self.play(*moves)

    def look(self, focus: str) -> Control:
        """The control that redraws the panel with this focus."""
        return Look(self.table_id, self.decision, focus)

    def menu(self, name: str) -> Control:
        """The control of a menu whose values come from `option` or `look_option`."""
        return Choose(self.table_id, self.decision, name)

    def toggle_quiet(self) -> Control:
        return ToggleQuiet(self.table_id)

    @staticmethod
    def option(*moves: Move) -> str:
        return str(Moves(moves))

    @staticmethod
    def look_option(focus: str) -> str:
        return f"?{focus}"


@dataclass(frozen=True)
class Hand:
    """A private panel. The table adds a title, the story, the timer and a row of buttons.

    Keep to 2,800 characters and 29 components.
    """

    # What is going on and what to do, in words that need no button to make sense.
    text: str
    controls: Sequence[Block]
    accent: int | None = None
    # At most two, placed above "Refresh".
    extras: Sequence[Button] = ()
    # It had to leave things out, and would be better for a shorter story.
    cramped: bool = False


class Page(NamedTuple):
    title: str
    text: str


class GameScreens(Protocol[View_contra]):
    """Gets views and filtered events only, so it cannot leak a card."""

    # How many of the latest events hold the last few lines of the story, whole.
    story_span: int

    def board(self, view: View_contra, names: Names) -> Board:
        """From a spectator's view. Keep to 2,400 characters."""

    def hand(self, holder: Holder[Any]) -> Hand: ...

    def story(self, events: Sequence[Event], names: Names, reader: int | None) -> list[str]:
        """These events in words, oldest first, about a line to a move. They may begin mid-turn."""

    def digest(self, events: Sequence[Event], names: Names, reader: int) -> Digest:
        """What happened since the reader last moved. It may be a whole game."""

    def open_hands(self, views: Sequence[View_contra], names: Names) -> str:
        """Every player's cards, from every player's view, for replays. Keep to 1,200 characters."""

    def highlights(self, events: Sequence[Event], names: Names) -> list[str]:
        """Up to three true things worth retelling, from a whole game's public events."""

    def describe(self, move: Move, view: View_contra, names: Names) -> str:
        """A move as an instruction, for hints: "Play a Red SLAP"."""

    def rules(self) -> Sequence[Page]:
        """The first page teaches the game in one screen."""

    def seating_note(self, rules: Mapping[str, str], names: Names) -> str | None:
        """A line for the lobby, such as who partners whom."""
