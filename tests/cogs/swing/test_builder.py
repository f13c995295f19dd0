"""Building, trying and showing a deck with taps."""

import asyncio
import json
from collections import Counter
from concurrent.futures import BrokenExecutor
from unittest.mock import AsyncMock

import pytest
from sqlalchemy import text

from bot.games.swing.rules import DECK_SIZE, HASHTAGS, check_deck, pool, starters
from bot.games.swing.rules.game import cards_of
from bot.games.swing.screens.builder_controls import SaveDraft
from bot.games.swing.screens.decks import key_of
from bot.storage.decks import MOST_DECKS
from bot.storage.drafts import MOST_DRAFTS, MOST_SHOWN
from bot.storage.moderation import Act
from bot.tables.table import Person
from cogs.swing import showing, trials
from tests.cogs.swing.support import adult
from tests.cogs.swing.test_decks import MINE, STARTER, file_of, fill_in, own_deck, saved

GUEST = next(c for c in pool().values() if c.type == "guest" and not c.pleases_self)
BASIC = next(card for card in pool().values() if card.basic)


async def new_draft(person):
    return await person.tap(await person.command("swing deck"), "New deck")


def offered(panel):
    menus = [menu for menu in panel.menus if menu["custom_id"].startswith("draft_card")]
    return [option["value"] for menu in menus for option in menu["options"]]


async def look_at(person, panel, card):
    await person.tap(panel, "Add cards")
    await person.pick(panel, card.type, menu=":type")
    while card.id not in offered(panel):
        await person.tap(panel, "More cards")
    return await person.pick(panel, card.id, menu="draft_card")


async def take(person, panel, card, label):
    await person.tap(await look_at(person, panel, card), label)
    return await person.tap(panel, "Done")


async def drafts(person):
    return [draft.cards for draft in await person.club.bot.db.drafts.of(person.id)]


async def test_a_deck_is_built_with_taps_alone_and_dealt(club, ada):
    panel = await look_at(ada, await new_draft(ada), GUEST)
    empty = panel.attachments[0].filename
    await ada.tap(panel, "4")
    assert f"4 of {DECK_SIZE} cards" in panel.text
    assert "Still needs: Location, Object and Move" in panel.text
    assert panel.attachments[0].filename != empty
    await ada.tap(panel, "Done")
    assert panel.button("Save")["disabled"]
    assert "isn't legal yet" in (await ada.tap_stale(panel, panel.button("Save"))).text
    assert "a legal deck" in (await ada.tap(panel, "Fill the rest")).text
    await ada.tap(panel, "Save")
    deck = (await saved(ada))["My deck"]
    assert (deck[GUEST.id], check_deck(deck), await drafts(ada)) == (4, [], [])
    await ada.command("swing play", computers=1)
    await ada.pick(await ada.tap(club.table(), "Deck"), key_of("My deck"))
    await ada.tap(club.table(), "Start")
    assert Counter(cards_of(club.live().table.state, 0)) == deck


async def test_every_card_is_reached_and_the_filters_combine(ada):
    panel, seen = await ada.tap(await new_draft(ada), "Add cards"), []
    while offered(panel)[0] not in seen:
        seen += offered(panel)
        await ada.tap(panel, "More cards")
    assert seen == list(pool())
    card = next(c for c in pool().values() if HASHTAGS[0] in c.hashtags)
    for facet, value in (("type", card.type), ("cost", str(card.cost)), ("hashtag", HASHTAGS[0])):
        before = panel.menus[-1]["placeholder"]
        await ada.pick(panel, value, menu=f":{facet}")
        assert panel.menus[-1]["placeholder"] != before
    assert card.id in offered(panel)
    assert {(pool()[key].type, pool()[key].cost) for key in offered(panel)} == {
        (card.type, card.cost)
    }
    assert "No card fits" in (await ada.pick(panel, "location", menu=":type")).text
    assert offered(await ada.tap(panel, "All cards"))[0] == seen[0]


async def test_a_double_tap_adds_once_and_copies_come_out_again(ada):
    panel = await look_at(ada, await new_draft(ada), BASIC)
    more = panel.button("+5")
    await ada.tap(panel, more)
    await ada.tap_stale(panel, more)
    assert await drafts(ada) == [{BASIC.id: 5}]
    await ada.tap(await ada.tap(panel, "Done"), "Remove cards")
    assert offered(panel) == [BASIC.id]
    await ada.tap(await ada.pick(panel, BASIC.id, menu="draft_card"), "−1")
    await ada.tap(panel, "−5")
    assert await drafts(ada) == [{}]


