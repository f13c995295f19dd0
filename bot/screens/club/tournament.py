"""A tournament's post, which is its sign-up and then its standings, and its short messages."""

from bot.club.tournaments.entry import takes_entries
from bot.club.tournaments.standings import champion, ranking
from bot.club.tournaments.state import FEWEST_ENTRANTS, Match, TableKey, Tournament
from bot.panels.panel import Button, Note, Panel, panel, row
from bot.panels.text import length, lines, plain
from bot.screens.club.parts import ACCENT, pager
from bot.screens.club.standings_picture import labels_of, standings_pages, standings_picture
from bot.screens.club.tournament_controls import (
    JoinTournament,
    ShowTournament,
    StartTournament,
    TournamentRules,
    Withdraw,
)
from bot.screens.table.controls import ShowHand
from bot.screens.table.parts import duration
from bot.wording import listed, say

# Of a panel's 4,000 characters.
PAGE_LENGTH, LINKS_LENGTH = 1600, 1600


def title_of(t: Tournament) -> str:
    return say("tournament.title", game=say(f"common.game.{t.plan.game}"))


def thread_name(t: Tournament, key: TableKey) -> str:
    """No two of a tournament's are alike. They name no game and no person."""
    name = say("tournament.thread", round=key.round, table=key.table)
    return say("tournament.again", name=name, deal=key.attempt) if key.attempt > 1 else name


def tournament_panel(t: Tournament, page: int = 0, pictures: bool = True) -> Panel:
    pages = standings_pages(t, PAGE_LENGTH) if t.rounds else _sign_up_pages(t)
    page, links = max(0, page), _link_pages(t)
    page = min(page, (count := max(len(pages), len(links))) - 1)
    signing_up = t.phase == "sign_up"
    return panel(
        lines(f"## {title_of(t)}", _summary(t)),
        _what_next(t),
        standings_picture(t) if t.rounds and pictures and not page else None,
        pages[page] if page < len(pages) else None,
        links[page] if page < len(links) else None,
        row(
            Button(say("lobby.join"), JoinTournament(t.id), "success")
            if takes_entries(t)
            else None,
            None if t.over else Button(say("tournament.withdraw"), Withdraw(t.id)),
            Button(say("tournament.start"), StartTournament(t.id), "primary")
            if signing_up
            else None,
            Button(say("tournament.how"), TournamentRules(t.id)),
        ),
        pager(page, page + 1 < count, lambda at: ShowTournament(t.id, at)),
        accent=ACCENT,
    )


def rules_panel(t: Tournament) -> Panel:
    """The scoring, the tie-breaks and how a slow table is decided."""
    return panel(
        say(f"tournament.rules.{t.plan.format}"),
        lines(
            say("tournament.rules.time", time=duration(t.plan.round_seconds)),
            say(f"tournament.rules.ahead.{t.plan.game}"),
        ),
        accent=ACCENT,
    )


def table_call(t: Tournament, key: TableKey, match: Match) -> Note:
    """The one ping."""
    seated = (t.entrants[n].user_id for n in match.seats if n not in match.forfeits)
    users = tuple(user for user in seated if user)
    text = say(
        "tournament.call",
        who=listed(f"<@{user}>" for user in users),
        round=key.round,
        time=duration(t.plan.round_seconds),
        when=int(match.deadline),
        ahead=say(f"tournament.rules.ahead.{t.plan.game}"),
    )
    hand = Button(say("table.my_hand"), ShowHand(t.table_id(key)), "primary", "🃏")
    return Note(text, (hand, _standings_button(t)), users)


def time_is_up(t: Tournament, match: Match) -> Note:
    names = _names(t)
    who = listed(names[n] for n in match.winners)
    return Note(say("tournament.time_is_up", who=who, count=len(match.winners)))


def last_post(t: Tournament) -> Note:
    title, names = title_of(t), _names(t)
    standings = _standings_button(t)
    if t.called_off:
        return Note(say(f"tournament.last.{t.called_off}", title=title))
    if (best := champion(t)) is None:
        return Note(say("tournament.last.nobody", title=title), (standings,))
    behind = [say("tournament.line_short", place=r.place, name=names[r.number]) for r in ranking(t)]
    text = say("tournament.last.wins", name=names[best], title=title)
    return Note(lines(text, " · ".join(behind[1:3])), (standings,))


def _standings_button(t: Tournament) -> Button:
    return Button(say("tournament.standings"), ShowTournament(t.id, 0))


def _names(t: Tournament) -> list[str]:
    return [plain(label, 32) for label in labels_of(t)]


def _summary(t: Tournament) -> str:
    plan, total = t.plan, t.total_rounds or t.plan.rounds
    parts = (
        say(f"tournament.format.{plan.format}"),
        say("tournament.rounds", count=total) if total else None,
        say(f"tournament.pace.{plan.pace}"),
        say("tournament.limit", time=duration(plan.round_seconds)),
        say("tournament.weekly") if plan.weekly else None,
    )
    return "-# " + " · ".join(filter(None, parts))


def _what_next(t: Tournament) -> str | None:
    if t.over:
        return None
    if t.shown.trouble:
        return say("tournament.trouble.waiting", why=t.shown.trouble)
    if t.phase == "break":
        return say("tournament.next_round", round=len(t.rounds) + 1, when=int(t.break_ends_at or 0))
    if t.phase == "playing":
        return say("tournament.ends_by", when=int(max(m.deadline for m in t.live.values())))
    return lines(starts_text(t), say("tournament.sign_up", count=FEWEST_ENTRANTS))


def starts_text(t: Tournament) -> str:
    if t.plan.starts_at is None:
        return say("tournament.starts.on_tap")
    return say("tournament.starts.at", when=int(t.plan.starts_at))


def _paged(heading: str, items: list[str], joiner: str, most: int) -> list[str]:
    pages: list[list[str]] = [[]]
    size = 0
    for item in items:
        if (size := size + length(item + joiner)) > most:
            pages, size = [*pages, []], length(item + joiner)
        pages[-1].append(item)
    return [lines(heading, joiner.join(page)) for page in pages]


def _sign_up_pages(t: Tournament) -> list[str]:
    heading = say("tournament.entrants", count=len(t.entrants))
    heading = say(f"tournament.called_off.{t.called_off}") if t.called_off else heading
    return _paged(f"**{heading}**", _names(t), ", ", PAGE_LENGTH)


def _link_pages(t: Tournament) -> list[str]:
    names = _names(t)
    tables = [
        say("tournament.table", thread=match.thread, who=listed(names[n] for n in match.seats))
        for match in t.live.values()
        if match.dealt
    ]
    byes = [names[m.seats[0]] for m in t.rounds[-1] if len(m.seats) == 1] if t.live else []
    tables += [say("tournament.has_bye", name=name) for name in byes]
    return _paged(say("tournament.playing_now"), tables, "\n", LINKS_LENGTH) if tables else []
