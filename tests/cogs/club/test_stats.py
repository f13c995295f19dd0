import re

import pytest

from tests.cogs.club.conftest import record
from tests.support.club import walk
from tests.support.results import finish


def alt_texts(message):
    galleries = (part for part in walk(message.components) if part["type"] == 12)
    return [item["description"] for gallery in galleries for item in gallery["items"]]


async def test_an_empty_board_says_how_to_get_on_it(club, ann):
    board = await ann.command("leaderboard")
    assert "Nobody is on this board yet" in board.text
    assert "`/play` a rated game with another person" in board.text
    assert "No games of SWAP! here yet" in (await ann.command("stats")).text


async def test_a_solo_players_empty_board_says_where_their_games_are(club, ann):
    await record(club, [ann])
    assert "Solo games against computers don't count" in (await ann.command("leaderboard")).text
    assert "Solo, against computers\n**1 win in 1 game**" in (await ann.command("stats")).text


async def test_the_board_shows_ratings_wins_and_slaps_to_everyone(club, ann, ben):
    await record(club, [ann], [ben], slaps={ann.id: [400, 520, 900], ben.id: [310]})
    board = await ben.command("leaderboard")
    assert not board.ephemeral
    assert "**1.** Annika · **1025?**\n-# 1 win in 1 game · median slap 0.52 s" in board.text
    assert "**2. Benedict** · **975?** 👈" in board.text
    assert "provisional" in board.text
    by_slaps = await ann.tap(board, "Slap speed")
    assert by_slaps.ephemeral
    assert "**1.** Benedict · **0.31 s**" in by_slaps.text
    assert "By rating" in board.text
    assert (
        "**+25** 👈\n-# 1 win in 1 game · rated 1025?"
        in (await ann.command("leaderboard", period="week")).text
    )


async def test_a_new_week_starts_with_an_empty_board(club, ann, ben):
    await record(club, [ann], [ben])
    await club.wait(7 * 24 * 3600)
    board = await ann.tap(await ann.command("leaderboard"), "Week")
    assert "Nobody is on this week's board" in board.text
    assert "Annika" in (await ann.tap(board, "Month")).text


async def test_with_no_option_the_board_shows_the_game_just_played(club, ann, ben):
    await record(club, [ann], [ben], game="switchedup", unrated="hint")
    board = await ann.command("leaderboard")
    assert "Switched Up! leaderboard\n-# By wins" in board.text
    assert "Slap speed" not in board.labels
    assert "Nobody is on" in (await ann.command("leaderboard", by="rating")).text
    assert "Nobody is on" in (await ann.tap(board, "SWAP!")).text


async def test_a_game_without_races_has_no_slap_board(club, ann):
    board = await ann.command("leaderboard", by="slaps")
    assert "By wins" in (await ann.tap(board, "Switched Up!")).text


async def test_pages_of_ten_always_show_the_callers_row(club, ann, ben):
    for pair in range(11):
        await finish(club.bot.db, [100 + pair], [200 + pair], guild_id=club.guild.id)
    for _ in range(2):
        await record(club, [ben], [ann])
    board = await ann.command("leaderboard")
    assert "Page 1 of 3" in board.text
    assert board.text.count(" in 1 game") == 9
    assert "**24. Annika**" in board.text
    for _ in range(2):
        board = await ann.tap(board, "Next")
    assert board.text.count("Annika") == 1
    assert board.button("Next")["disabled"]


async def test_a_quitter_has_no_rank_and_is_told_why_in_private(club, ann, ben):
    await record(club, left=[ben], void=[ann], played_out=False)
    board = await ben.command("leaderboard")
    assert board.ephemeral
    assert "Games that you leave are losses" in board.text
    stats = await ben.command("stats")
    assert "0 wins in 1 game** (0%), 1 left early" in stats.text
    assert "rank" not in stats.text


@pytest.mark.parametrize(
    "name", ["@everyone", "<@1> [a](http://b.c) ||x||", "👨‍👩‍👧" * 8, "*" * 32]
)
async def test_names_stay_text_and_twins_are_told_apart(club, ann, name):
    names = dict.fromkeys(range(1, 11), name)
    await finish(club.bot.db, [1], range(2, 11), names=names, guild_id=club.guild.id)
    board = await ann.command("leaderboard")
    assert name not in board.text
    assert " (10) · " in board.text
    assert not board.pinged


async def test_stats_show_the_record_a_chart_and_the_head_to_head(club, ann, ben):
    for winner, loser in [(ben, ann), (ben, ann), (ann, ben), (ben, ann)]:
        await record(club, [winner], [loser], slaps={ben.id: [300, 500]})
    stats = await ann.command("stats", player=ben.actor)
    assert stats.text.startswith("## Benedict")
    for line in [
        "rank **1**",
        "Provisional for 6 more rated games",
        "**3 wins in 4 games** (75%)",
        "**1** now, **2** at best",
        "fastest **0.30 s**, median **0.40 s**",
        "Annika **1 – 3** Benedict, in 4 games",
    ]:
        assert line in stats.text
    assert "1000" in alt_texts(stats)[0]
    other_game = await ann.tap(stats, "Switched Up!")
    assert other_game.text.startswith("## Benedict\n-# Switched Up!")
    assert "Head-to-head" not in (await ann.command("stats")).text


async def test_someone_who_left_the_server_keeps_their_name(club, ann, ben):
    await record(club, [ben], [ann])
    club.guild.remove_member(ben.actor)
    await club.env.settle()
    assert "Benedict" in (await ann.command("leaderboard")).text


async def test_the_comeback_in_a_recap_becomes_the_winners_record(club, ann, ben):
    await club.start(ann, ben, rules={"slap": "luck"})
    await club.play_out(ann, ben)
    name, cards = re.search(r"Comeback: (\w+) was once (\d+) cards", club.table().text).groups()
    for person in (ann, ben):
        stats = (await person.command("stats")).text
        assert (f"won from **{cards} cards** behind" in stats) == (person.name == name)
