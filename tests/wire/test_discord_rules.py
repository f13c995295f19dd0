"""What Discord does that a simple server would not: long limits, hidden channels, thread kinds."""

import asyncio

from discord import Permissions

from bot import __version__
from tests.wire.fake import Fault
from tests.wire.fake.world import ANNOUNCEMENTS, PRIVATE_THREAD, VOICE
from tests.wire.party import Party


async def answer(interaction):
    await interaction
    return await interaction.channel.until(lambda: interaction.reply)


def hands(party, person):
    return [m for m in party.channel.seen_by(person.user) if m.button("Refresh")]


async def test_a_long_global_limit_is_waited_out_in_silence(discord, bot, parties, each, ledger):
    await each(Party.deal)
    await asyncio.sleep(1)
    discord.limit_globally(32)
    discord.messages.delete(parties[0].table)
    await bot.until(discord.rate_limited)
    await asyncio.sleep(0.5)
    refused = len(discord.rate_limited())
    discord.messages.delete(parties[1].table)
    # Taps are outside the limit.
    await parties[2].refresh()
    await each(lambda party: party.channel.until(lambda: party.table, 45))
    assert len(discord.rate_limited()) == refused


async def test_my_hand_and_a_tap_on_the_old_hand_leave_one_hand(discord, bot):
    parties = {gap: Party(discord, "switchedup") for gap in (0, 0.1, 0.25, 0.35, 0.6)}
    await asyncio.gather(*map(Party.deal, parties.values()))
    discord.latency = 0.2

    async def tap_both(gap, party):
        for person in party.people:
            old = party.hand(person)
            refresh, first = old.button("Refresh"), person.tap(party.table, "My hand")
            await asyncio.sleep(gap)
            await asyncio.gather(first, person.tap(old, refresh))

    await asyncio.gather(*map(tap_both, parties, parties.values()))
    await asyncio.sleep(1.2)
    for gap, party in parties.items():
        assert [len(hands(party, person)) for person in party.people] == [1, 1], gap


async def test_a_private_thread_without_the_bot_says_how_to_let_it_in(discord, bot, ledger):
    party = Party(discord)
    guild, parent = party.channel.guild, party.channel
    party.channel = discord.add_channel(guild, parent=parent, kind=PRIVATE_THREAD, joined=False)
    refusal = await answer(party.call_for_game())
    assert "private thread" in refusal.text
    assert "Send Messages" not in refusal.text
    assert not ledger.rows("SELECT 1 FROM live")

    discord.change(party.channel, joined=True)
    await party.deal()
    discord.change(party.channel, joined=False)
    await bot.restart()
    await party.refresh()
    await party.channel.until(lambda: "private thread" in party.hand(party.host).text)
    discord.change(party.channel, joined=True)
    await party.refresh()
    await party.channel.until(lambda: "private thread" not in party.hand(party.host).text)


async def test_threads_open_where_they_can_and_each_failure_has_its_cause(discord, bot):
    guild = discord.add_guild()
    ann = discord.add_person(guild, "Ann")

    news = discord.add_channel(guild, kind=ANNOUNCEMENTS)
    assert "opened a table" in (await answer(ann.slash(news, "play", thread=True))).text
    assert guild.channels[-1].parent is news

    async def refused(cause, channel=None):
        # One person may host only three lobbies.
        ann, channel = discord.add_person(guild, "Ann"), channel or discord.add_channel(guild)
        refusal = await answer(ann.slash(channel, "play", thread=True, computers=2, level="easy"))
        assert cause in refusal.text
        assert ("Create Public Threads" in refusal.text) == (cause == "Create Public Threads")
        await ann.tap(refusal, "Play here")
        lobby = await channel.until(lambda: [m for m in channel.seen_by(None) if m.button("Start")])
        assert lobby[0].text.count("easy") == 2

    await refused("kind of channel", discord.add_channel(guild, kind=VOICE))
    denied = discord.add_channel(guild)
    discord.change(denied, denied=Permissions(create_public_threads=True).value)
    await refused("Create Public Threads", denied)
    discord.faults.add(Fault("POST /channels/*/threads", 503))
    await refused("Discord isn't answering")
    discord.faults.add(Fault("POST /channels/*/threads", 400, code=200000))
    await refused("AutoMod")
    guild.most_threads = 1
    await refused("too many open threads")


async def test_a_server_with_the_commands_alone_is_told_to_add_the_bot(discord, bot):
    guild = discord.add_guild(has_bot=False)
    channel = discord.add_channel(guild, nsfw=True)
    ann = discord.add_person(guild, "Ann", moderator=True)
    for command in ("swing play", "checkup", "leaderboard", "settings"):
        refusal = await answer(ann.slash(channel, command))
        assert "scope=bot" in refusal.text
        assert "permission " not in refusal.text


async def test_a_hidden_channel_has_not_lost_its_age_flag(discord, bot, parties, ledger, settled):
    party = parties[2]
    await party.deal()
    before = await settled(party)
    discord.change(party.channel, denied=Permissions(view_channel=True).value)
    refusal = await answer(party.host.tap(party.hand(party.host), "Refresh"))
    assert "View Channel" in refusal.text
    await bot.restart()
    await answer(party.host.tap(party.hand(party.host), "Refresh"))
    assert ledger.table(party.id).state == before.state
    discord.change(party.channel, denied=0)
    await party.refresh()
    await party.play(2)
    assert ledger.table(party.id).frames > before.frames


async def check_up(discord, channel):
    moderator = discord.add_person(channel.guild, "Mo", moderator=True)
    asked = await answer(moderator.slash(channel, "checkup"))
    await moderator.tap(asked, "Start")
    await channel.until(lambda: "```" in asked.text, 30)
    assert channel.seen_by(moderator.user) == [asked]
    return asked.text


async def test_a_checkup_does_each_thing_reports_it_and_cleans_up(discord, bot):
    guild = discord.add_guild("Secret society")
    await bot.until(lambda: "Card emoji are ready" in bot.log)
    report = await check_up(discord, discord.add_channel(guild))
    assert (report.count("✅"), report.count("❌")) == (8, 0)
    thread = guild.channels[-1]
    assert (thread.archived, thread.messages) == (True, {})
    pasted = report.split("```")[1]
    assert not any(word.isdigit() and len(word) > 6 for word in pasted.split())
    assert "Secret" not in pasted
    assert f"Slapdeck {__version__}" in pasted

    for permission, name in (("attach_files", "Attach Files"), ("add_reactions", "Add Reactions")):
        channel = discord.add_channel(guild)
        discord.change(channel, denied=Permissions(**{permission: True}).value)
        failed = [line for line in (await check_up(discord, channel)).splitlines() if "❌" in line]
        assert [name in line for line in failed] == [True]

    discord.emojis.clear()
    report = await check_up(discord, discord.add_channel(guild))
    assert "❌ **Custom emoji" in report
    assert "invalid emoji" in discord.invalid().pop()
