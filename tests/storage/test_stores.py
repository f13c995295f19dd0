import asyncio
from dataclasses import replace

import pytest

from bot.storage import ServerSettings
from bot.storage.decks import MOST_DECKS
from bot.wording import Refusal
from tests.support.results import ANN, BEN, GUILD


async def test_settings_are_kept_for_each_server(db):
    chosen = ServerSettings(30, {"swap": {"slap": "luck"}}, False, True, (2**62,), ("swing",))
    assert await db.servers.change(GUILD, lambda _: chosen) == chosen
    assert await db.servers.settings(GUILD) == chosen
    assert await db.servers.settings(GUILD + 1) == ServerSettings()


async def test_two_moderators_do_not_undo_each_other(db):
    await asyncio.gather(
        db.servers.change(GUILD, lambda settings: replace(settings, pings=False)),
        db.servers.change(GUILD, lambda settings: replace(settings, threads=True)),
    )
    assert await db.servers.settings(GUILD) == ServerSettings(pings=False, threads=True)


async def test_subscriptions_can_be_repeated_and_ended(db):
    for user_id, on in [(ANN, True), (ANN, True), (BEN, True), (BEN, False), (BEN, False)]:
        await db.servers.subscribe(GUILD, user_id, on)
    assert await db.servers.subscribers(GUILD) == [ANN]
    assert await db.servers.subscribers(GUILD + 1) == []


async def test_saving_a_deck_neither_gives_nor_takes_the_age_confirmation(db):
    await db.people.confirm_adult(ANN)
    for user_id in (ANN, BEN):
        await db.decks.save(user_id, "Mine", {"a": 1})
    assert [await db.people.is_adult(user_id) for user_id in (ANN, BEN, 1)] == [True, False, False]


async def test_decks_belong_to_one_person(db):
    await db.decks.save(ANN, "b", {"x": 1})
    await db.decks.save(ANN, "C", {"x": 2})
    await db.decks.save(ANN, "b", {"y": 3})
    await db.decks.delete(BEN, "b")
    assert await db.decks.names(ANN) == ["b", "C"]
    assert await db.decks.get(ANN, "b") == {"y": 3}
    assert await db.decks.get(BEN, "b") is None
    await db.decks.delete(ANN, "b")
    assert await db.decks.names(ANN) == ["C"]


async def test_the_deck_limit_holds_but_allows_edits_and_renames(db):
    saves = [db.decks.save(ANN, f"deck {n}", {"x": 1}) for n in range(MOST_DECKS + 3)]
    answers = await asyncio.gather(*saves, return_exceptions=True)
    assert sum(isinstance(answer, Refusal) for answer in answers) == 3
    first, *others = await db.decks.names(ANN)
    await db.decks.save(ANN, first, {"y": 2})
    await db.decks.save(ANN, "renamed", {"y": 2}, replacing=first)
    assert await db.decks.names(ANN) == [*others, "renamed"]
    with pytest.raises(Refusal, match=f"{MOST_DECKS} saved decks"):
        await db.decks.save(ANN, "one more", {}, replacing="no such deck")


async def test_meta_keeps_the_last_value(db):
    assert await db.meta.get("commands") is None
    await db.meta.set("commands", "a")
    await db.meta.set("commands", "b")
    assert await db.meta.get("commands") == "b"


async def test_one_process_holds_a_lease_until_it_runs_out(db, location, opened):
    processes = [db, await opened(location)]
    for now, granted in [(100, 1), (104.9, 0), (105, 1)]:
        claims = [process.meta.claim("identify", now, 5) for process in processes * 2]
        assert sum(await asyncio.gather(*claims)) == granted
    await db.meta.hold_until("identify", 107)
    assert [await db.meta.claim("identify", now, 5) for now in (106.9, 107)] == [False, True]
