"""What the application itself holds at Discord: its commands and its card emoji."""

import hashlib
import json
import logging
from functools import partial
from typing import Any

import discord
from discord import app_commands

from bot.delivery.api import Api
from bot.delivery.command_languages import CommandTranslator
from bot.delivery.errors import Undelivered
from bot.delivery.invite import takes_personal_installs
from bot.delivery.throttle import Urgency
from bot.games.registry import emoji_images
from bot.panels.art.emoji import use_emoji
from bot.storage.meta import Meta

log = logging.getLogger(__name__)


# The `extras` of a command that also works in private places.
ANYWHERE = {"anywhere": True}


def offer_anywhere(tree: app_commands.CommandTree[Any]) -> None:
    # Discord refuses every command if one names a kind of install that the application lacks.
    personal = takes_personal_installs(tree.client.application)
    for command in tree.get_commands():
        if command.extras.get("anywhere"):
            command.allowed_installs = app_commands.AppInstallationType(guild=True, user=personal)
            command.allowed_contexts = app_commands.AppCommandContext(
                guild=True, dm_channel=True, private_channel=personal
            )


async def sync_commands(tree: app_commands.CommandTree[Any], meta: Meta, api: Api) -> None:
    """Discord rations new commands, so send them only when they differ."""
    commands = tree.get_commands()
    await tree.set_translator(translator := CommandTranslator())
    payloads = [await command.get_translated_payload(tree, translator) for command in commands]
    described = json.dumps(payloads, sort_keys=True)
    digest = hashlib.sha256(described.encode()).hexdigest()
    key = f"commands/{tree.client.application_id}"
    try:
        if await meta.get(key) == digest:
            held = await api.attempt(tree.fetch_commands)
            if {command.name for command in held} == {command.name for command in commands}:
                return
        await api.attempt(tree.sync)
    except Undelivered as failure:
        log.error("The slash commands could not be synced: %s. Restart to try again.", failure)
        return
    await meta.set(key, digest)
    log.info("Synced %d slash commands", len(commands))


async def load_emoji(client: discord.Client, api: Api, upload: bool) -> bool:
    """Use the card emoji, all or none. False leaves Unicode standing in."""
    images = emoji_images()
    try:
        ids = {emoji.name: emoji.id for emoji in await api.attempt(client.fetch_application_emojis)}
        for name in [name for name in images if upload and name not in ids]:
            create = partial(client.create_application_emoji, name=name, image=images[name]())
            async with api.throttle.turn(Urgency.EDIT):
                ids[name] = (await api.attempt(create, attempts=1)).id
    except Undelivered as failure:
        log.warning("Card emoji are unavailable: %s. Plain ones stand in.", failure)
        return False
    if complete := images.keys() <= ids.keys():
        use_emoji(ids)
        log.info("Card emoji are ready")
    return complete
