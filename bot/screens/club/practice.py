"""A practice game's panel: the game's own hand, between its client's words and buttons.

A client, such as a lesson or a puzzle, names its own control and handles it in its own cog:

    class PuzzleTap(PracticeTap, action="puzzle"): ...

    @on_control(guards.by_game)  # the age gate; it works in DMs and user installs
    async def tapped(self, reply: Reply, tap: PuzzleTap) -> None:
        now = Practice(game, position_called(tap.name)).after(tap.path)
        if tap.moves and is_right(now, tap.moves):  # the client judges each tap
            now = now.play(*tap.moves).answered(best_reply)  # and moves for the opponents
        screens = self.bot.games[tap.game].screens
        await reply.update(practice_panel(now, screens, names, tap, above=title, buttons=[share]))

A command begins one with `follow(bot, reply, PuzzleTap(game, name, ""))`. Of an id's 100
characters, about 35 go to a move and one to each move in the path. The rest are the client's.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import takewhile
from typing import Any, Self

from bot.club.practice import Practice
from bot.engine import Move, seen_by
from bot.panels.controls import Control, OfGame, picked
from bot.panels.game_screens import GameScreens, Holder, Moves, Names, ToggleQuiet
from bot.panels.names import names_of
from bot.panels.panel import Block, Button, Panel, panel, rows
from bot.panels.text import lines
from bot.wording import say

# What `PracticeTap.ask` begins with, unless it holds moves.
_LOOK, _MENU = "?", "#"
MOST_NEWS = 6


class PracticeTap(OfGame):
    """Any tap on a practice hand. With neither moves nor a focus, it only redraws."""

    # The client's own word for the position, and for whatever else it must remember. No colon.
    name: str
    # `Practice.path`, as of the panel that was tapped.
    path: str
    ask: str = ""
    picks: tuple[str, ...] = picked()

    @property
    def moves(self) -> Moves:
        """What the person wants to play, which may not be legal."""
        meant = self._meant
        return Moves.parse(meant) if meant and not meant.startswith(_LOOK) else Moves()

    @property
    def focus(self) -> str:
        return self._meant[1:] if self._meant.startswith(_LOOK) else ""

    @property
    def _meant(self) -> str:
        return ";".join(self.picks or ()) if self.ask.startswith(_MENU) else self.ask

    def at(self, now: Practice, ask: str = "") -> Self:
        return replace(self, path=now.path, ask=ask, picks=())


@dataclass(frozen=True)
class _PracticeHolder(Holder[Any]):
    here: PracticeTap = field(kw_only=True)

    def play(self, *moves: Move) -> Control:
        return replace(self.here, ask=self.option(*moves))

    def look(self, focus: str) -> Control:
        return replace(self.here, ask=self.look_option(focus))

    def menu(self, name: str) -> Control:
        return replace(self.here, ask=f"{_MENU}{name}")


def practice_names(person: str, players: int, player: int = 0) -> Names:
    """The person, among computers."""
    seats = [(name, True) for name in say("lobby.computer_names").split()[: players - 1]]
    seats.insert(player, (person, False))
    return names_of(seats)


def practice_panel(
    now: Practice,
    screens: GameScreens[Any],
    names: Names,
    tap: PracticeTap,
    *,
    above: str,
    below: str = "",
    blocks: Sequence[Block] = (),
    buttons: Sequence[Button] = (),
    playable: bool = True,
    news: bool = True,
) -> Panel:
    """`above` heads the hand; `blocks` and `below` stand just over the cards, `buttons` under them.

    The hand's controls are copies of `tap`. They are left out unless the hand is `playable`, and
    once the game is over its text is too. Keep the client's own text to 700 characters.
    """
    here = tap.at(now)
    holder = _PracticeHolder(now.view, now.moves, names, "", 0, tap.focus, here=here)
    hand = screens.hand(holder)
    over = now.game.outcome(now.state) is not None
    told = screens.story(seen_by(now.news, now.player), names, now.player) if news else []
    story = (f"> {line}" for line in told[-MOST_NEWS:])
    controls: list[Block] = []
    if playable and not over:
        # Nobody is kept waiting here, so there is nothing to be quiet about.
        extras = (extra for extra in hand.extras if not isinstance(extra.control, ToggleQuiet))
        controls = [*hand.controls, *rows(extras)]
        buttons = [*buttons, Button(say("hand.refresh"), here)]
    prompts = list(takewhile(lambda block: isinstance(block, str), controls))
    return panel(
        lines(above, *story, None if over else hand.text),
        *prompts,
        *blocks,
        below,
        *controls[len(prompts) :],
        *rows(buttons),
        accent=hand.accent,
    )
