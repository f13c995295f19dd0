"""/swing deck, /swing cards and /swing rules."""

from collections import Counter

import pytest

from bot.games.swing.rules import catalogue, decklist, rules_text, starters
from bot.games.swing.rules.game import cards_of
from bot.games.swing.screens.decks import key_of
from bot.storage.decks import MOST_DECKS
from tests.cogs.swing.support import adult
from tests.support.club import walk

MINE = {"hot-tub": 68, "lumberjack": 4, "feather-boa": 4, "swoon": 4}
LIST = decklist.write(MINE)
STARTER = next(iter(starters().values()))


async def fill_in(person, message, label, **values):
    """Open the form behind a button and submit it, with anything not given left as it was."""
    await person.tap(message, label)
    result = await person.actor.submit_modal(person.last, prefilled(person) | values)
    return person._answer(result)


def prefilled(person):
    fields = [label["component"] for label in person.last.modal["components"]]
    return {field["custom_id"]: field["value"] for field in fields if field.get("value")}


async def saved(person):
    decks = person.club.bot.db.decks
    return {name: await decks.get(person.id, name) for name in await decks.names(person.id)}


async def own_deck(person, name="Mine"):
    await person.club.bot.db.decks.save(person.id, name, MINE)
    return await person.pick(await person.command("swing deck"), key_of(name))


async def file_of(club, message, at=0):
    return await club.bot.http.get_from_cdn(message.attachments[at].url)


async def test_a_pasted_list_is_saved_chosen_in_the_lobby_and_dealt(club, ada):
    shelf = await ada.command("swing deck")
    shown = await fill_in(ada, shelf, "Import", name="Mine", cards=f"Date night\n{LIST}")
    assert shown.ephemeral
    assert "“Date night” was read as a heading" in shown.text
    await ada.command("swing play", computers=1)
    await ada.pick(await ada.tap(club.table(), "Deck"), key_of("Mine"))
    assert "Mine" in club.table().text
    await ada.tap(club.table(), "Start")
    assert Counter(cards_of(club.live().table.state, 0)) == MINE


async def test_an_export_imports_again_as_a_file(club, ada):
    exported = await file_of(club, await ada.tap(await own_deck(ada), "Export"))
    file = [("list.txt", exported.decode().encode("utf-16"))]
    await fill_in(ada, await ada.command("swing deck"), "Import", name="Again", file=file)
    assert await saved(ada) == {"Mine": MINE, "Again": MINE}


async def test_a_starter_is_copied_and_the_copy_edited_and_renamed(ada):
    starter = await ada.pick(await ada.command("swing deck"), STARTER.key)
    assert not {"Edit", "Delete"} & set(starter.labels)
    copy = await ada.tap(starter, "Copy")
    assert await saved(ada) == {f"{STARTER.name} 2": STARTER.cards}
    await fill_in(ada, copy, "Edit", name="Mine", cards=LIST)
    assert await saved(ada) == {"Mine": MINE}


async def test_a_refused_edit_leaves_the_deck_and_keeps_what_was_typed(club, ada):
    wrong = LIST.replace("4 Lumberjack", "4 Lumberjak").replace("4 Swoon", "5 Swoon")
    refusal = await fill_in(ada, await own_deck(ada), "Edit", name="Renamed", cards=wrong)
    assert await saved(ada) == {"Mine": MINE}
    for fault in ("Line 2: There is no card", "Line 4: 5 copies of Swoon", "81 cards in all"):
        assert fault in refusal.text
    assert await file_of(club, refusal) == wrong.encode()
    await ada.tap(refusal, "Fix it")
    assert prefilled(ada) == {"name": "Renamed", "cards": wrong}
    await fill_in(ada, refusal, "Fix it", cards=LIST)
    assert await saved(ada) == {"Renamed": MINE}


async def test_a_draft_expires_but_its_file_stays(club, ada):
    refusal = await fill_in(ada, await own_deck(ada), "Edit", cards="4 Swoon")
    await club.wait(3601)
    assert "expired" in (await ada.tap(refusal, "Fix it")).text
    assert await file_of(club, refusal) == b"4 Swoon"


async def test_a_draft_goes_when_its_writer_deletes_their_data(ada):
    refusal = await fill_in(ada, await own_deck(ada), "Edit", cards="4 Swoon")
    asked = await ada.tap(await ada.command("privacy"), "Delete my data")
    await ada.tap(asked, "Delete everything")
    await ada.tap(await ada.command("swing deck"), "I am 18 or older")
    assert "expired" in (await ada.tap(refusal, "Fix it")).text


