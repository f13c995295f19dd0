"""What simcord lacks for play outside a server: group chats, and who installed the app.

simcord's only private channel is between one person and the bot. So a group chat is kept in a
second server that the bot is neither in nor told of, and its interactions are reworded as Discord
documents them for an app that a user has installed.
"""

from typing import Any
from unittest.mock import patch

import discord
from discord.app_commands import AppCommandContext, AppInstallationType
from simcord import Env

_GROUP_DM = discord.ChannelType.group.value
_PRIVATE_CHANNEL = AppCommandContext.PRIVATE_CHANNEL
_GUILD_INSTALL, _USER_INSTALL = AppInstallationType.GUILD, AppInstallationType.USER
_RIGHTS = discord.Permissions(attach_files=True, embed_links=True, mention_everyone=True)


class GroupChat:
    """Add people to `guild`, and let them act in `channel`."""

    def __init__(self, env: Env, name: str) -> None:
        backend: Any = env.backend
        self._emit, self._visible = backend.emit, backend.visible_commands
        self._transcript = backend.transcript
        with patch.object(backend, "emit"):
            self.guild = env.create_guild(name)
            self.channel = self.guild.create_text_channel(name)
        del backend.guilds[self.guild.id].members[backend.bot_user.id]
        backend.emit, backend.visible_commands = self._tell_bot, self._commands

    def _commands(self, *, channel_id: int, **rest: Any) -> list[dict[str, Any]]:
        return [
            command
            for command in self._visible(channel_id=channel_id, **rest)
            if channel_id != self.channel.id
            or (
                _PRIVATE_CHANNEL in (command.get("contexts") or ())
                and _USER_INSTALL in (command.get("integration_types") or ())
            )
        ]

    def _tell_bot(self, event: str, payload: dict[str, Any]) -> None:
        here = str(payload.get("guild_id")) == str(self.guild.id)
        if event == "INTERACTION_CREATE":
            self._emit(event, self._in_group(payload) if here else _installed(payload))
        elif here:
            # The page is drawn again when the transcript grows.
            self._transcript.append(("GATEWAY", event, payload))
        else:
            self._emit(event, payload)

    def _in_group(self, payload: dict[str, Any]) -> dict[str, Any]:
        user = payload.pop("member")["user"]
        del payload["guild_id"], payload["guild_locale"]
        payload["data"].get("resolved", {}).pop("members", None)
        for field in ("guild_id", "member"):
            payload.get("message", {}).pop(field, None)
        return payload | {
            "user": user,
            "context": _PRIVATE_CHANNEL,
            "channel": {"id": str(self.channel.id), "type": _GROUP_DM, "name": self.channel.name},
            "app_permissions": str(_RIGHTS.value),
            "authorizing_integration_owners": {str(_USER_INSTALL): user["id"]},
        }


def _installed(payload: dict[str, Any]) -> dict[str, Any]:
    """In a server or the bot's own DM, the app is there because a server installed it."""
    owners = {"authorizing_integration_owners": {str(_GUILD_INSTALL): payload.get("guild_id", "0")}}
    rights = {} if "guild_id" in payload else {"app_permissions": str(_RIGHTS.value)}
    return payload | owners | rights
