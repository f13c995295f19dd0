"""Teaches simcord what it lacks: age restrictions, locales and personal installs."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any
from unittest.mock import patch

from discord.http import HTTPClient
from simcord import interactions
from simcord.backend import serializers
from simcord.http.routes import commands


@contextmanager
def age_flags() -> Iterator[set[int]]:
    """Gives the set of channel ids that count as age-restricted. Announce a change to the bot."""
    restricted: set[int] = set()
    upsert, describe = commands._bulk_upsert_commands, serializers.channel_payload

    def upsert_without_flag(context: Any, guild_id: int | None) -> Any:
        for command in context.json or []:
            command.pop("nsfw", None)
        return upsert(context, guild_id)

    def describe_with_flag(backend: Any, channel: Any) -> Any:
        described: Any = describe(backend, channel)
        return described if channel.is_thread else described | {"nsfw": channel.id in restricted}

    with (
        patch.object(commands, "_bulk_upsert_commands", upsert_without_flag),
        patch.object(serializers, "channel_payload", describe_with_flag),
    ):
        yield restricted


@contextmanager
def locales() -> Iterator[dict[int, str]]:
    """Gives Discord's locales by id: a person's, or a server's, which makes it a Community."""
    chosen: dict[int, str] = {}
    interact, describe = interactions.base_payload, serializers.guild_create_payload

    def with_locales(*args: Any, **kwargs: Any) -> Any:
        record, payload = interact(*args, **kwargs)
        user = int(payload.get("member", payload)["user"]["id"])
        payload["locale"] = chosen.get(user, payload["locale"])
        return record, payload

    def as_community(backend: Any, guild: Any) -> Any:
        described: Any = describe(backend, guild)
        if guild.id in chosen:
            described |= {"features": ["COMMUNITY"], "preferred_locale": chosen[guild.id]}
        return described

    with (
        patch.object(interactions, "base_payload", with_locales),
        patch.object(serializers, "guild_create_payload", as_community),
    ):
        yield chosen


@contextmanager
def personal_installs() -> Iterator[None]:
    """The application may be added to a person's account, as well as to a server."""
    describe = HTTPClient.application_info

    async def with_both_installs(http: HTTPClient) -> Any:
        return {**await describe(http), "integration_types_config": {"0": {}, "1": {}}}

    with patch.object(HTTPClient, "application_info", with_both_installs):
        yield