async def test_a_broken_limit_shows_at_once(ada):
    first, second, *_ = (c for c in pool().values() if c.type == "location" and not c.basic)
    panel = await take(ada, await new_draft(ada), first, "4")
    assert "5 special Locations" in (await ada.tap(await look_at(ada, panel, second), "1")).text
    assert second.name in (await ada.tap(panel, "Done")).text


async def test_a_draft_and_its_undo_survive_a_restart(club, ada):
    panel = await ada.tap(await take(ada, await new_draft(ada), GUEST, "3"), "Fill the rest")
    await club.restart()
    await ada.tap(panel, "Undo fill")
    shelf = await ada.command("swing deck")
    again = await ada.pick(shelf, shelf.menus[1]["options"][0]["value"], menu="draft")
    assert f"3 of {DECK_SIZE} cards" in again.text


async def test_drafts_are_bounded_and_only_untouched_ones_make_way(ada):
    for starter in starters().values():
        await ada.tap(await ada.pick(await ada.command("swing deck"), starter.key), "Change cards")
    for _ in range(MOST_DRAFTS):
        panel = await ada.tap(await new_draft(ada), "Fill the rest")
    assert f"{MOST_DRAFTS} drafts" in (await new_draft(ada)).text
    assert len(await drafts(ada)) == MOST_DRAFTS
    undo = panel.button("Undo fill")
    await ada.tap(await ada.tap(panel, "Discard"), "Discard it")
    assert "isn't there any more" in (await ada.tap_stale(panel, undo)).text
    assert "Draft: My deck" in (await new_draft(ada)).text


async def changed(person):
    panel = await person.tap(await own_deck(person), "Change cards")
    await take(person, panel, pool()["swoon"], "3")
    assert "1 to go" in panel.text
    return await take(person, panel, pool()["hot-tub"], "+1")


async def test_a_change_reaches_the_deck_and_its_lobby_only_when_saved(club, ada):
    panel = await changed(ada)
    await ada.command("swing play", computers=1)
    await ada.pick(await ada.tap(club.table(), "Deck"), key_of("Mine"))
    assert "already a deck" in (await fill_in(ada, panel, "Rename", name=STARTER.name)).text
    assert "@everyone" not in (await fill_in(ada, panel, "Rename", name="@everyone")).text
    assert await saved(ada) == {"Mine": MINE}
    await ada.tap(panel, "Save")
    edited = MINE | {"swoon": 3, "hot-tub": 69}
    assert await saved(ada) == {"@everyone": edited}
    assert club.live().table.seats[0].deck.cards == edited


async def test_two_taps_on_save_at_once_save_one_deck(club, ada):
    draft = await club.bot.db.drafts.begin(ada.id, "Mine", MINE)
    replies = [AsyncMock(user_id=ada.id) for _ in range(2)]
    save = club.bot.get_cog("Builder").save
    await asyncio.gather(*(save(reply, SaveDraft(draft.draft_id)) for reply in replies))
    assert await saved(ada) == {"Mine": MINE}
    assert [reply.update.await_count for reply in replies] == [1, 0]
    replies[1].acknowledge.assert_awaited_once()


async def test_a_damaged_draft_keeps_nobody_from_their_decks(club, ada):
    await ada.tap(await new_draft(ada), "Fill the rest")
    async with club.bot.db.link.write() as sql:
        await sql.execute(text("UPDATE drafts SET cards = '{'"))
    assert "Draft: My deck" in (await new_draft(ada)).text


async def test_a_draft_never_saves_over_a_newer_edit(club, ada):
    panel = await changed(ada)
    await club.bot.db.decks.save(ada.id, "Mine", STARTER.cards)
    assert "as a new deck" in (await ada.tap(panel, "Save")).text
    decks = await saved(ada)
    assert (decks["Mine"], decks["Mine 2"]["swoon"]) == (STARTER.cards, 3)


async def test_a_full_shelf_refuses_the_save_and_keeps_the_draft(club, ada):
    for number in range(MOST_DECKS):
        await club.bot.db.decks.save(ada.id, f"Deck {number}", MINE)
    panel = await ada.tap(await new_draft(ada), "Fill the rest")
    assert "the limit" in (await ada.tap(panel, "Save")).text
    assert len(await drafts(ada)) == 1