@pytest.mark.parametrize(
    ("values", "words"),
    [
        ({"name": "mine"}, "already a deck called"),
        ({"name": STARTER.name}, "already a deck called"),
        ({"name": "\u200b"}, "needs a name"),
        ({"cards": ""}, "no cards in this list"),
        ({"file": [("big.txt", b"1 Swoon\n" * 9000)]}, "64 KB"),
        ({"cards": "1 Swoon\n" * 401}, "400"),
        ({"file": [("list.xlsx", b"PK\x03\x04")]}, "plain text"),
        ({"cards": "".join(f"1 *{n}*@@@@@\n" for n in range(250))}, "more, in faults.txt"),
    ],
    ids=["taken", "starter", "blank", "empty", "big", "long", "xlsx", "many faults"],
)
async def test_a_bad_import_says_why_and_saves_nothing(club, ada, values, words):
    await club.bot.db.decks.save(ada.id, "Mine", STARTER.cards)
    values = {"name": "New", "cards": LIST} | values
    refusal = await fill_in(ada, await ada.command("swing deck"), "Import", **values)
    assert words in refusal.text
    assert await saved(ada) == {"Mine": STARTER.cards}
    await ada.tap(refusal, "Fix it")
    assert prefilled(ada).get("cards", "") == values["cards"]


async def test_at_the_limit_a_deck_can_be_renamed_but_not_added(club, ada):
    for number in range(MOST_DECKS - 1):
        await club.bot.db.decks.save(ada.id, f"Deck {number}", MINE)
    await fill_in(ada, await own_deck(ada), "Edit", name="Renamed")
    shelf = await ada.command("swing deck")
    assert str(MOST_DECKS) in (await fill_in(ada, shelf, "Import", name="More", cards=LIST)).text
    assert set(await saved(ada)) & {"Mine", "Renamed", "More"} == {"Renamed"}


async def test_deleting_asks_first_and_touches_only_ones_own(club, ada):
    bo = await adult(club, "Bo")
    stale = await own_deck(ada)
    await own_deck(bo)
    question = await ada.tap(await own_deck(ada), "Delete")
    assert await saved(ada)
    await ada.tap(question, "Delete it")
    assert (await saved(ada), await saved(bo)) == ({}, {"Mine": MINE})
    assert "isn't there any more" in (await ada.tap(stale, "Edit")).text


async def test_a_decks_name_stays_text(club, ada):
    name = "@everyone **x**:../a;b"
    shown = await fill_in(ada, await ada.command("swing deck"), "Import", name=name, cards=LIST)
    assert "@everyone" not in shown.text
    assert "**x**" not in shown.text
    assert (await ada.tap(shown, "Export")).attachments[0].filename == "everyonexab.txt"
    assert list(await saved(ada)) == [name]


async def test_a_deck_that_is_no_longer_legal_cannot_be_chosen(club, ada):
    await club.bot.db.decks.save(ada.id, "Old", {**MINE, "hot-tub": 67, "old-card": 1})
    await ada.command("swing play")
    answer = await ada.pick(await ada.tap(club.table(), "Deck"), key_of("Old"))
    assert "needs a repair" in answer.text
    assert club.live().table.seats[0].deck is None


async def test_a_card_is_suggested_and_shown_in_words_and_as_a_picture(ada):
    (choice,) = await ada.actor.autocomplete(ada.channel, "swing cards", "card", "valentine’s")
    shown = await ada.command("swing cards", card=choice["value"])
    assert rules_text(catalogue()["valentines-date"]) in shown.text
    assert shown.attachments
    assert "### Lumberjack" in (await ada.command("swing cards", card="lumberjak")).text
    assert "No card matches" in (await ada.command("swing cards", card="zzz:" * 50)).text


@pytest.mark.parametrize(
    ("query", "wanted"),
    [
        ("", lambda card: True),
        ("Guests", lambda card: card.type == "guest"),
        ("#tease", lambda card: "#Tease" in rules_text(card)),
    ],
    ids=["all", "type", "Hashtag"],
)
async def test_paging_reaches_every_card_that_matches(ada, query, wanted):
    page, listed = await ada.command("swing cards", card=query), []
    while True:
        menus = [part for part in walk(page.components) if "options" in part]
        listed += [option["value"] for option in menus[0]["options"]]
        if "Next" not in page.labels:
            break
        await ada.tap(page, "Next")
    assert sorted(listed) == sorted(card.id for card in catalogue().values() if wanted(card))
    before = page.text
    await ada.tap(await ada.pick(page, listed[-1]), "Back")
    assert page.text == before


async def test_the_rules_open_on_one_screen_and_lead_to_the_glossary(ada):
    rules = await ada.command("swing rules")
    assert "How to play" in rules.text
    assert "**Laundry**" in (await ada.tap(rules, "Glossary")).text
