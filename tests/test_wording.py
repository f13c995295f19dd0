"""The wording and the code agree, and users' words stay words."""

import ast
import re
import tomllib
from pathlib import Path
from string import Formatter

import pytest

from bot.panels.names import names_of
from bot.panels.text import plain, tidy
from bot.wording import catalogue, listed, say
from bot.wording.english import flatten

ROOT = Path(__file__).parent.parent
PHRASES = {re.sub(r"\.(one|other)$", "", key): text for key, text in catalogue().items()}
NODES = [
    node
    for package in ("bot", "cogs")
    for file in (ROOT / package).rglob("*.py")
    for node in ast.walk(ast.parse(file.read_text(encoding="utf-8")))
]


def test_every_phrase_that_the_code_names_exists_and_gets_its_facts():
    checked = 0
    for call in NODES:
        named = isinstance(call, ast.Call) and getattr(call.func, "id", "")
        if named in ("say", "Refusal", "Prompt") and isinstance(call.args[0], ast.Constant):
            key, given = call.args[0].value, {keyword.arg for keyword in call.keywords}
            assert key in PHRASES
            fields = (field for _, field, _, _ in Formatter().parse(PHRASES[key]) if field)
            wanted = {field.partition(".")[0] for field in fields}
            assert None in given or wanted <= given, key
            checked += 1
    assert checked > 300


def test_every_phrase_is_used():
    literals = {node.value for node in NODES if isinstance(node, ast.Constant)}
    patterns = [
        "".join(re.escape(p.value) if isinstance(p, ast.Constant) else ".+" for p in node.values)
        for node in NODES
        if isinstance(node, ast.JoinedStr)
        and isinstance(node.values[0], ast.Constant)
        and re.match(r"[a-z_]+\.", node.values[0].value)
    ]
    built = re.compile("|".join(patterns))
    assert [key for key in PHRASES if key not in literals and not built.fullmatch(key)] == []


def test_counts_and_lists_read_naturally():
    assert [say("common.cards", count=count) for count in (1, 2)] == ["1 card", "2 cards"]
    assert [listed("ABC"[:count]) for count in range(4)] == ["", "A", "A and B", "A, B and C"]


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("@everyone", "@\u200beveryone"),
        ("<@123>", "\\<@\u200b123\\>"),
        ("||x|| `y`", "\\|\\|x\\|\\| \\`y\\`"),
        ("[a](http://b.c)", "\\[a\\](http:\u200b//b.\u200bc)"),
        ("# big\n- list", "\\# big \\- list"),
        ("a\u202eb", "ab"),
        ("שלום", "\u2068שלום\u2069"),
        ("\u200b", "?"),
    ],
)
def test_a_name_is_inert(name, shown):
    assert plain(name) == shown


def test_a_long_name_is_cut():
    assert tidy("😀" * 32) == "😀" * 19 + "…"


def test_players_with_one_name_can_be_told_apart_and_nobody_can_pose_as_a_computer():
    names = names_of([("Sam", False), ("sam", False), ("🤖 Pip", False), ("Pip", True)])
    assert [name.label for name in names] == ["Sam", "sam (2)", "Pip", "🤖\u00a0Pip (2)"]


# A number, then a plural noun within two words.
COUNTED = re.compile(
    r"\{(\w+)[^}]*\}\** (?:(?:more|other|rated|saved|unfinished|cheese) )?"
    r"(?:card|player|seat|computer|game|win|turn|round|swap|slap|vote|time|table|deck|line|fault"
    r"|command|second|minute|hour|day|server|name|rating|doodle|copie|Location|Guest|Host)s\b"
)
# Numbers that are never 1, and so need no singular.
NEVER_ONE = {
    # Fixed limits and lengths.
    *("refusal.too_fast", "refusal.too_many_tables", "refusal.no_more_time", "table.walkover"),
    *("swing_deck.too_big", "privacy.too_many_decks", "privacy.policy", "lobby.pings_on"),
    *("replay.kept", "replay.gone", "stats.provisional_note", "swing_table.ending.round_limit"),
    *("settings.timer.default", "settings.timer.seconds", "swing_deck.summary"),
    *(f"swing_builder.count.{state}" for state in ("short", "over", "full", "legal")),
    *("swing_builder.trial.waiting", "swing_builder.trial.margin", "privacy.too_many_drafts"),
    # A table seats at least two, and a majority is at least two.
    *("refusal.full", "refusal.full_with_computers", "engine.players_exact"),
    *("engine.players_range", "hand.vote", "story.vote"),
    # Said only of a number that is above another, itself at least 1.
    *("advice.gain_run", "advice.trade_down", "shedding.highlight.swap"),
    *("shedding.highlight.comeback", "swing.fault.copies", "swing.fault.locations"),
    *("swing.fault.self_pleasers", "simulate.deck_count", "swing_builder.fault.self_pleasers"),
}
NOT_NUMBERS = {"name", "names", "who", "game", "type", "mode"}


def test_every_count_has_a_singular():
    phrases = catalogue()
    lacking = [
        key
        for key, text in phrases.items()
        for number in set(COUNTED.findall(text)) - NOT_NUMBERS
        if key not in NEVER_ONE
        and not (number == "count" and key.endswith(".other") and f"{key[:-6]}.one" in phrases)
    ]
    assert lacking == []


def test_no_two_folders_give_the_same_phrase():
    keys = [
        key
        for file in (ROOT / "data").glob("**/wording/en/*.toml")
        for key, _ in flatten(file.stem, tomllib.loads(file.read_text(encoding="utf-8")))
    ]
    assert sorted(keys) == sorted(catalogue())
