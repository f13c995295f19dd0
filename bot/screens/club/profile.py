"""One player's figures in one game."""

from collections.abc import Sequence
from datetime import UTC, datetime

from bot.club.ratings import PROVISIONAL_GAMES
from bot.club.totals import Totals
from bot.engine import AnyGame
from bot.panels.names import names_of
from bot.panels.panel import Divider, Panel, panel
from bot.panels.text import lines
from bot.screens.club.chart import rating_chart
from bot.screens.club.controls import ShowStats
from bot.screens.club.parts import ACCENT, play_command, rating_text, record_text, tabs
from bot.screens.story import seconds
from bot.storage.stats import Profile, Rivalry, Standing
from bot.storage.titles import Title
from bot.wording import say

_TITLES_SHOWN = 5


def profile_panel(
    game: AnyGame,
    games: Sequence[AnyGame],
    user_id: int,
    name: str,
    caller_name: str,
    profile: Profile,
    private: bool = False,
) -> Panel:
    """A private place has records, but no ratings."""
    standing, solo = profile.standing, profile.solo
    both = names_of([(name or say("stats.profile.unknown"), False), (caller_name, False)])
    name, caller_name = (each.text for each in both)
    nothing = say("stats.profile.none", game=game.title, play=play_command(game))
    return panel(
        say(
            "stats.profile.title_private" if private else "stats.profile.title",
            name=name,
            game=game.title,
        ),
        _titles(profile.titles),
        standing and lines(None if private else _rating(standing), _figures(standing.totals)),
        say("stats.profile.comeback", count=profile.comeback) if profile.comeback else None,
        rating_chart(profile.ratings) if profile.ratings else None,
        profile.rivalry and standing and _rivalry(profile.rivalry, caller_name, name),
        Divider() if standing and solo else None,
        lines(say("stats.profile.solo"), _figures(solo)) if solo else None,
        None if standing or solo else nothing,
        tabs({g.key: g.title for g in games}, game.key, lambda key: ShowStats(key, user_id)),
        accent=ACCENT,
    )


def _titles(titles: Sequence[Title]) -> str:
    shown = (
        say(f"stats.title.{title.kind}", date=datetime.fromtimestamp(title.won_at, UTC))
        for title in titles[:_TITLES_SHOWN]
    )
    more = len(titles) - _TITLES_SHOWN
    return lines(*shown, say("stats.profile.more_titles", count=more) if more > 0 else None)


def _rating(standing: Standing) -> str:
    totals = standing.totals
    if not totals.rated_games:
        return say("stats.profile.unrated")
    rating = say("stats.profile.rating", rating=rating_text(totals))
    if standing.rank:
        rating = say("stats.profile.ranked", rating=rating, rank=standing.rank)
    to_go = PROVISIONAL_GAMES - totals.rated_games
    return lines(rating, say("stats.profile.to_go", count=to_go) if totals.provisional else None)


def _figures(totals: Totals) -> str:
    record = say(
        "stats.profile.record", record=record_text(totals), share=totals.wins / totals.games
    )
    if totals.games > totals.finished:
        record = say("stats.profile.left", record=record, count=totals.games - totals.finished)
    slaps = None
    if totals.fastest_slap_ms is not None and totals.median_slap_ms is not None:
        fastest, median = seconds(totals.fastest_slap_ms), seconds(totals.median_slap_ms)
        slaps = say("stats.profile.slaps", fastest=fastest, median=median)
    streak = say("stats.profile.streak", now=totals.streak, best=totals.best_streak)
    return lines(record, streak, slaps)


def _rivalry(rivalry: Rivalry, caller: str, name: str) -> str:
    if not rivalry.games:
        return say("stats.profile.never_met", caller=caller, name=name)
    games = say("stats.games", count=rivalry.games)
    score = {"wins": rivalry.wins, "losses": rivalry.losses}
    return say("stats.profile.rivalry", caller=caller, name=name, games=games, **score)
