"""A deck that changes after it was chosen, and refusals that are no longer the newest."""

from collections import Counter

from bot.games.swing.rules import decklist
from bot.games.swing.rules.game import cards_of
from bot.games.swing.screens.decks import key_of
from tests.cogs.swing.test_decks import LIST, MINE, fill_in, own_deck, prefilled, saved

EDITED = {**MINE, "hot-tub": 69, "swoon": 3}


async def choose(club, ada):
    """Sit in a lobby with an own deck, and give that deck's panel."""
    deck = await own_deck(ada)
    await ada.command("swing play", computers=1)
    await ada.pick(await ada.tap(club.table(), "Deck"), key_of("Mine"))
    return deck


def dealt(club):
    return Counter(cards_of(club.live().table.state, 0))


async def delete(ada, deck):
    await ada.tap(await ada.tap(deck, "Delete"), "Delete it")


async def test_a_lobby_follows_an_edit_and_a_new_name(club, ada):
    deck = await choose(club, ada)
    await fill_in(ada, deck, "Edit", name="Better", cards=decklist.write(EDITED))
    assert "Better" in club.table().text
    await ada.tap(club.table(), "Start")
    assert dealt(club) == EDITED


async def test_a_deleted_deck_leaves_the_lobby(club, ada):
    await delete(ada, await choose(club, ada))
    assert "Mine" not in club.table().text
    await ada.tap(club.table(), "Start")
    assert dealt(club) != MINE


async def test_an_edit_made_through_another_process_is_dealt(club, ada):
    await choose(club, ada)
    await club.bot.db.decks.save(ada.id, "Mine", EDITED)
    await ada.tap(club.table(), "Start")
    assert dealt(club) == EDITED


async def test_start_stops_once_for_a_deck_that_went_unseen(club, ada):
    await choose(club, ada)
    await club.bot.db.decks.delete(ada.id, "Mine")
    assert "**Mine** is gone" in (await ada.tap(club.table(), "Start")).text
    assert not club.live().table.started
    await ada.tap(club.table(), "Start")
    assert club.live().table.started


async def test_a_series_follows_a_deck_renamed_during_and_after_a_game(club, ada):
    deck = await choose(club, ada)
    await ada.tap(club.table(), "Start")
    deck = await fill_in(ada, deck, "Edit", name="During", cards=decklist.write(EDITED))
    assert club.live().table.seats[0].deck.cards == MINE
    await club.play_out(ada)
    await fill_in(ada, deck, "Edit", name="After")
    await ada.tap(club.table(), "Rematch")
    assert "After" in club.table().text
    await ada.tap(club.table(), "Start")
    assert dealt(club) == EDITED


async def test_a_rematch_says_whose_deck_is_gone(club, ada):
    deck = await choose(club, ada)
    await ada.tap(club.table(), "Start")
    await club.play_out(ada)
    await delete(ada, deck)
    await ada.tap(club.table(), "Rematch")
    assert any("**Mine** is gone" in message.text for message in club.messages())
    assert club.live().table.seats[0].deck is None


async def refusal_of(ada, name, cards="4 Swoon"):
    return await fill_in(ada, await ada.command("swing deck"), "Import", name=name, cards=cards)


async def test_each_fix_it_opens_its_own_draft(ada):
    first, second = await refusal_of(ada, "First"), await refusal_of(ada, "Second", "3 Swoon")
    await fill_in(ada, second, "Fix it", cards=LIST)
    await ada.tap(first, "Fix it")
    assert prefilled(ada) == {"name": "First", "cards": "4 Swoon"}


async def test_fix_it_cannot_undo_a_later_save_of_the_same_deck(ada):
    old = await fill_in(ada, await own_deck(ada), "Edit", cards="4 Swoon")
    await fill_in(ada, await own_deck(ada), "Edit", cards=decklist.write(EDITED))
    await refusal_of(ada, "Other")
    assert "out of date" in (await ada.tap(old, "Fix it")).text
    assert await saved(ada) == {"Mine": EDITED}


async def test_a_fix_it_that_names_no_draft_opens_none(ada):
    refusal = await refusal_of(ada, "First")
    released = {**refusal.button("Fix it"), "custom_id": "deck_fix"}
    assert "out of date" in (await ada.tap_stale(refusal, released)).text
