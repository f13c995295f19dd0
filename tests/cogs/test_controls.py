"""Ids that cannot be read, and routes that name no guard."""

import pytest
from discord import AppCommandType, app_commands

BAD = "nothing hand hand:a:b move:a:x:draw rules:swap:x adult:nothing set_timer"


async def test_a_malformed_or_unknown_id_is_out_of_date(club):
    alice = await club.member("alice", moderator=True)
    message = await alice.command("help")
    for custom_id in (*BAD.split(), f"stats:swap:{2**63}"):
        button = {"type": 2, "style": 1, "label": "Old", "custom_id": custom_id}
        assert "out of date" in (await alice.tap_stale(message, button)).text, custom_id


@pytest.mark.parametrize("club_settings", [{"games": ("swap", "swing")}])
async def test_every_command_names_its_guard(club):
    commands = [c for c in club.bot.tree.walk_commands() if isinstance(c, app_commands.Command)]
    commands += club.bot.tree.get_commands(type=AppCommandType.user)
    assert commands
    assert [c.name for c in commands if not hasattr(c.callback, "guard")] == []
