"""The post that sums up a run of rematches."""

from collections.abc import Sequence

from bot.club.evening import Played, tallies
from bot.panels.names import names_of
from bot.panels.panel import Panel, panel
from bot.panels.text import lines
from bot.screens.club.parts import ACCENT
from bot.screens.story import seconds
from bot.wording import listed, say

MOST_LISTED = 12


def evening_panel(title: str, games: Sequence[Played]) -> Panel:
    people = tallies(games)[:MOST_LISTED]
    names = [name.text for name in names_of((each.name, each.computer) for each in people)]
    rows = list(zip(names, people, strict=True))
    best = [name for name, tally in rows if tally.wins == people[0].wins > 0]
    slaps = [(each.fastest_slap_ms, name) for name, each in rows if each.fastest_slap_ms]
    took, quickest = min(slaps, default=(0, ""))
    return panel(
        lines(
            say("evening.title", game=title, count=len(games)),
            say("evening.best", names=listed(best), count=len(best)) if best else None,
            *(
                say(
                    "evening.row" if tally.gain is None else "evening.rated_row",
                    name=name,
                    count=tally.wins,
                    gain=tally.gain,
                )
                for name, tally in rows
            ),
            say("table.fastest_slap", name=quickest, time=seconds(took)) if slaps else None,
        ),
        accent=ACCENT,
    )
