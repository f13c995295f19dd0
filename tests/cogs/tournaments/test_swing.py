"""SWING! tournaments: behind the gate, with fixed decks, and advertised nowhere."""

import pytest

from bot.games.swing.rules import starters
from bot.games.swing.screens.decks import key_of
from tests.cogs.swing.test_gate import assert_clean, shut

FIRST, SECOND, *_ = starters().values()


@pytest.fixture
def club_settings():
    return {"games": ("swap", "switchedup", "swing"), "turn_seconds": 3600}


@pytest.fixture(autouse=True)
async def created(club, night):
    await club.restrict()
    await night.grant_events()
    await club.bot.db.people.confirm_adult(night.organiser.id)
    await night.create(3, "swing tournament", format="knockout", starts="in 2 hours")


async def test_nobody_joins_before_confirming_and_there_is_no_event(club, night):
    young = await club.member("Yo")
    asked = await young.tap(night.post, "Join")
    assert_clean(asked, await young.command("tournament show"))
    assert len((await night.stored()).entrants) == 3
    assert "Your deck is" in (await young.tap(asked, "I am 18 or older")).text
    assert len((await night.stored()).entrants) == 4
    assert not await club.bot.get_guild(club.guild.id).fetch_scheduled_events()


async def test_a_deck_is_as_saved_at_the_start_and_the_title_stays_behind_the_gate(club, night):
    ann, decks = night.people[0], club.bot.db.decks
    await decks.save(ann.id, "Mine", FIRST.cards)
    chooser = await ann.pick(await ann.tap(night.post, "Join"), key_of("Mine"))
    await decks.save(ann.id, "Mine", SECOND.cards)
    await night.start()
    await decks.save(ann.id, "Mine", FIRST.cards)
    assert "fixed" in (await ann.pick(chooser, FIRST.key)).text
    await club.wait(26 * 60)
    (final,) = night.playing
    assert club.live(final).table.seats[0].deck.cards == SECOND.cards
    assert "Mine" not in night.post.text
    await club.wait(26 * 60)
    assert "**Ann** wins" in night.last.text
    assert "Won the tournament" in (await ann.command("swing stats")).text
    assert "tournament" not in (await ann.command("stats")).text


@pytest.mark.parametrize("lock", ["host", "channel", "player"])
async def test_every_control_checks_the_gate(club, night, lock):
    ann, post = night.people[0], night.post
    chooser, buttons = await ann.tap(post, "Join"), post.buttons
    await shut(club, ann, lock)
    answers = [await ann.tap_stale(post, button) for button in buttons]
    assert_clean(*answers, await ann.pick(chooser, FIRST.key), await ann.command("tournament show"))


async def test_it_is_taken_down_when_the_flag_goes(club, night):
    await night.start()
    await club.restrict(on=False)
    await club.wait(60)
    assert (await night.stored()).called_off == "age_gate"
    assert not night.playing
    assert_clean(*club.messages())
