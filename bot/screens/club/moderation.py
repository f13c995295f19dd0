"""For moderators: picking and voiding a game, and the log."""

from collections.abc import Sequence

from bot.club.totals import Totals, periods_of
from bot.games.registry import GAMES
from bot.panels.names import names_of
from bot.panels.panel import MENU_LENGTH, Button, Menu, Panel, panel, row
from bot.panels.text import TEXT_LENGTH, length, lines
from bot.screens.club.controls import ListToVoid, PickToVoid, ShowModeratorLog, VoidGame
from bot.screens.club.parts import ACCENT, pager, record_text
from bot.screens.club.playback import seat_names
from bot.screens.club.replay import game_option
from bot.screens.club.season import champions_named, month_name
from bot.storage.champions import Season
from bot.storage.moderation import Entry
from bot.storage.voids import Reversal
from bot.tables.records import GameResult
from bot.wording import say

LOG_LENGTH = 8
# Of a voided game, so that a page of the log fits in a message.
_PLAYERS_LENGTH = TEXT_LENGTH // LOG_LENGTH // 2


def games_panel(results: Sequence[GameResult], user_id: int, page: int, now: float) -> Panel:
    """`results` may hold one more than a menu does, which shows that there is another page."""
    options = tuple(game_option(GAMES[r.game].game, r, now) for r in results[:MENU_LENGTH])
    return panel(
        say("moderate.void.title" if options else "moderate.void.none"),
        Menu(PickToVoid(), say("moderate.void.choose"), options) if options else None,
        pager(page, len(results) > MENU_LENGTH, lambda to: ListToVoid(user_id, to)),
        accent=ACCENT,
    )


def confirm_panel(result: GameResult, reversal: Reversal) -> Panel:
    return panel(
        say("moderate.void.ask", game=_game(result)),
        _changes(result, reversal),
        say("moderate.void.warning"),
        row(
            Button(say("moderate.void.confirm"), VoidGame(result.table_id), "danger"),
            Button(say("common.cancel"), ListToVoid(0, 0)),
        ),
        accent=ACCENT,
    )


def voided_panel(result: GameResult, reversal: Reversal) -> Panel:
    title = say("moderate.void.done", game=_game(result))
    return panel(title, _changes(result, reversal), accent=ACCENT)


def _title_of(key: str) -> str:
    return GAMES[key].game.title if key in GAMES else key


def _game(result: GameResult, room: int = TEXT_LENGTH) -> str:
    seats = sorted(
        zip(result.seats, seat_names(result), strict=True), key=lambda s: s[0].finish != "won"
    )
    names = [
        say("moderate.void.winner", name=name.text) if seat.finish == "won" else name.text
        for seat, name in seats
    ]
    while length(", ".join(names)) > room:
        names[-2:] = ["…"]
    when, players = int(result.finished_at), ", ".join(names)
    return say("moderate.void.game", game=_title_of(result.game), when=when, players=players)


def _changes(result: GameResult, reversal: Reversal) -> str:
    overall, season, told = periods_of(result)[0], Season.of(result).period, []
    month = month_name(season)

    def both(period: str, user_id: int | None) -> tuple[Totals, Totals]:
        key = (period, user_id or 0)
        old = reversal.before.get(key, Totals())
        return old, reversal.after.get(key, old)

    for seat, name in zip(result.seats, seat_names(result), strict=True):
        old, new = both(overall, seat.user_id)
        if old == new:
            continue
        changes = [say("moderate.void.record", before=record_text(old), after=record_text(new))]
        if old.rating != new.rating:
            changes.insert(0, say("moderate.void.rating", before=old.rating, after=new.rating))
        before, after = (each.gain for each in both(season, seat.user_id))
        if before != after:
            changes.append(say("moderate.void.season", month=month, before=before, after=after))
        told.append(say("moderate.void.line", name=name.text, changes=" · ".join(changes)))
    if reversal.title:
        was, now = (champions_named(each) or say("moderate.void.nobody") for each in reversal.title)
        told.append(say("moderate.void.title_moves", month=month, before=was, after=now))
    return lines(*told) or say("moderate.void.nothing")


def term(until: float | None) -> str:
    """How long a ban lasts."""
    return say("moderate.term.until", when=int(until)) if until else say("moderate.term.for_good")


def log_panel(entries: Sequence[Entry], page: int) -> Panel:
    """`entries` may hold one more than a page does, which shows that there is another."""
    return panel(
        say("moderate.log.title"),
        lines(*map(_entry, entries[:LOG_LENGTH])) or say("moderate.log.empty"),
        pager(page, len(entries) > LOG_LENGTH, ShowModeratorLog),
        accent=ACCENT,
    )


def _entry(entry: Entry) -> str:
    act, result = entry
    moderator, player = (
        names_of([(person.name if person else "", False)])[0].text
        for person in (act.moderator, act.player)
    )
    what = say(
        f"moderate.log.action.{act.action}",
        player=player,
        game=_title_of(act.game),
        term=term(act.until),
        voided=_game(result, _PLAYERS_LENGTH) if result else say("moderate.log.damaged"),
    )
    if act.playing:
        what = say("moderate.log.playing", what=what)
    return say("moderate.log.line", when=int(act.at), moderator=moderator, what=what)