async def test_the_export_and_the_deletion_cover_drafts_and_shown_decks(club, ada):
    bo = await adult(club, "Bo")
    await take(ada, await new_draft(ada), GUEST, "2")
    await take(bo, await new_draft(bo), GUEST, "1")
    shown = await ada.tap(await own_deck(ada), "Show channel")
    privacy = await ada.command("privacy")
    assert "1 draft of a deck\n- 1 deck that you showed" in privacy.text
    export = json.loads(await file_of(club, await ada.tap(privacy, "Export")))
    assert export["drafts"][0]["cards"] == {GUEST.id: 2}
    assert export["shown_decks"][0]["cards"] == MINE
    await club.restrict(on=False)
    assert "deck" not in (await ada.command("privacy")).text.replace("Slapdeck", "")
    await club.restrict()
    await ada.tap(await ada.tap(privacy, "Delete my data"), "Delete everything")
    assert (await drafts(ada), await drafts(bo)) == ([], [{GUEST.id: 1}])
    assert "no longer on show" in (await bo.tap(shown, "Copy")).text


async def test_a_shown_deck_is_copied_as_shown_once_the_friend_confirms_their_age(club, ada):
    mine = await own_deck(ada)
    shown = await ada.tap(mine, "Show channel")
    assert not shown.ephemeral
    assert "4 Lumberjack" in shown.text
    assert "just shown" in (await ada.tap(mine, "Show channel")).text
    await club.bot.db.decks.save(ada.id, "Mine", STARTER.cards)
    await club.restart()
    bo = await club.member("Bo")
    asked = await bo.tap(shown, "Copy")
    assert not await saved(bo)
    assert (await bo.tap(asked, "I am 18 or older")).ephemeral
    assert "already have" in (await bo.tap(shown, "Copy")).text
    await ada.tap(shown, "Copy")
    assert await saved(bo) == {"Mine": MINE}
    assert await saved(ada) == {"Mine": STARTER.cards, "Mine 2": MINE}


async def test_a_banned_player_shows_no_deck(club, ada):
    moderator = await club.member("Mo", moderator=True)
    ban = Act(club.guild.id, 0, "ban", Person(moderator.id, "Mo"), Person(ada.id, "Ada"))
    await club.bot.db.moderation.ban(ban)
    assert "banned you" in (await ada.tap(await own_deck(ada), "Show channel")).text
    assert not club.tables()


async def test_only_the_newest_shown_decks_are_kept(club, ada):
    shown = []
    for number in range(MOST_SHOWN + 1):
        shown.append(await ada.tap(await own_deck(ada, f"Deck {number}"), "Show channel"))
        await club.wait(showing.WAIT_SECONDS + 1)
    assert "no longer on show" in (await ada.tap(shown[0], "Copy")).text
    assert "already have" in (await ada.tap(shown[1], "Copy")).text


async def test_try_it_plays_every_starter_in_the_worker_and_is_rate_limited(club, ada, monkeypatch):
    monkeypatch.setattr(trials, "GAMES", 24)
    report = await ada.tap(await own_deck(ada), "Try it")
    # It is nearly all Locations.
    assert "Weaker than the starters" in report.text
    assert "true rate is likely" in report.text
    assert all(starter.name in report.text for starter in starters().values())
    await ada.tap(report, "Back")
    assert "try a deck again in" in (await ada.tap(report, "Try it")).text
    await club.wait(trials.WAIT_SECONDS)

    async def killed(*_):
        raise BrokenExecutor

    monkeypatch.setattr(trials.SlowWork, "run", killed)
    draft = await ada.tap(await new_draft(ada), "Fill the rest")
    assert "games stopped" in (await ada.tap(draft, "Try it")).text
    assert "Draft: My deck" in (await ada.tap(draft, "Back")).text


@pytest.mark.parametrize(("mine", "words"), [(True, "still playing"), (False, "Several decks")])
async def test_trials_do_not_pile_up(club, ada, mine, words):
    club.bot.get_cog("Trials")._trying |= {ada.id} if mine else set(range(trials.MOST_AT_ONCE))
    assert words in (await ada.tap(await own_deck(ada), "Try it")).text
