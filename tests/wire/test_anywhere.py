"""Where the app has no bot user, and so nothing but the tokens of people's taps."""

import asyncio

from tests.wire.fake import payloads
from tests.wire.fake.world import DM, GROUP_DM
from tests.wire.party import Party
from tests.wire.process import BotProcess


async def answer(interaction):
    await interaction
    return await interaction.channel.until(lambda: interaction.reply)


def channel_requests(discord):
    return [request for request in discord.requests if request.route.startswith("/channels")]


async def test_three_friends_finish_in_a_group_dm_through_dead_tokens_and_a_kill(
    discord, bot, ledger, settled
):
    party = Party(discord, channel=discord.add_dm(GROUP_DM))
    await party.deal()
    await party.play(3)
    discord.age_tokens(16 * 60)
    await party.refresh()
    await party.play(3)
    before = await settled(party)
    await bot.restart()
    await party.refresh()
    assert (await settled(party)).state == before.state
    result = await party.play_to_a_win()
    assert "Unrated" in result.text
    assert not channel_requests(discord)

    ann = party.host
    stats = (await answer(ann.slash(party.channel, "stats"))).text.replace("*", "")
    assert "records in this chat" in stats
    assert "1 game" in stats
    assert "rated" not in stats
    assert (await answer(ann.slash(party.channel, "replay"))).controls
    elsewhere = discord.add_dm(GROUP_DM)
    elsewhere.guild.members[ann.user.id] = ann.user
    assert "1 game" not in (await answer(ann.slash(elsewhere, "stats"))).text
    assert "Ben" not in str(await answer(ann.slash(elsewhere, "replay")))


async def test_the_bots_own_dm_seats_computers(discord, bot):
    party = Party(discord, "switchedup", people=1, channel=discord.add_dm(DM))
    await party.deal()
    await party.play_to_a_win()


async def test_a_server_with_the_commands_alone_plays_through_tokens(discord, bot):
    party = Party(discord, "switchedup", guild=discord.add_guild(has_bot=False))
    await party.deal()
    await party.play_to_a_win()
    assert not channel_requests(discord)


async def test_where_replies_are_forced_private_it_says_so_and_offers_computers(discord, bot):
    guild = discord.add_guild(has_bot=False, installed=False, external_apps=False)
    party = Party(discord, "switchedup", people=2, guild=guild)
    # Neither is in the other's way.
    for person in party.people:
        offer = await answer(person.slash(party.channel, "play", game="switchedup"))
        assert "Use External Apps" in offer.text
        await person.tap(offer, "Play against computers")
        await person.tap(
            await party.channel.until(lambda p=person: party.find("Start", p)), "Start"
        )
        table = await party.channel.until(lambda p=person: party.find("My hand", p))
        await person.tap(table, "My hand")
        await party.channel.until(lambda p=person: party.hand(p))
        assert table.button("My hand")
    party.people.pop()
    await party.play()
    await party.channel.until(lambda: "wins!" in party.find("Rematch", party.host).text)
    assert not party.channel.seen_by(None)


async def test_nobody_times_out_until_a_tap_brings_the_game_back(discord, tmp_path):
    party = Party(discord, "switchedup", channel=discord.add_dm(GROUP_DM))
    async with BotProcess(discord, tmp_path, turn_seconds=3) as bot:
        await party.deal()
        await bot.restart()
        shown = party.table.text
        await asyncio.sleep(4)
        await party.host.tap(party.table, "My hand")
        await party.channel.until(lambda: party.table.text != shown)
        assert party.table.text.count("ran out of time") == shown.count("ran out of time")
        assert sum(bool(m.button("Rules")) for m in party.channel.seen_by(None)) == 1


async def test_an_app_without_user_install_still_syncs_its_commands(discord, tmp_path, monkeypatch):
    application = payloads.application()
    del application["integration_types_config"]["1"]
    monkeypatch.setattr(payloads, "application", lambda: application)
    async with BotProcess(discord, tmp_path):
        assert {tuple(command["integration_types"]) for command in discord.commands} == {(0,)}


async def test_a_slow_game_says_that_it_cannot_notify_and_is_never_paused(discord, bot):
    party = Party(discord, "switchedup", channel=discord.add_dm(GROUP_DM))
    assert "can't notify" in (await party.open(pace="hour")).text
    await party.start()
    await party.play(2)
    await bot.restart()
    listing = await answer(party.host.slash(party.channel, "tables"))
    assert f"@me/{party.channel.id}" in listing.text
    await party.refresh()
    await party.play(2)
    assert "Paused" not in party.table.text
    assert not channel_requests(discord)
