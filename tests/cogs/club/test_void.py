import pytest

from tests.cogs.club.conftest import options, record
from tests.cogs.club.test_seasons import last_month


@pytest.fixture
def club_settings():
    return {"games": ("swap", "swing")}


async def ask_about_newest(mod):
    games = await mod.command("moderate void")
    return await mod.pick(games, options(games)[0]["value"])


async def test_a_void_asks_first_happens_once_and_is_logged(club, ann, ben, mod):
    assert "no game between people" in (await mod.command("moderate void")).text
    await record(club, [ann], [ben])
    await record(club, [ben])
    assert "no game" in (await mod.command("moderate void", player=mod.actor)).text
    assert len(options(await mod.command("moderate void", player=ben.actor))) == 1
    ask = await ask_about_newest(mod)
    assert "**Annika**: rating 1025 → 1000 · 1 win in 1 game → 0 wins in 0 games" in ask.text
    assert "1025" in (await ann.command("stats")).text
    button = ask.button("Void it")
    assert "Game voided" in (await mod.tap(ask, button)).text
    assert "already void" in (await mod.tap_stale(ask, button)).text
    assert "No games of SWAP!" in (await ann.command("stats")).text
    await club.bot.db.people.delete(ann.id)
    log = (await mod.command("moderate log")).text
    assert log.count("**Morgan** voided SWAP!") == 1
    assert "A former player (won), Benedict" in log


async def test_a_void_moves_a_finished_seasons_title(club, ann, ben, mod):
    cat = await club.member("Catriona")
    await record(club, [ben], [cat], finished_at=last_month(club) - 1)
    await record(club, [ann], [ben], finished_at=last_month(club))
    await club.wait(120)
    assert "Champion of" in (await ann.command("stats")).text
    ask = await ask_about_newest(mod)
    assert "Annika → **Benedict**" in ask.text
    await mod.tap(ask, "Void it")
    assert "Champion of" not in (await ann.command("stats")).text
    assert "Champion of" in (await ben.command("stats")).text
    assert "Annika" not in (await ben.tap(await ben.command("leaderboard"), "Seasons")).text


async def test_only_moderators_may_by_command_or_by_button(club, ann, ben, mod):
    await record(club, [ann], [ben])
    button = (await ask_about_newest(mod)).button("Void it")
    for command in ("moderate void", "moderate log"):
        refusal = await ben.command(command)
        assert "Only people with Manage Messages" in refusal.text
    assert "Only people with" in (await ben.tap_stale(await ben.command("help"), button)).text
    assert "1025" in (await ann.command("stats")).text


async def test_an_adults_game_is_offered_and_logged_only_behind_the_gate(club, ann, ben, mod):
    await record(club, [ann], [ben], game="swing")
    await club.restrict()
    assert "no game between" in (await mod.command("moderate void")).text
    await club.bot.db.people.confirm_adult(mod.id)
    ask = await ask_about_newest(mod)
    await club.restrict(on=False)
    assert "age-restricted" in (await mod.tap(ask, "Void it")).text
    await club.restrict()
    await mod.tap(ask, "Void it")
    assert "voided SWING!" in (await mod.command("moderate log")).text
    await club.restrict(on=False)
    assert "Nothing yet" in (await mod.command("moderate log")).text
