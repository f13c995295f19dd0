"""Which language each message is in."""

import re
from collections import Counter

import pytest

from bot.games.swing.rules import catalogue, decklist, starters
from bot.games.swing.screens import search
from bot.host.demo.browser_language import locale_for
from bot.wording import in_language, languages
from tests.cogs.test_slow import direct_messages, newest_thread
from tests.languages.conftest import label, speaker
from tests.support.pseudo import CYRILLIC, GREEK
from tests.tables.room import position

REDS = "red red red red"
ALPHABETS = {CYRILLIC: "[а-я]", GREEK: "[α-ω]", "en": "[a-z]"}


def language_of(message):
    text = re.sub("<[^>]*>|https://.*", "", getattr(message, "text", message))
    found = {code: len(re.findall(letters, text)) for code, letters in ALPHABETS.items()}
    assert not (found[CYRILLIC] and found[GREEK]), text
    return max(found, key=found.get)


async def make_community(club, code):
    club.locales[club.guild.id] = code
    club.env.backend.edit_guild(club.guild.id, {})
    await club.env.settle()


@pytest.mark.slow
async def test_two_readers_share_a_table_on_a_third_language_s_server_through_a_restart(club):
    await make_community(club, GREEK)
    ann, ben = await speaker(club, "Ann", CYRILLIC), await speaker(club, "Ben", "en-GB")
    await ann.command("play")
    await ben.tap(club.table(), label(GREEK, "lobby.join"))
    await ann.tap(club.table(), label(GREEK, "lobby.start"))
    for _ in ("before", "after"):
        await club.rig(position(REDS, REDS))
        await ann.tap(ann.hand, ann.hand.moves[0])
        await club.wait(25)
        assert [language_of(seen) for seen in (ann.hand, ben.hand)] == [CYRILLIC, "en"]
        table, ping = club.messages()
        assert language_of(table) == language_of(ping) == GREEK
        await club.restart()
        await ben.tap(ben.hand, "Refresh")
        await ann.tap(ann.hand, label(CYRILLIC, "hand.refresh"))
    assert language_of(await ann.command("stats")) == GREEK
    assert language_of(await ann.command("play")) == CYRILLIC


async def test_a_table_follows_the_settings_then_the_community_then_its_opener(club):
    mo = await speaker(club, "Mo", CYRILLIC, moderator=True)

    async def opened():
        await mo.command("play")
        found = language_of(club.table())
        await mo.command("end")
        return found

    assert await opened() == CYRILLIC
    await make_community(club, "ja")
    assert await opened() == "en"
    await mo.pick(await mo.command("settings"), GREEK, menu="set_language")
    assert await opened() == GREEK
    await mo.pick(await mo.command("settings"), "auto", menu="set_language")
    assert await opened() == "en"


async def test_a_preference_overrides_discord_at_once_and_computers_keep_their_stored_names(club):
    ann = await speaker(club, "Ann", CYRILLIC)
    await ann.command("play", computers=1)
    await ann.tap(club.table(), label(CYRILLIC, "lobby.start"))
    hand = ann.hand
    answer = await ann.pick(await ann.command("preferences"), GREEK, menu="prefer_language")
    assert [language_of(seen) for seen in (answer, club.table())] == [GREEK, CYRILLIC]
    assert [language_of(seen) for seen in ann.screen if seen.id >= hand.id] == [GREEK] * 2
    assert "Pip" in [seat.name for seat in club.live().table.seats]
    assert "Pip" not in club.table().text


@pytest.mark.slow
async def test_a_dm_after_a_restart_is_in_its_reader_s_language(club):
    ann, ben = await speaker(club, "Ann", CYRILLIC), await speaker(club, "Ben", GREEK)
    await ben.pick(await ben.command("preferences"), "on", menu=":dm")
    await ann.command("play", pace="day")
    thread = newest_thread(club)
    await ben.within(thread).tap(club.table(thread), label(CYRILLIC, "lobby.join"))
    await ann.within(thread).tap(club.table(thread), label(CYRILLIC, "lobby.start"))
    await club.rig(position(REDS, REDS), thread)
    await club.restart()
    await club.wait(86_400 + 60)
    assert {language_of(text) for text in direct_messages(club)} == {GREEK}
    assert {language_of(seen) for seen in club.messages(thread)} == {CYRILLIC}
    await ben.pick(await ben.command("preferences"), "off", menu=":dm")
    assert (await club.bot.db.preferences.of(ben.id, 0)).discord_language is None


def check_lists_and_search():
    every = Counter(catalogue().keys())
    for writer in languages():
        text = in_language(writer, decklist.write, every)
        assert decklist.read(text).cards == every, writer
        name = in_language(writer, getattr, catalogue()["lumberjack"], "name")
        for typed in (name, name[:-2]):
            assert catalogue()["lumberjack"] in search.matches(typed), typed
        guests = in_language(writer, search.matches, label(writer, "swing.type.guest"))
        assert {card.type for card in guests} == {"guest"}, writer


@pytest.mark.slow
def test_a_list_exported_in_any_shipped_language_imports_in_english():
    check_lists_and_search()


@pytest.mark.slow
def test_lists_and_search_take_names_in_every_language(made_up):
    check_lists_and_search()
    deck = next(iter(starters().values())).cards
    exported = in_language(GREEK, decklist.write, deck)
    assert language_of(exported) == GREEK
    assert in_language(CYRILLIC, decklist.read, exported) == (deck, (), ())
    cost = label(GREEK, "swing_cards.numbers.cost").split()[0]
    assert in_language(GREEK, search.matches, f"{cost} 3") == search.matches("cost 3")


def test_the_demo_takes_the_first_language_of_the_browser_that_it_speaks(made_up):
    headers = ("ja,el-GR;q=0.9,en;q=0.8", "en-US,el;q=0.5", "ja", "")
    assert [locale_for(header) for header in headers] == [GREEK, "en-GB", "en-GB", "en-GB"]
