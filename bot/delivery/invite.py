"""The permissions that Slapdeck asks for."""

from collections.abc import Iterable

import discord

from bot.wording import listed, say

PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    create_public_threads=True,
    embed_links=True,
    attach_files=True,
    add_reactions=True,
    read_message_history=True,
)
# Play goes on without these: buttons and text stand in.
NICE_TO_HAVE = ("add_reactions", "read_message_history", "attach_files")


def invite_link(application_id: int) -> str:
    return discord.utils.oauth_url(
        application_id, permissions=PERMISSIONS, scopes=("bot", "applications.commands")
    )


def takes_personal_installs(application: discord.AppInfo | None) -> bool:
    return application is not None and application.user_integration_config is not None


def personal_link(application_id: int) -> str:
    """Adds the app to one person's account, for DMs and for servers that lack the bot."""
    link = discord.utils.oauth_url(application_id, scopes=("applications.commands",))
    return f"{link}&integration_type=1"


def needed_to_post(in_thread: bool) -> tuple[str, ...]:
    return "view_channel", "send_messages_in_threads" if in_thread else "send_messages"


def lacking(granted: discord.Permissions, wanted: Iterable[str]) -> str:
    """The wanted permissions that are missing, as Discord's settings name them."""
    if granted.administrator:
        return ""
    return listed(say(f"common.permission.{name}") for name in wanted if not getattr(granted, name))
