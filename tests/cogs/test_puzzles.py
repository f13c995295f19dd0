"""The daily puzzle, as people play it."""

import json

import pytest
from discord.utils import snowflake_time
from sqlalchemy import text

from bot.club.puzzles import daily
from bot.club.puzzles.record import Record
from cogs.puzzle import Puzzle
from tests.cogs.swing.support import adult
from tests.cogs.swing.test_gate import assert_clean, shut

HOUR, DAY = 3600, 86_400
POSITIONS = {
    # The Green must go before the colour turns to Blue.
    "swap": "green|green|blue green green-switch|purple purple|red red red red red",
    "switchedup": "red|red|red red-change black|red-royal red-royal|red-royal red-royal red-royal",
    # The Buff must go on the Seducer, whom the rival's Guest would otherwise soak up.
    "swing": "2|seduction|0;0;1;;hot-tub;;locksmith lip-bite|23;0;0;;hot-tub;;slow-dancer",
}
RIGHT = ("Green", "Green SWITCH", "Blue", "Blue")
WRONG = ("Green SWITCH", "Purple")


@pytest.fixture
def club_settings():
    return {"games": ("swap", "switchedup", "swing")}


@pytest.fixture
async def ada(club, monkeypatch):
    """An hour after the simulator's first midnight, with the same puzzles every day."""
    monkeypatch.setattr(daily, "positions", lambda game: [POSITIONS[game]])
    await club.wait(HOUR)
    return await club.member("Ada")


async def tap_all(person, panel, *labels):
    for label in labels:
        panel = await person.tap(panel, label)
    return panel


async def solved(person):
    return await tap_all(person, await person.command("puzzle"), *RIGHT)


async def test_solving_it_through_a_restart(club, ada):
    panel = await ada.command("puzzle")
    assert panel.ephemeral
    assert "Go out within 3 turns" in panel.text
    assert "Purple ×2" in panel.text
    assert "Red → Red" in panel.text
    await ada.tap(panel, RIGHT[0])
    await club.restart()
    assert "Go out within 2 turns" in (await ada.command("puzzle")).text
    await tap_all(ada, panel, *RIGHT[1:])
    assert "Solved" in panel.text
    assert "**1 day**" in panel.text
    assert (await ada.command("puzzle")).text == panel.text
    assert club.messages() == []
    assert club.live() is None


async def test_a_wrong_move_gets_the_line_that_beats_it_and_a_retry_does_not_count(club, ada):
    await solved(ada)
    await club.wait(DAY)
    panel = await ada.command("puzzle")
    assert "Your streak is 1 day" in panel.text
    await tap_all(ada, panel, *WRONG)
    assert "Not that way" in panel.text
    assert panel.text.count("played") == 3
    assert "goes out first" in panel.text
    assert "**0 days**, and your best is 1" in panel.text
    assert "Green SWITCH" in (await ada.tap(panel, "Solution")).text
    await tap_all(ada, panel, "Try again", *RIGHT)
    assert "Solved" in panel.text
    assert "for practice" in panel.text
    assert "missed" in (await ada.tap(panel, "Share")).text
    assert "Not that way" in (await ada.command("puzzle")).text


async def test_a_second_panel_takes_no_move_back(club, ada):
    first, second, third = [await ada.command("puzzle") for _ in range(3)]
    await tap_all(ada, second, WRONG[0])
    await ada.tap(first, RIGHT[0])
    await ada.tap(second, WRONG[1])
    assert second.text == first.text
    await tap_all(ada, first, *WRONG)
    await tap_all(ada, third, *RIGHT)
    assert "for practice" in third.text
    assert (await club.bot.db.puzzles.of(ada.id, "swap")).result == "missed"


async def test_of_two_moves_at_once_only_one_is_made(club, ada, monkeypatch):
    right, wrong = [await ada.command("puzzle") for _ in range(2)]
    await ada.tap(wrong, WRONG[0])
    search = Puzzle._search

    async def overtaken(cog, job, now):
        """The other panel's move is stored while this one's is being judged."""
        await club.bot.db.puzzles.change(ada.id, "swap", lambda _: missed)
        return await search(cog, job, now)

    await ada.tap(wrong, WRONG[1])
    missed = await club.bot.db.puzzles.of(ada.id, "swap")
    await club.bot.db.people.delete(ada.id)
    monkeypatch.setattr(Puzzle, "_search", overtaken)
    assert "Not that way" in (await ada.tap(right, RIGHT[0])).text
    assert await club.bot.db.puzzles.of(ada.id, "swap") == missed


async def test_a_double_tap_counts_once(club, ada):
    panel = await tap_all(ada, await ada.command("puzzle"), *RIGHT[:-1])
    last = panel.button(RIGHT[-1])
    await ada.tap(panel, last)
    assert "**1 day**" in (await ada.tap_stale(panel, last)).text


async def test_streaks_are_by_person_and_game_and_end_with_a_day_off(club, ada):
    bo = await club.member("Bo")
    await solved(ada)
    await club.wait(DAY)
    assert "**2 days**" in (await solved(ada)).text
    assert "**1 day**" in (await solved(bo)).text
    assert "streak" not in (await ada.command("puzzle", game="switchedup")).text
    await club.wait(2 * DAY)
    assert "**1 day**, and your best is 2" in (await solved(ada)).text


