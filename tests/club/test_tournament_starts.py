"""Start times as people type them, on a Friday in July at 17:07 UTC."""

from datetime import UTC, datetime

import pytest

from bot.club.tournaments.starts import read_start
from bot.wording import Refusal, speaking


def july(day, hour, minute=0):
    return datetime(2026, 7, day, hour, minute, tzinfo=UTC).timestamp()


NOW = july(3, 17, 7)


@pytest.mark.parametrize(
    ("typed", "at"),
    [
        ("in 2 hours", july(3, 19, 7)),
        ("in half an hour", july(3, 17, 37)),
        ("in 2 days", july(5, 17, 7)),
        ("now", NOW),
        ("tomorrow 19:30 CET", july(4, 17, 30)),
        ("Friday 8pm ET", july(4, 0)),
        ("next friday 8pm UTC", july(10, 20)),
        ("20:00 UTC+9:30", july(4, 10, 30)),
        ("tonight 8pm utc", july(3, 20)),
        (f"<t:{july(9, 12):.0f}:F>", july(9, 12)),
    ],
)
def test_a_clear_time_is_read(typed, at):
    assert read_start(typed, NOW) == at


@pytest.mark.parametrize(
    ("code", "typed", "at"),
    [
        ("de", "morgen 20 Uhr MEZ", july(4, 18)),
        ("de", "morgen um 19:30 Uhr CET", july(4, 17, 30)),
        ("de", "in 2h", july(3, 19, 7)),
        ("fr", "demain 20h30 CET", july(4, 18, 30)),
        ("fr", "dans 2 jours", july(5, 17, 7)),
        ("es", "dentro de 2 días", july(5, 17, 7)),
        ("es", "mañana a las 20:00 CET", july(4, 18)),
        ("pt_BR", "amanhã às 20h BRT", july(4, 23)),
        ("pt_BR", "em 2 horas", july(3, 19, 7)),
        ("ru", "завтра 19:30 мск", july(4, 16, 30)),
        ("ru", "через 2 дня", july(5, 17, 7)),
    ],
)
def test_a_time_is_read_in_the_organisers_language(code, typed, at):
    with speaking(code):
        assert read_start(typed, NOW) == at


@pytest.mark.parametrize(
    ("typed", "taps", "at"),
    [
        ("20:00", ["Fri 19:07"], july(3, 18)),
        ("20:00", ["Fri 22:37"], july(4, 14, 30)),
        ("friday 8pm", ["Fri 13:07"], july(4, 0)),
        ("9pm IST", ["Fri 18:07"], july(3, 20)),
        ("sat 8:30", ["8:30 pm", "Fri 17:07"], july(4, 20, 30)),
        ("8/7 20:00 UTC", ["8 July"], july(8, 20)),
    ],
)
def test_an_unclear_time_is_settled_by_tapping(typed, taps, at):
    read = read_start(typed, NOW)
    for tap in taps:
        assert len({choice.label for choice in read.choices}) == len(read.choices) <= 25
        read = read_start(next(c.starts for c in read.choices if c.label.startswith(tap)), NOW)
    assert read == at


@pytest.mark.parametrize(
    ("typed", "words"),
    [
        *((typed, "couldn't read") for typed in ("banana", "", "25:00", "x" * 500)),
        ("in 99999999999 hours", "couldn't read"),
        ("friday", "time of day"),
        ("8", "time of day"),
        ("2 hours ago", "passed"),
        ("2020-01-01 20:00", "passed"),
        ("<t:999999999999>", "90 days"),
    ],
)
def test_a_refusal_names_the_cause(typed, words):
    with pytest.raises(Refusal, match=words):
        read_start(typed, NOW)
