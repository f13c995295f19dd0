from types import SimpleNamespace

from bot.storage import ServerSettings
from tests.cogs.club.conftest import options, record


async def stored(club):
    return await club.bot.db.servers.settings(club.guild.id)


async def test_choices_are_saved_and_reach_the_next_table(club, mod):
    panel = await mod.command("settings")
    assert panel.ephemeral
    await mod.pick(panel, "30", menu="set_timer")
    await mod.pick(panel, "button", menu=":slap")
    await mod.tap(panel, "Pings: on")
    await mod.tap(panel, "SWAP! rules")
    await mod.pick(panel, "7", menu=":hand_size")
    await mod.tap(panel, "Back")
    assert "SWAP! · Deal 7 cards" in panel.text
    assert "Pings: off" in panel.labels

    await club.restart()
    await mod.command("play")
    table = club.live().table
    assert (table.options.turn_seconds, table.options.pings) == (30, False)
    assert (table.rules["slap"], table.rules["hand_size"]) == ("button", "7")
    await mod.pick(panel, "default", menu="set_timer")
    assert (await stored(club)).turn_seconds is None


async def test_a_double_tap_does_not_switch_back(club, mod):
    panel = await mod.command("settings")
    button = panel.button("Threads: off")
    await mod.tap(panel, button)
    await mod.tap_stale(panel, button)
    assert (await stored(club)).threads


async def test_games_and_channels_can_be_limited_and_freed(club, mod):
    other = club.guild.create_text_channel("games")
    await club.env.settle()
    panel = await mod.command("settings")
    await mod.pick(panel, "switchedup", menu="set_games")
    await mod.pick(panel, other, menu="set_channels")
    assert f"<#{other.id}>" in (await mod.command("play")).text
    await mod.within(other).command("play", game="swap")
    assert club.live(other) is None

    club.env.backend.delete_channel(other.id)
    await club.env.settle()
    panel = await mod.command("settings")
    await mod.tap(panel, "Allow every channel")
    await mod.pick(panel, "swap", "switchedup", menu="set_games")
    assert await stored(club) == ServerSettings()


async def test_rules_that_cannot_be_played_together_are_refused(club, mod):
    panel = await mod.command("settings")
    await mod.pick(panel, "luck", menu=":slap")
    await mod.tap(panel, "SWAP! rules")
    assert "False slaps need" in (await mod.pick(panel, "draw", menu=":false_slap")).text
    assert (await stored(club)).rules == {"swap": {"slap": "luck"}}


async def test_a_player_is_taken_off_the_board_and_put_back(club, mod, ann, ben):
    await record(club, [ann], [ben])
    panel = await mod.tap(await mod.command("settings"), "Leaderboard")
    assert "no finished game" in (await mod.pick(panel, mod.actor, menu="take_off")).text
    await mod.pick(panel, ann.actor, menu="take_off")
    assert "**Taken off**: Annika" in panel.text
    assert "Annika" not in (await ben.command("leaderboard")).text
    own = await ann.command("leaderboard")
    assert own.ephemeral
    assert "A moderator has taken you off" in own.text
    await mod.pick(panel, options(panel, 1)[0]["value"], menu="put_on")
    assert "**1.** Annika" in (await ben.command("leaderboard")).text


async def test_every_control_refuses_someone_who_lost_the_permission(club, mod, ann, ben):
    await record(club, [ann], [ben])
    await club.bot.db.servers.take_off_board(club.guild.id, ben.id)
    main = await mod.command("settings")
    rules = await mod.tap(await mod.command("settings"), "SWAP! rules")
    board = await mod.tap(await mod.command("settings"), "Leaderboard")
    club.env.backend.get_member(club.guild.id, mod.id).role_ids.clear()

    picks = {5: ann.actor, 8: club.channel}
    for panel in (main, rules, board):
        for button in panel.buttons:
            assert "Manage Server" in (await mod.tap(panel, button)).text
        for menu in panel.menus:
            value = picks.get(menu["type"]) or menu["options"][-1]["value"]
            assert "Manage Server" in (await mod.pick(panel, value, menu=menu["custom_id"])).text
    assert await stored(club) == ServerSettings()
    assert list(await club.bot.db.servers.off_board(club.guild.id)) == [ben.id]


async def test_deleted_channels_are_not_offered_and_do_not_stop_play(club, mod):
    first, second = (club.guild.create_text_channel(name) for name in ("one", "two"))
    await club.env.settle()
    await mod.pick(await mod.command("settings"), first, second, menu="set_channels")
    club.env.backend.delete_channel(first.id)
    await club.env.settle()
    for text in [(await mod.command(command)).text for command in ("play", "settings")]:
        assert (f"<#{first.id}>" in text, f"<#{second.id}>" in text) == (False, True)
    club.env.backend.delete_channel(second.id)
    await club.env.settle()
    assert "were deleted, so all are allowed" in (await mod.command("settings")).text
    await mod.command("play")
    assert club.live()


async def test_a_stored_rule_or_value_that_no_longer_exists_is_passed_over(club, mod):
    rules = {"swap": {"slap": "shout", "jokers": "true", "hand_size": "7"}}
    await club.bot.db.servers.change(club.guild.id, lambda _: ServerSettings(rules=rules))
    await mod.command("play")
    assert club.live().table.rules == club.live().game.full_rules({"hand_size": "7"})
    panel = await mod.command("settings")
    assert "SWAP! · Deal 7 cards" in panel.text
    await mod.pick(await mod.tap(panel, "SWAP! rules"), "true", menu=":swap_seats")
    assert (await stored(club)).rules == {"swap": {"hand_size": "7", "swap_seats": "true"}}


async def test_someone_who_left_the_server_can_be_taken_off_the_board(club, mod):
    gone = [SimpleNamespace(id=number, name=f"Gone {number}") for number in range(10, 36)]
    await record(club, gone[-1:], gone[:-1])
    assert "Gone 35" in (await mod.command("leaderboard")).text
    panel = await mod.tap(await mod.command("settings"), "Leaderboard")
    await mod.tap(panel, "Find someone who left")
    assert len(options(panel)) == 25
    await mod.tap(panel, "Next")
    assert [option["label"] for option in options(panel)] == ["Gone 35"]
    await mod.pick(panel, "35")
    assert "**Taken off**: Gone 35" in panel.text
    assert "Gone 35" not in (await mod.command("leaderboard")).text
