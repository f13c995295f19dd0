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

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import takewhile
from math import inf
from typing import Any, Self

from bot.club.practice import Practice
from bot.engine import seen_by
from bot.engine.capabilities import racers
from bot.panels.controls import OfGame, picked
from bot.panels.game_screens import Choose, GameScreens, Holder, Look, MakeMoves, Moves, Names
from bot.panels.height import SCREEN, height
from bot.panels.names import names_of
from bot.panels.panel import Block, Button, Menu, Panel, Row, panel, rows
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


def _redirected(blocks: Iterable[Block], here: PracticeTap) -> Iterator[Block]:
    """A hand's controls, aimed at the practice game instead of a table."""
    for block in blocks:
        if isinstance(block, Row):
            yield from rows(_buttons(block.buttons, here))
        elif isinstance(block, Menu) and isinstance(block.control, Choose):
            yield block._replace(control=replace(here, ask=f"{_MENU}{block.control.menu}"))
        else:
            yield block


def _buttons(buttons: Iterable[Button], here: PracticeTap) -> Iterator[Button]:
    """Any that neither moves nor looks is about a table's waits, and is left out."""
    for button in buttons:
        match button.control:
            case MakeMoves(moves=moves):
                yield button._replace(control=replace(here, ask=str(moves)))
            case Look(focus=focus):
                yield button._replace(control=replace(here, ask=f"{_LOOK}{focus}"))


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
    prompts: bool = True,
    whole: bool = False,
) -> Panel:
    """`above` heads the hand; `blocks` and `below` stand just over the cards, `buttons` under them.

    The hand's controls are copies of `tap`. They are left out unless the hand is `playable`, and
    once the game is over its text is too. `news` tells the latest moves, as far as there is room,
    and `prompts` keeps the hand's own line of what to tap. A `whole` panel leaves nothing out to
    fit a phone. Keep other text to 700 characters.
    """
    here = tap.at(now)
    over = now.game.outcome(now.state) is not None
    playable = playable and not over
    if playable:
        buttons = [*buttons, Button(say("hand.refresh"), here)]
    screen = inf if whole else SCREEN
    room = screen - height([above.partition("\n")[2], *blocks, below, *rows(buttons)])
    hand = screens.hand(Holder(now.view, now.moves, names, "", 0, tap.focus, height=room))
    text = "" if over else hand.text
    if racers(now.game, now.state):
        # The rest points to a race's own message, and practice has none.
        text = text.partition("\n")[0]
    controls = list(_redirected(hand.controls, here)) if playable else []
    asking = list(takewhile(lambda block: isinstance(block, str), controls))
    last = rows([*buttons, *_buttons(hand.extras, here)] if playable else buttons)
    rest = [text, *asking * prompts, *blocks, below, *controls[len(asking) :], *last]
    told = screens.story(seen_by(now.news, now.player), names, now.player) if news else []
    story = [f"> {line}" for line in told[-MOST_NEWS:]]
    # The oldest lines go first. The result of a game is worth a little scrolling.
    while story and not over and height([lines(above.partition("\n")[2], *story), *rest]) > screen:
        del story[0]
    return panel(lines(above, *story), *rest, accent=hand.accent)
