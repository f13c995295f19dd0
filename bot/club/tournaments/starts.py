"""Reading the `starts` option.

Discord does not say where someone is, and few know their UTC offset, but every phone shows the
time. So for a bare clock time the question is "What time is it for you now?", in one menu.
The first call loads dateparser, which is slow: call `read_start` off the event loop.
"""

import calendar
import re
from datetime import UTC, datetime, timedelta, timezone, tzinfo
from typing import NamedTuple
from zoneinfo import ZoneInfo

from bot.wording import ENGLISH, Refusal, language, say

LONGEST_TEXT = 60
MOST_DAYS = 90
# A time just gone means "now", as when a question was answered slowly.
GRACE_SECONDS = 120
# Hours from UTC. A menu holds 25.
OFFSETS = sorted([*range(-10, 14), 5.5])

# People write CET and EST all year round, and mean the clock on their wall.
_PLACES = {
    **dict.fromkeys(("cet", "cest", "mez", "mesz"), "Europe/Paris"),
    **dict.fromkeys(("msk", "мск"), "Europe/Moscow"),
    **dict.fromkeys(("eet", "eest"), "Europe/Athens"),
    **dict.fromkeys(("et", "est", "edt"), "America/New_York"),
    **dict.fromkeys(("ct", "cdt"), "America/Chicago"),
    **dict.fromkeys(("mt", "mdt"), "America/Denver"),
    **dict.fromkeys(("pt", "pst", "pdt"), "America/Los_Angeles"),
}
# Each names several zones.
_UNCLEAR_ZONE = re.compile(r"\b(ist|cst|bst|ast|mst)\b")
_TIMESTAMP = re.compile(r"<t:(\d{1,12})(:[a-z])?>")
_EITHER_HALF = re.compile(r"(?<![\d:./+-])([1-9]|1[01])[:.](\d\d)(?![\d:.]|\s*[ap]\.?m|\s*h)")
# "20 Uhr", "20h" and "20h30", which after "in" and the like are a length of time.
_HOUR_MARK = re.compile(r"(?<![\d:.])(\d\d?)(?:[:.](\d\d))? ?(?:uhr|h(\d\d)?)\b")
_FROM_NOW = re.compile(r"(in|dans|en|dentro de|em|daqui a|через) ")
_SHORT_DATE = re.compile(r"(?<![\d/])(\d\d?)/(\d\d?)(?:/(\d{4}))?(?![\d/])")


class Choice(NamedTuple):
    label: str
    # Give this to `read_start` when it is picked. It fits a menu option's value.
    starts: str


class Question(NamedTuple):
    """For one menu. An answer may lead to another question, as in "8:30"."""

    text: str
    choices: tuple[Choice, ...]


def read_start(typed: str, now: float) -> float | Question:
    """The time, or what to ask, or a `Refusal`. Show a time back as a Discord timestamp."""
    text = " ".join(typed.lower().split()).replace("half an hour", "30 minutes")
    if len(text) > LONGEST_TEXT:
        raise Refusal("tournament.starts.unreadable")
    if stamp := _TIMESTAMP.fullmatch(text):
        return _checked(int(stamp[1]), now)
    if not _FROM_NOW.match(text):
        text = _HOUR_MARK.sub(lambda found: f"{found[1]}:{found[2] or found[3] or '00'}", text)
    text, zone = _without_zone(text)
    zones = [zone] if zone else [timezone(timedelta(hours=hours)) for hours in OFFSETS]
    readings = {zone: _reading(text, now, zone) for zone in zones}
    if question := _ask_date(typed) or _ask_half_of_day(typed):
        return question
    if len(times := set(readings.values())) == 1:
        return _checked(times.pop(), now)
    choices = tuple(
        Choice(_clock(datetime.fromtimestamp(now, zone)), f"<t:{at}>")
        for zone, at in readings.items()
        if now <= at <= now + MOST_DAYS * 86400
    )
    if not choices:
        return _checked(max(times), now)
    return Question(say("tournament.starts.ask_clock"), choices)


def _clock(local: datetime) -> str:
    half = say("tournament.starts.am" if local.hour < 12 else "tournament.starts.pm")
    twelve = f"{local.hour % 12 or 12}:{local:%M} {half}"
    return say("tournament.starts.clock", day=local, time=f"{local:%H:%M}", twelve=twelve)


def _checked(at: float, now: float) -> float:
    if at < now - GRACE_SECONDS:
        raise Refusal("tournament.starts.past")
    if at > now + MOST_DAYS * 86400:
        raise Refusal("tournament.starts.far", count=MOST_DAYS)
    return max(at, now)


def _ask_date(typed: str) -> Question | None:
    found = _SHORT_DATE.search(typed)
    if not found:
        return None
    a, b = int(found[1]), int(found[2])
    if a == b or not (0 < a <= 12 and 0 < b <= 12):
        return None
    year = f" {found[3]}" if found[3] else ""
    choices = (
        Choice(
            say("tournament.starts.date", date=datetime(2000, month, day)) + year,
            typed.replace(found[0], f"{day} {calendar.month_name[month]}{year}", 1),
        )
        for day, month in ((a, b), (b, a))
    )
    return Question(say("tournament.starts.ask_date"), tuple(choices))


def _ask_half_of_day(typed: str) -> Question | None:
    text = typed.lower()
    if not (found := _EITHER_HALF.search(text)):
        return None
    times = [f"{found[1]}:{found[2]} {half}" for half in ("pm", "am")]
    choices = (Choice(time, text.replace(found[0], time, 1)) for time in times)
    return Question(say("tournament.starts.ask_half"), tuple(choices))


def _without_zone(text: str) -> tuple[str, tzinfo | None]:
    from dateparser.timezone_parser import pop_tz_offset_from_string

    rest, _, last = text.rpartition(" ")
    if last in _PLACES:
        return rest, ZoneInfo(_PLACES[last])
    rest, zone = pop_tz_offset_from_string(_UNCLEAR_ZONE.sub("", text))
    return rest.strip(), timezone(zone.utcoffset(None)) if zone else None


def _reading(text: str, now: float, zone: tzinfo) -> int:
    local = datetime.fromtimestamp(int(now), zone).replace(tzinfo=None)
    read = _parse(text, local)
    # On a Friday, dateparser takes "friday 8pm" for next week's.
    if "next" not in text and local <= (sooner := read - timedelta(weeks=1)):
        read = sooner if _parse(text, local - timedelta(days=1)) == sooner else read
    return int(read.replace(tzinfo=zone).astimezone(UTC).timestamp())


def _parse(text: str, local: datetime) -> datetime:
    from dateparser import DateDataParser
    from dateparser.data import language_order

    settings = {
        "RELATIVE_BASE": local,
        "TIMEZONE": "UTC",
        "PREFER_DATES_FROM": "future",
        "RETURN_TIME_AS_PERIOD": True,
    }
    own = language().partition("_")[0]
    known = [ENGLISH, own] if own != ENGLISH and own in language_order else [ENGLISH]
    found = DateDataParser(known, use_given_order=True, settings=settings).get_date_data(
        text.replace("tonight", "today")
    )
    read: datetime | None = found.date_obj
    if read is None or not 1971 < read.year < 9000:
        raise Refusal("tournament.starts.unreadable")
    if found.period != "time" and not _FROM_NOW.match(text):
        raise Refusal("tournament.starts.no_time")
    return read.replace(tzinfo=None)
