"""Discord's JSON for each thing, at about its real size, since parsing it is the bot's work."""

from discord import Permissions

from tests.wire.fake.world import INVITED, Channel, Guild, Interaction, Json, Message, User

THEN = "2025-01-01T00:00:00.000000+00:00"
UPLOAD_BYTES = 10 * 1024 * 1024
BOT = User("Slapdeck", id=1_300_000_000_000_000_000, bot=True)
OWNER = User("owner", id=1_200_000_000_000_000_000)
_MEMBER = Permissions.text() & ~Permissions(manage_messages=True, manage_threads=True)
_MEMBER.view_channel = True


def user(user: User) -> Json:
    return {
        "id": str(user.id),
        "username": f"user{user.id % 1_000_000}",
        "global_name": user.name,
        "discriminator": "0",
        "avatar": None,
        "public_flags": 0,
        "primary_guild": None,
        "bot": user.bot,
    }


def member(guild: Guild, who: User) -> Json:
    return {
        "user": user(who),
        "roles": [str(guild.id + 1)] if who.bot else [],
        "nick": None,
        "avatar": None,
        "joined_at": THEN,
        "premium_since": None,
        "pending": False,
        "deaf": False,
        "mute": False,
        "flags": 0,
    }


def application() -> Json:
    """As the portal makes a new one: its Add App button installs the commands alone."""
    default = {"scopes": ["applications.commands"], "permissions": "0"}
    return {
        "install_params": default,
        "integration_types_config": {kind: {"oauth2_install_params": default} for kind in "01"},
        "id": str(BOT.id),
        "name": BOT.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(OWNER),
        "verify_key": "0" * 64,
        "flags": 0,
    }


def roles(guild: Guild) -> list[Json]:
    plain = {"color": 0, "colors": {"primary_color": 0}, "hoist": False, "mentionable": False}
    everyone = {"id": str(guild.id), "name": "@everyone", "position": 0}
    everyone["permissions"] = str(Permissions(view_channel=True).value)
    own = {"id": str(guild.id + 1), "name": BOT.name}
    own["permissions"] = str(INVITED.value | guild.granted)
    return [everyone | plain | {"managed": False}, own | plain | {"managed": True, "position": 1}]


def channel(channel: Channel) -> Json:
    if channel.guild.is_dm:
        # All that an interaction is sure to carry.
        return {"id": str(channel.id), "type": channel.kind}
    common = {"id": str(channel.id), "guild_id": str(channel.guild.id), "name": channel.name}
    if channel.parent:
        return common | {
            "type": channel.kind,
            "parent_id": str(channel.parent.id),
            "owner_id": str(BOT.id),
            "message_count": len(channel.messages),
            "member_count": 1,
            "rate_limit_per_user": 0,
            "thread_metadata": {
                "archived": channel.archived,
                "locked": channel.locked,
                "auto_archive_duration": 1440,
                "archive_timestamp": THEN,
            },
        }
    overwrite = {"id": str(BOT.id), "type": 1, "allow": "0", "deny": str(channel.denied)}
    return common | {
        "type": channel.kind,
        "bitrate": 64000,
        "user_limit": 0,
        "position": 0,
        "parent_id": None,
        "topic": None,
        "nsfw": channel.nsfw,
        "rate_limit_per_user": 0,
        "permission_overwrites": [overwrite] if channel.denied else [],
    }


def gateway_channel(whole: Channel) -> Json:
    """One that the bot cannot view is obfuscated. Interactions carry it whole."""
    if whole.parent or whole.permissions.view_channel:
        return channel(whole)
    deny = {"id": str(whole.guild.id), "type": 0, "allow": "0", "deny": "1024"}
    hidden = {"name": "___hidden___", "flags": 1 << 17, "nsfw": None, "topic": None}
    return channel(whole) | hidden | {"permission_overwrites": [deny]}


def guild(guild: Guild) -> Json:
    return {
        "id": str(guild.id),
        "name": guild.name,
        "icon": None,
        "owner_id": str(OWNER.id),
        "features": [],
        "roles": roles(guild),
        "emojis": [],
        "stickers": [],
        "preferred_locale": "en-GB",
        "nsfw_level": 0,
    }


def guild_create(whole: Guild) -> Json:
    return guild(whole) | {
        "unavailable": False,
        "joined_at": THEN,
        "member_count": len(whole.members),
        "members": [member(whole, BOT)],
        "channels": [gateway_channel(c) for c in whole.channels if not c.parent],
        "threads": [channel(c) for c in whole.channels if c.parent and c.joined and not c.archived],
    }


def message(message: Message) -> Json:
    payload = {
        "id": str(message.id),
        "channel_id": str(message.channel.id),
        "type": 20 if message.origin else 0,
        "author": user(message.author),
        "content": message.content,
        "components": message.components,
        "embeds": message.embeds,
        "attachments": message.attachments,
        "flags": message.flags,
        "timestamp": THEN,
        "edited_timestamp": THEN if message.edits else None,
        "mentions": [],
        "mention_roles": [],
        "mention_everyone": False,
        "pinned": False,
        "tts": False,
    }
    if message.nonce and not message.edits:
        payload["nonce"] = message.nonce
    if origin := message.origin:
        payload["application_id"] = payload["webhook_id"] = str(BOT.id)
        payload["interaction_metadata"] = {
            "id": str(origin.id),
            "type": origin.kind,
            "user": user(origin.user),
            "authorizing_integration_owners": {"0": str(origin.channel.guild.id)},
        }
    return payload


def interaction(interaction: Interaction) -> Json:
    where, who = interaction.channel, interaction.user
    external = Permissions(use_external_apps=True)
    usual = _MEMBER | external if where.guild.external_apps else _MEMBER & ~external
    rights = str((Permissions.all() if who.moderator else usual).value)
    payload = {
        "id": str(interaction.id),
        "application_id": str(BOT.id),
        "type": interaction.kind,
        "token": interaction.token,
        "version": 1,
        "data": interaction.data,
        "guild_id": str(where.guild.id),
        "guild": {"id": str(where.guild.id), "locale": "en-GB", "features": []},
        "channel_id": str(where.id),
        "channel": channel(where),
        "member": member(where.guild, who) | {"permissions": rights},
        "app_permissions": str(where.permissions.value),
        "locale": who.locale,
        "guild_locale": "en-GB",
        "context": where.context,
        "entitlements": [],
        "authorizing_integration_owners": {"0": str(where.guild.id)},
        "attachment_size_limit": UPLOAD_BYTES,
    }
    if not where.guild.installed:
        installer = next(user for user in where.guild.members.values() if not user.bot)
        payload["authorizing_integration_owners"] = {"1": str(installer.id)}
    if where.guild.is_dm:
        for key in ("guild_id", "guild", "member", "guild_locale"):
            del payload[key]
        payload["user"] = user(who)
    if interaction.source:
        payload["message"] = message(interaction.source)
    return payload
