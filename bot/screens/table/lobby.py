"""The lobby, and the host's private panel for it."""

from collections.abc import Callable
from typing import Any

from bot.engine import capabilities
from bot.engine.capabilities import DeckBuilding, Partnerships, suggestions
from bot.engine.computers import LEVELS
from bot.panels.controls import Control
from bot.panels.game_screens import GameScreens, Name
from bot.panels.panel import Block, Button, Menu, Option, Panel, panel, row
from bot.panels.text import lines, plain
from bot.screens.table.controls import (
    AddComputer,
    ConfirmAge,
    HouseRules,
    Join,
    Leave,
    OfferDecks,
    PingMe,
    RemoveSeat,
    SetLevel,
    SetPartner,
    SetRule,
    ShowRules,
    Start,
)
from bot.screens.table.parts import series_line, table_names, time_left
from bot.screens.table.rules import changed_rules, rule_label, rule_menu
from bot.tables import lobby
from bot.tables.table import Seat, Table
from bot.tables.view import TableView
from bot.wording import listed, say

ACCENT = 0x5865F2


def lobby_panel(view: TableView, screens: GameScreens[Any]) -> Panel:
    table, game = view.table, view.game
    rules, allowed = lobby.rules_in_force(table, game), game.seats(table.rules)
    seats = (_seat_line(view, *pair) for pair in zip(table.seats, table_names(table), strict=True))
    changed = changed_rules(game, rules)
    learn = Button(say("table.rules"), ShowRules(table.game, 0), emoji="📖")

    def button(label: str, control: Callable[[str], Control], **looks: Any) -> Button:
        return Button(say(f"lobby.{label}"), control(table.id), **looks)

    confirm_age = Button(say("gate.confirm"), ConfirmAge(Join(table.id)))
    ping_me = Button(say("lobby.ping_me"), PingMe(), emoji="🔔")
    extras = row(
        button("deck", OfferDecks) if isinstance(game, DeckBuilding) else None,
        learn,
        confirm_age
        if game.adults_only
        else ping_me
        if table.options.pings and not table.place.private
        else None,
    )
    unrated = "private" if table.place.private else lobby.why_unrated(table, game)
    return panel(
        lines(f"## {game.title}", say(f"lobby.about.{table.game}")),
        lines(
            say("lobby.players", count=len(table.seats), most=allowed[-1]),
            *seats,
            screens.seating_note(rules, table_names(table)),
            series_line(table),
        ),
        lines(
            _next_step(table, allowed),
            _slow_note(table),
            say("lobby.house_rules_on", rules=listed(changed)) if changed else None,
            _suggestion(view),
            say(f"lobby.rated.{unrated or 'yes'}"),
            time_left(view),
        ),
        row(
            button("join", Join, style="primary"),
            button("leave", Leave),
            button("start", Start, style="success" if len(table.seats) in allowed else "secondary"),
        ),
        row(button("add_computer", AddComputer), button("house_rules", HouseRules)),
        extras,
        accent=ACCENT,
    )


def house_panel(view: TableView) -> Panel:
    """Each pick takes effect at once."""
    table, game = view.table, view.game
    withheld = capabilities.withheld(game, table.rules, len(table.seats))
    unrated = lobby.why_unrated(table, game) == "house_rules"
    menus: list[Block] = [
        rule_menu(SetRule(table.id, rule), rule, values, table.rules[rule])
        for rule, values in game.house_rules.items()
        if rule not in withheld
    ]
    levels = tuple(
        Option(say(f"lobby.level.{level}"), level, chosen=level == table.level) for level in LEVELS
    )
    others = tuple(
        Option(name.label, lobby.seat_key(seat))
        for seat, name in zip(table.seats, table_names(table), strict=True)
        if seat.user_id != table.host
    )
    in_pairs = isinstance(game, Partnerships) and game.in_pairs(table.rules)
    in_pairs &= len(table.seats) in game.seats(table.rules)
    return panel(
        lines(
            say("lobby.house_title"),
            _suggestion(view),
            say("lobby.now_unrated") if unrated else None,
        ),
        *menus,
        Menu(SetPartner(table.id), say("lobby.partner"), others) if in_pairs else None,
        Menu(SetLevel(table.id), say(f"lobby.level.{table.level}"), levels),
        Menu(RemoveSeat(table.id), say("lobby.remove"), others) if others else None,
        accent=ACCENT,
    )


def _seat_line(view: TableView, seat: Seat, name: Name) -> str:
    table, game = view.table, view.game
    deck = seat.deck and isinstance(game, DeckBuilding) and game.deck_title(seat.deck.name)
    notes = [
        say("lobby.host") if seat.user_id and seat.user_id == table.host else None,
        say(f"common.level.{seat.level}") if seat.level else None,
        plain(deck, 32) if deck else None,
        None if seat.seen else say("lobby.seat_kept"),
    ]
    return " · ".join((f"- **{name.text}**", *filter(None, notes)))


def _next_step(table: Table, allowed: range) -> str:
    if len(table.seats) > allowed[-1]:
        return say("lobby.too_many")
    if len(table.seats) < allowed[0]:
        return say("lobby.needs", count=allowed[0] - len(table.seats))
    return say("lobby.ready")


def _slow_note(table: Table) -> str | None:
    if not table.slow:
        return None
    notify = "private" if table.place.private else "yes" if table.options.pings else "off"
    pace = say(f"pace.name.{table.options.pace}")
    return lines(say("pace.lobby", pace=pace), say(f"pace.notify.{notify}"))


def _suggestion(view: TableView) -> str | None:
    table = view.table
    for rule, value in suggestions(view.game, len(table.seats)).items():
        if table.rules[rule] == view.game.house_rules[rule][0]:
            return say(f"lobby.suggest.{rule}", rule=rule_label(rule, value))
    return None
