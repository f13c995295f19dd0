"""What the Add App button on the bot's profile would install."""

import discord
from yarl import URL

from bot.delivery import invite
from bot.host.endpoints import PORTAL

# discord.py lists View Channel under its old name.
WANTED = [name.replace("read_messages", "view_channel") for name, on in invite.PERMISSIONS if on]


def barred_from_servers(application: discord.AppInfo) -> str | None:
    if application.user_integration_config and not application.guild_integration_config:
        return (
            "It cannot be added to a server: tick Guild Install under Installation, Installation "
            f"Contexts, at {PORTAL}."
        )
    return None


def add_app_advice(application: discord.AppInfo) -> str | None:
    """How to mend the button. None if it is right, absent, or leads to the host's own site."""
    link = URL(application.custom_install_url or "")
    if link.host and not link.path.endswith("/oauth2/authorize"):
        return None
    config = application.guild_integration_config
    default = (config and config.oauth2_install_params) or application.install_params
    if "scope" in link.query:
        bits = link.query.get("permissions", "")
        scopes = link.query["scope"].split()
        granted = discord.Permissions(int(bits) if bits.isdecimal() else 0)
        mend = f"set Install Link to {invite.invite_link(application.id)}"
    elif default:
        scopes, granted = default.scopes, default.permissions
        mend = (
            "give Guild Install, in Default Install Settings, the scope bot and the permissions "
            f"{invite.lacking(discord.Permissions.none(), WANTED)}."
        )
    else:
        return None
    if "bot" not in scopes:
        fault = "adds the commands without the bot, so no game can start"
    elif missing := invite.lacking(granted, WANTED):
        fault = f"leaves out {missing}"
    else:
        return None
    return f"The Add App button on its profile {fault}: under Installation at {PORTAL}, {mend}"


def personal_install(application: discord.AppInfo) -> str:
    if invite.takes_personal_installs(application):
        link = invite.personal_link(application.id)
        return f"To play in DMs and group DMs, add it to your own account: {link}"
    return (
        "To play in group DMs, tick User Install under Installation, Installation Contexts, at "
        f"{PORTAL}, restart the bot, and add it to your account: "
        f"{invite.personal_link(application.id)}"
    )
