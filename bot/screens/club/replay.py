"""The list of a server's replays, and one step of one."""

from collections.abc import Sequence

from bot.engine import AnyGame
from bot.panels.panel import (
    MENU_LENGTH,
    Button,
    Divider,
    Download,
    Menu,
    Option,
    Panel,
    Style,
    panel,
    row,
)
from bot.panels.text import TEXT_LENGTH, fitted, lines, tidy
from bot.screens.club.controls import (
    DownloadReplay,
    HintAtStep,
    JumpToStep,
    ListReplays,
    PickReplay,
    ShowStep,
)
from bot.screens.club.parts import ACCENT, pager, play_command
from bot.screens.club.playback import Playback, finish_time, seat_names
from bot.screens.table.parts import review_button
from bot.storage.retention import REPLAY_DAYS
from bot.tables.records import GameResult
from bot.wording import listed, say

# Half of what Discord allows an option, which may count an emoji as two.
_OPTION_LENGTH = 50


def list_panel(
    games: Sequence[AnyGame], results: Sequence[GameResult], page: int, now: float
) -> Panel:
    """`results` may hold one more than a menu does, which shows that there is another page."""
    by_key = {game.key: game for game in games}
    kept = say("replay.kept", days=REPLAY_DAYS)
    options = tuple(
        game_option(by_key[result.game], result, now) for result in results[:MENU_LENGTH]
    )
    key = games[0].key
    return panel(
        say("replay.title"),
        lines(
            say("replay.pick") if results else say("replay.none", play=play_command(games[0])), kept
        ),
        Menu(PickReplay(), say("replay.choose"), options) if options else None,
        pager(page, len(results) > MENU_LENGTH, lambda to: ListReplays(key, to)),
        accent=ACCENT,
    )


def game_option(game: AnyGame, result: GameResult, now: float) -> Option:
    names = [name.label for name in seat_names(result)]
    label = say("replay.option", game=game.title, ago=_ago(now - result.finished_at))
    won = [name for name, seat in zip(names, result.seats, strict=True) if seat.finish == "won"]
    others = ", ".join(name for name in names if name not in won)
    about = say("replay.beat", winners=listed(won), others=others) if won else others
    return Option(label, result.table_id, tidy(about, _OPTION_LENGTH))


def _ago(seconds: float) -> str:
    # A menu cannot show Discord's timestamps, and the reader's time zone is unknown.
    for unit, size in (("days", 86400), ("hours", 3600), ("minutes", 60)):
        if seconds >= size:
            return say(f"replay.ago.{unit}", count=int(seconds // size))
    return say("replay.ago.now")


def step_panel(playback: Playback, step: int, hint: str | None = None) -> Panel:
    game, result, last = playback.game, playback.result, playback.last
    state = playback.state(step)
    board = playback.screens.board(game.view(state, None), playback.names)
    title = say(
        "replay.step", game=game.title, step=step + 1, of=last + 1, when=int(result.finished_at)
    )
    story = [f"> {line}" for line in playback.story(step)]
    if step == playback.last:
        title = lines(title, f"### {playback.verdict()}")
    texts = [title, hint or "", playback.hands(state), board.text, lines(*story)]
    title, hint, hands, table, told = fitted(texts, TEXT_LENGTH)

    def go(name: str, target: int) -> Button:
        style: Style = "primary" if name == "next" else "secondary"
        stuck = target == step or not 0 <= target <= last
        return Button(
            say(f"replay.go.{name}"), ShowStep(result.table_id, target, name), style, disabled=stuck
        )

    spots = sorted({last * n // (MENU_LENGTH - 1) for n in range(MENU_LENGTH)})
    jumps = tuple(Option(say("replay.file.step", step=spot + 1), str(spot)) for spot in spots)
    no_decision = playback.decider(step, state) is None
    return panel(
        title,
        board.picture,
        table,
        Divider(),
        hands,
        told,
        hint,
        row(go("first", 0), go("back", step - 1), go("next", step + 1), go("last", last)),
        Menu(JumpToStep(result.table_id), say("replay.jump"), jumps),
        row(
            Button(
                say("replay.hint"),
                HintAtStep(result.table_id, step),
                emoji="💡",
                disabled=no_decision,
            ),
            review_button(game.key, result.table_id, "here"),
            Button(say("replay.download"), DownloadReplay(result.table_id)),
            Button(say("replay.all"), ListReplays(game.key, 0)),
        ),
        accent=board.accent,
    )


def file_panel(playback: Playback) -> Panel:
    name = f"{playback.game.key}-{finish_time(playback.result):%Y-%m-%d-%H%M}.txt"
    return panel(say("replay.file.here"), Download(name, playback.transcript().encode()))
