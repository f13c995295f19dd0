"""A server's settings: one panel, with a page for each game's house rules and for the board."""

from collections.abc import Mapping, Sequence

from bot.engine import AnyGame
from bot.panels.controls import Control
from bot.panels.names import names_of
from bot.panels.panel import (
    MENU_LENGTH,
    Button,
    ChannelMenu,
    Menu,
    Option,
    Panel,
    PersonMenu,
    panel,
    row,
    rows,
)
from bot.panels.text import lines
from bot.screens.club.controls import (
    ListOffBoard,
    ListOnBoard,
    PutOnBoard,
    SeasonSettings,
    ServerRules,
    SetChannels,
    SetGames,
    SetLanguage,
    SetPings,
    SetSeasonChannel,
    SetServerRule,
    SetThreads,
    SetTimer,
    ShowSettings,
    TakeOffBoard,
)
from bot.screens.club.language import language_menu
from bot.screens.club.parts import ACCENT, pager
from bot.screens.table.rules import changed_rules, rule_menu
from bot.storage import ServerSettings
from bot.wording import listed, say

TURN_SECONDS = (15, 30, 45, 60, 90, 120, 180, 300)
HOSTS_TIMER = "default"


def settings_panel(
    settings: ServerSettings, games: Sequence[AnyGame], host_seconds: float, existing: Sequence[int]
) -> Panel:
    """`games` are those that the bot's host offers. An adults' game is named, and no more.

    `existing` are the allowed channels that have not been deleted.
    """
    family = [game for game in games if not game.adults_only]
    allowed = [game for game in games if game.key not in settings.blocked_games]
    game_options = tuple(Option(game.title, game.key, chosen=game in allowed) for game in games)
    pages = [
        Button(say("settings.rules.open", game=game.title), ServerRules(game.key))
        for game in family
    ]
    anywhere = Button(say("settings.channels.clear"), SetChannels("clear"))
    channels = listed(f"<#{channel}>" for channel in existing)
    unlimited = say("settings.channels.deleted" if settings.channels else "settings.channels.all")
    language = language_menu(SetLanguage(), say("settings.language.automatic"), settings.language)
    return panel(
        say("settings.title"),
        say("settings.timer.title"),
        _timer_menu(settings.turn_seconds, host_seconds),
        # How a race is run is no house rule, so it is set here.
        *(
            block
            for game in family
            for rule in sorted(game.neutral_rules)
            for block in (say("settings.slap", game=game.title), _menu(settings, game, rule))
        ),
        say("settings.games.title") if allowed else say("settings.games.none"),
        Menu(SetGames(), say("settings.games.choose"), game_options, 0, len(games)),
        say("settings.channels.some", channels=channels) if existing else unlimited,
        ChannelMenu(SetChannels(), say("settings.channels.choose"), tuple(existing)),
        row(anywhere if settings.channels else None),
        say("settings.language.title") if language else None,
        language,
        say("settings.switches"),
        row(
            _switch("pings", SetPings, settings.pings),
            _switch("threads", SetThreads, settings.threads),
        ),
        lines(say("settings.more"), *(_rules_line(settings, game) for game in family)),
        *rows(
            [
                *pages,
                Button(say("settings.board.open"), ListOffBoard(0)),
                Button(say("settings.seasons.open"), SeasonSettings()),
            ]
        ),
        accent=ACCENT,
    )


def _timer_menu(chosen: float | None, host_seconds: float) -> Menu:
    usual = say("settings.timer.default", seconds=host_seconds)
    timers = (
        Option(say("settings.timer.seconds", seconds=n), str(n), chosen=n == chosen)
        for n in TURN_SECONDS
    )
    options = (Option(usual, HOSTS_TIMER, chosen=chosen is None), *timers)
    return Menu(SetTimer(), say("settings.timer.choose"), options)


def _switch(name: str, control: type[SetPings | SetThreads], on: bool) -> Button:
    label = say(f"settings.{name}.on" if on else f"settings.{name}.off")
    # It carries the value wanted, so that a double tap does not switch it back.
    return Button(label, control("off" if on else "on"), "success" if on else "secondary")


def _menu(settings: ServerSettings, game: AnyGame, rule: str) -> Menu:
    chosen = game.full_rules(game.known_rules(settings.rules.get(game.key, {})))[rule]
    return rule_menu(SetServerRule(game.key, rule), rule, game.house_rules[rule], chosen)


def _rules_line(settings: ServerSettings, game: AnyGame) -> str:
    chosen = game.known_rules(settings.rules.get(game.key, {}))
    bent = {rule: value for rule, value in chosen.items() if rule not in game.neutral_rules}
    rules = ", ".join(changed_rules(game, game.full_rules(bent))) or say("settings.rules.printed")
    return say("settings.rules.line", game=game.title, rules=rules)


def rules_panel(settings: ServerSettings, game: AnyGame) -> Panel:
    return panel(
        say("settings.rules.title", game=game.title),
        *(_menu(settings, game, r) for r in game.house_rules if r not in game.neutral_rules),
        row(Button(say("common.back"), ShowSettings())),
        accent=ACCENT,
    )


def seasons_panel(channel: int | None) -> Panel:
    stop = Button(say("settings.seasons.stop"), SetSeasonChannel("clear"))
    return panel(
        say("settings.seasons.title"),
        say("settings.seasons.on", channel=channel) if channel else say("settings.seasons.off"),
        ChannelMenu(SetSeasonChannel(), say("settings.seasons.choose"), most=1),
        row(Button(say("common.back"), ShowSettings()), stop if channel else None),
        accent=ACCENT,
    )


def board_panel(off_board: Mapping[int, str], page: int) -> Panel:
    page = max(0, min(page, (len(off_board) - 1) // MENU_LENGTH))
    shown = list(off_board.items())[page * MENU_LENGTH :][:MENU_LENGTH]
    names = names_of((name, False) for _, name in shown)
    more = len(off_board) > (page + 1) * MENU_LENGTH
    return panel(
        say("settings.board.title"),
        PersonMenu(TakeOffBoard(), say("settings.board.take_off")),
        row(Button(say("settings.board.everyone"), ListOnBoard(0))),
        say("settings.board.off", names=listed(name.text for name in names))
        if shown
        else say("settings.board.nobody"),
        _people_menu(PutOnBoard(), say("settings.board.put_back"), shown),
        pager(page, more, lambda to: ListOffBoard(to)),
        row(Button(say("common.back"), ShowSettings())),
        accent=ACCENT,
    )


def players_panel(players: Mapping[int, str], page: int) -> Panel:
    """Discord's own menu lists only members, so this one lists everyone who has played.

    `players` may hold one more than a menu does, which shows that there is another page.
    """
    shown = list(players.items())[:MENU_LENGTH]
    return panel(
        say("settings.board.title"),
        _people_menu(TakeOffBoard(), say("settings.board.take_off"), shown)
        or say("settings.board.no_players"),
        pager(page, len(players) > MENU_LENGTH, lambda to: ListOnBoard(to)),
        row(Button(say("common.back"), ListOffBoard(0))),
        accent=ACCENT,
    )


def _people_menu(control: Control, prompt: str, people: Sequence[tuple[int, str]]) -> Menu | None:
    names = names_of((name, False) for _, name in people)
    options = tuple(
        Option(name.label, str(user_id)) for (user_id, _), name in zip(people, names, strict=True)
    )
    return Menu(control, prompt, options) if options else None