async def test_an_earlier_days_panel_counts_only_just_after_midnight(club, ada):
    bo = await club.member("Bo")
    prompt, late = await ada.command("puzzle"), await bo.command("puzzle")
    await club.wait(23 * HOUR + 60)
    assert "**1 day**" in (await tap_all(ada, prompt, *RIGHT)).text
    assert "**2 days**" in (await solved(ada)).text
    await club.wait(HOUR)
    assert "for practice" in (await tap_all(bo, late, *RIGHT)).text
    assert late.labels == ["Today's puzzle"]
    assert await club.bot.db.puzzles.of(bo.id, "swap") == Record()
    assert "Only a result from today" in (await ada.tap(prompt, "Share")).text


async def test_sharing_spoils_nothing_and_is_once_a_day_in_a_place(club, ada):
    bo, panel = await club.member("Bo", nick="@everyone"), await solved(ada)
    await ada.tap(panel, "Share")
    await club.restart()
    assert "already shared" in (await ada.tap(panel, "Share")).text
    (post,) = club.messages()
    assert "**Ada** solved today's SWAP! puzzle" in post.text
    assert not {"Green", "Blue", "SWITCH"} & set(post.text.split())
    theirs = await bo.tap(post, "Try it")
    assert theirs.ephemeral
    await tap_all(bo, theirs, *WRONG, "Share")
    assert "@everyone" not in club.messages()[-1].text
    elsewhere = ada.within(await club.thread())
    assert not (await elsewhere.tap(await elsewhere.command("puzzle"), "Share")).ephemeral
    await club.wait(DAY + 12 * HOUR)
    assert (await club.bot.db.puzzles.of(ada.id, "swap")).shared_in == ""
    assert "2 days in a row" in (await ada.tap(await solved(ada), "Share")).text


async def test_someone_banned_may_solve_but_not_share(club, ada):
    mod = await club.member("Mo", moderator=True)
    await mod.command("moderate ban", player=ada.actor)
    assert "banned" in (await ada.tap(await solved(ada), "Share")).text
    assert club.messages() == []


async def test_privacy_shows_exports_and_deletes_the_streak(club, ada):
    panel = await solved(ada)
    privacy = await ada.command("privacy")
    assert "daily puzzle" in privacy.text
    export = json.loads(await (await ada.tap(privacy, "Export")).attachments[0].read())
    assert [row["streak"] for row in export["puzzle_records"]] == [1]
    await tap_all(ada, privacy, "Delete my data", "Delete everything")
    assert "Finish today's puzzle" in (await ada.tap(panel, "Share")).text
    assert "keeps nothing" in (await ada.command("privacy")).text


async def test_a_damaged_record_keeps_nobody_from_playing(club, ada):
    await solved(ada)
    for damage in ("day = 'x'", "streak = 'x'", "path = 'zzz', result = 'open'"):
        async with club.bot.db.link.write() as sql:
            await sql.execute(text(f"UPDATE puzzle_records SET {damage}"))
        assert "Your streak" in (await solved(ada)).text


async def test_tomorrows_puzzle_and_todays_solution_cannot_be_had_early(club, ada):
    panel = await ada.command("puzzle")
    today = snowflake_time(panel.id).date()
    for asked, answer in {
        f"puzzle_solution:swap:{today}": "Go out within 3 turns",
        f"puzzle_tap:swap:{today + daily.DAY}:": "out of date",
        "puzzle_tap:swap:someday:": "out of date",
    }.items():
        button = {"type": 2, "style": 1, "label": "Old", "custom_id": asked}
        assert answer in (await ada.tap_stale(panel, button)).text


def making(panel, move):
    return next(button for button in panel.buttons if f":{move}" in button["custom_id"])


@pytest.mark.parametrize("lock", ["host", "channel", "player"])
async def test_swings_puzzle_and_its_share_are_behind_the_gate(club, ada, lock, monkeypatch):
    monkeypatch.setattr("cogs.puzzle.SHORT_SEARCH", 0)
    await club.restrict()
    cy = await adult(club, "Cy")
    panel, spare = await cy.command("swing puzzle"), await cy.command("swing puzzle")
    assert "Win this turn" in panel.text
    assert "Slow Dancer" in panel.text
    assert "will find the best one" in panel.text
    await cy.tap(panel, making(panel, "seduce 10 1;done"))
    assert "resisted" in panel.text
    assert "1 short" in panel.text
    await cy.tap(panel, "Share")
    (post,) = club.messages()
    asked = await ada.tap(post, "Try it")
    assert_clean(asked)
    theirs = await ada.tap(asked, "I am 18 or older")
    await ada.tap(theirs, making(theirs, "use 20 10"))
    await ada.tap(theirs, making(theirs, "seduce 10 1;done"))
    assert "Solved" in theirs.text
    await shut(club, cy, lock)
    for shown in (panel, spare, post):
        for button in shown.buttons:
            assert_clean(await cy.tap_stale(shown, button))
    assert_clean(await cy.command("privacy"))
    assert len(club.messages()) == 1
