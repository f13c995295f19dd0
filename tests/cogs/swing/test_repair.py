"""A saved deck that a later card set breaks."""

import pytest

from bot.games.swing.rules import repair
from bot.games.swing.screens.decks import key_of
from tests.cogs.swing.test_changed_decks import dealt
from tests.cogs.swing.test_decks import saved
from tests.games.swing.test_sets import OLD
from tests.support.card_sets import dearer_locksmith


@pytest.fixture(autouse=True)
async def broken(club, ada, tmp_path):
    await club.bot.db.decks.save(ada.id, "Mine", OLD)
    with dearer_locksmith(tmp_path):
        yield


async def opened(ada):
    return await ada.pick(await ada.command("swing deck"), key_of("Mine"))


async def test_opening_it_offers_a_repair_and_changes_nothing_until_then(ada):
    offer = await opened(ada)
    assert "needs a repair" in offer.text
    assert "Swoon" in offer.text
    assert await saved(ada) == {"Mine": OLD}
    assert "Repaired" in (await ada.tap(offer, "Repair")).text
    assert await saved(ada) == {"Mine": repair(OLD).cards}


async def test_choosing_it_offers_a_repair_that_also_chooses_it(club, ada):
    await ada.command("swing play", computers=1)
    offer = await ada.pick(await ada.tap(club.table(), "Deck"), key_of("Mine"))
    assert club.live().table.seats[0].deck is None
    await ada.tap(offer, "Repair")
    await ada.tap(club.table(), "Start")
    assert dealt(club) == repair(OLD).cards


async def test_an_offer_does_not_touch_a_deck_edited_since(club, ada):
    offer, edited = await opened(ada), {**OLD, "hot-tub": 69, "swoon": 2}
    await club.bot.db.decks.save(ada.id, "Mine", edited)
    assert "out of date" in (await ada.tap(offer, "Repair")).text
    assert await saved(ada) == {"Mine": edited}
