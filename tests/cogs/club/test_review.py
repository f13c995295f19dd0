"""Review, through the real cogs."""

import asyncio
from concurrent.futures import BrokenExecutor

import pytest
from sqlalchemy import update

from bot.games.shedding.rules.swap import SWAP
from bot.storage import schema
from bot.tables.workers import SlowWork
from cogs import review
from tests.cogs.club.conftest import options
from tests.cogs.swing.support import adult, arrange, seat
from tests.support.shedding import Scene

pytestmark = pytest.mark.slow


class Worker:
    """Does the job on the spot, after `meanwhile`."""

    def __init__(self):
        self.jobs, self.meanwhile = 0, lambda: asyncio.sleep(0)

    async def run(self, job, *args):
        self.jobs += 1
        await self.meanwhile()
        return job(*args)


@pytest.fixture
def club_settings():
    return {"games": ("swap", "switchedup", "swing")}


@pytest.fixture
def worker(club):
    club.bot.get_cog("Reviews").worker = worker = Worker()
    return worker


@pytest.fixture
async def recap(club, ann, ben):
    """Annika trades away a winning hand, and Benedict goes out with it."""
    await club.start(ann, ben)
    scene = Scene(SWAP, "red-slap swap", "blue " * 9, top="red", draw="green " * 9).state
    await club.rig(lambda state: scene._replace(question=state.question + 1, turn=state.turn + 1))
    assert "Review" not in [*club.table().labels, *ann.hand.labels]
    for person, label in ((ann, "SWAP"), (ann, "Red"), (ben, "Red SLAP")):
        await person.tap(person.hand, label)
    return club.table()


async def every_page(person, recap):
    shown = await person.tap(recap, "Review")
    text = shown.text
    while "Next" in shown.labels:
        text += (await person.tap(shown, "Next")).text
    return text


async def test_a_real_worker_reviews_a_game_in_private(club, ann, ben, recap):
    # At its usual priority it would wait for the other tests.
    club.bot.get_cog("Reviews").worker = SlowWork(0)
    before = len(ben.screen)
    shown = await ann.tap(recap, "Review")
    assert shown.ephemeral
    assert len(ben.screen) == before
    assert shown.attachments
    assert "and you lost" in shown.text
    await ann.tap(shown, "Next")
    for words in ("A mistake on turn", "9 cards for your 1", "Play Red SLAP"):
        assert words in shown.text
    assert "and you lost" in (await ann.tap(shown, "Back")).text


async def test_the_replay_and_the_review_lead_to_each_other(club, ann, recap, worker):
    shown = await ann.tap(ann.hand, "Review")
    text = shown.text
    assert "Rematch" in ann.hand.labels
    step = await ann.tap(await ann.tap(shown, "Next"), "See it")
    assert "SWAP! replay" in step.text
    assert "Annika played 🔀 SWAP" in (await ann.tap(step, "Next")).text
    assert (await ann.tap(step, "Review")).text == text
    assert (step.text, worker.jobs) == (text, 1)


async def test_each_player_gets_their_own_and_an_onlooker_none(club, ben, mod, recap, worker):
    assert "didn't play in this game" in (await mod.tap(recap, "Review")).text
    await club.restart()
    club.bot.get_cog("Reviews").worker = worker
    listing = await ben.command("replay")
    shown = await ben.tap(await ben.pick(listing, options(listing)[0]["value"]), "Review")
    assert "and you won" in shown.text
    assert "mistake on" not in shown.text


async def test_a_note_shows_meanwhile_and_a_failure_can_be_retried(club, ann, recap, worker):
    notes = []

    async def stop():
        notes.append(ann.screen[-1].text)
        raise BrokenExecutor

    worker.meanwhile = stop
    shown = await ann.tap(recap, "Review")
    assert "Reviewing your game" in notes[0]
    assert "stopped before it was done" in shown.text
    assert "Try again in 20 seconds" in (await ann.tap(shown, "Review")).text
    await club.wait(review.WAIT_SECONDS + 1)
    worker.meanwhile = Worker().meanwhile
    await ann.tap(shown, "Review")
    assert "Your SWAP! review" in shown.text


async def test_a_full_queue_refuses(club, ann, recap, worker, monkeypatch):
    monkeypatch.setattr(review, "MOST_AT_ONCE", 0)
    assert "Try again in a minute" in (await ann.tap(recap, "Review")).text
    assert not worker.jobs


async def test_a_deleted_name_leaves_a_held_review(club, ann, ben, recap, worker):
    await ben.tap(recap, "Review")
    assert "Benedict" in await every_page(ann, recap)
    await club.bot.db.people.delete(ben.id)
    assert "Benedict" not in await every_page(ann, recap)
    assert "didn't play" in (await ben.tap(recap, "Review")).text


async def test_a_damaged_replay_is_explained(club, ann, recap, worker):
    async with club.bot.db.link.write() as sql:
        await sql.execute(update(schema.replays).values(frames=b"\x01broken"))
    assert "damaged" in (await ann.tap(recap, "Review")).text


async def test_a_game_in_play_cannot_be_asked_about(club, ann, ben, recap, worker):
    button = recap.button("Review")
    await club.start(ann, ben)
    forged = button | {"custom_id": f"review:{club.live().table.id}:"}
    assert "no longer kept" in (await ann.tap_stale(recap, forged)).text
    assert not worker.jobs


async def test_swings_review_is_behind_the_gate_before_and_after_the_work(club, worker):
    await club.restrict()
    ada = await adult(club, "Ada")
    _, bo = await seat(club, ada, 1)
    await arrange(club, "seduction", [["locksmith"], []], meters=(0, 23))
    await club.play_out(ada, bo)
    recap = club.table()
    assert "Your SWING! review" in (await ada.tap(recap, "Review")).text
    worker.meanwhile = lambda: club.bot.db.people.delete(bo.id)
    assert "SWING! review" not in (await bo.tap(recap, "Review")).text
    await club.restrict(on=False)
    assert "age-restricted" in (await ada.tap(recap, "Review")).text
