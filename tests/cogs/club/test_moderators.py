import discord
import pytest

from tests.support.club import Member


def told(club, channel=None):
    return [seen.text for seen in club.messages(channel) if "as a moderator" in seen.text]


def seated(club, channel=None):
    table = club.live(channel).table
    return [table.seats[player].name for player in table.people]


async def test_a_removal_is_a_loss_told_at_the_table_and_logged(club, ann, ben, mod):
    await club.start(ann, ben, mod)
    assert "counts as leaving" in (await mod.command("moderate remove", player=ben.actor)).text
    assert "has no seat" in (await mod.command("moderate remove", player=ben.actor)).text
    assert told(club) == ["🛡️ Morgan removed Benedict from this table, as a moderator."]
    assert "A moderator removed Benedict" in club.table().text
    assert "You were removed" in (await ben.tap(club.table(), "My hand")).text
    await club.restart()
    assert seated(club) == ["Annika", "Morgan"]
    await mod.command("end")
    stats = (await ben.command("stats")).text
    assert "Rating **975?**" in stats
    assert "1 left early" in stats
    log = (await mod.command("moderate log")).text
    assert "**Morgan** removed Benedict from a table of SWAP!, and had a seat in it" in log


async def test_a_moderator_who_removes_themselves_loses(club, ann, mod):
    await club.start(ann, mod)
    await mod.command("moderate remove", player=mod.actor)
    await ann.command("end")
    assert "Rating **975?**" in (await mod.command("stats")).text
    assert len(told(club)) == 1


async def test_a_ban_clears_every_table_and_shuts_every_way_in_until_it_ends(club, ann, ben, mod):
    side = await club.thread()
    await club.start(ann, ben, computers=1)
    await ann.within(side).command("play")
    await ben.within(side).tap(club.table(side), "Join")
    elsewhere = mod.within(await club.thread())
    assert "several tables" in (await elsewhere.command("moderate remove", player=ben.actor)).text
    done = await mod.command("moderate ban", player=ben.actor, duration="hour")
    assert "removed from 2 open tables" in done.text
    assert seated(club) == seated(club, side) == ["Annika"]
    assert len(told(club) + told(club, side)) == 2
    await club.bot.db.people.delete(ben.id)
    await club.restart()
    ben = ben.within(elsewhere.channel)
    assert "banned you from this server's tables until <t:" in (await ben.command("play")).text
    assert "**Morgan** banned A former player until" in (await mod.command("moderate log")).text
    await club.wait(3600)
    await ben.command("play")
    assert seated(club, ben.channel) == ["Benedict"]


@pytest.mark.parametrize("started", [False, True])
async def test_a_banned_person_gets_no_seat_until_unbanned(club, ann, ben, mod, started):
    await mod.command("moderate ban", player=ben.actor)
    await (club.start(ann, computers=1) if started else ann.command("play"))
    ways_in = [b for b in club.table().buttons if b["custom_id"].startswith(("join", "next"))]
    for button in ways_in:
        assert "for good" in (await ben.tap(club.table(), button)).text
    assert seated(club) == ["Annika"]
    assert "can play here again" in (await mod.command("moderate unban", player=ben.actor)).text
    assert "isn't banned" in (await mod.command("moderate unban", player=ben.actor)).text
    await ben.tap(club.table(), ways_in[0])
    assert seated(club) == ["Annika", "Benedict"]


async def test_a_rematch_keeps_no_seat_for_a_banned_player(club, ann, ben, mod):
    await club.start(ann, ben, rules={"slap": "luck"})
    await club.play_out(ann, ben)
    recap = club.table()
    await mod.command("moderate ban", player=ben.actor)
    assert "banned you" in (await ben.tap(recap, "Rematch")).text
    await ann.tap(recap, "Rematch")
    assert seated(club) == ["Annika"]


@pytest.mark.parametrize("permission", ["manage_messages", "manage_guild", "kick_members"])
async def test_either_permission_is_enough_and_no_other(club, ben, permission):
    role = club.guild.create_role("role", permissions=discord.Permissions(**{permission: True}))
    actor = club.guild.add_member(club.env.create_user("Robin"), roles=[role])
    await club.env.settle()
    for command in ("remove", "ban", "unban"):
        said = await Member(club, actor, club.channel).command(
            f"moderate {command}", player=ben.actor
        )
        assert ("Only people with" in said.text) == (permission == "kick_members")


async def test_the_log_has_pages_and_names_stay_text(club, mod):
    troll = await club.member("troll", nick="@everyone ||x||")
    for _ in range(5):
        await mod.command("moderate ban", player=troll.actor)
        await mod.command("moderate unban", player=troll.actor)
    log = await mod.command("moderate log")
    assert "@everyone" not in log.text
    assert log.text.count("**Morgan**") == 8
    assert (await mod.tap(log, "Next")).text.count("**Morgan**") == 2


async def test_a_ban_reaches_a_slow_table_that_is_not_in_memory(club, ann, ben, mod):
    await club.start(ann, ben, pace="day", thread=False)
    await club.wait(3600)
    assert club.live() is None
    assert "removed from 1 open" in (await mod.command("moderate ban", player=ben.actor)).text
    assert seated(club) == ["Annika"]
    assert len(told(club)) == 1
