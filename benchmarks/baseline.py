"""A discord.py bot that does nothing for a tap but make five requests.

The bodies are ready-made and go straight to discord.py's webhook adapter, with no views built
and no responses parsed: the least that the library can do.
"""

import asyncio
import base64
import io
import json
import os
import sys
from collections import defaultdict
from typing import Any

import discord
import yarl
from discord.http import MultipartParameters
from discord.webhook.async_ import async_context

EPHEMERAL = 1 << 6


def parameters(body: dict[str, Any], pictures: dict[str, bytes]) -> MultipartParameters:
    if not pictures:
        return MultipartParameters(body, None, None)
    files = [discord.File(io.BytesIO(content), name) for name, content in pictures.items()]
    uploads = [
        {"name": f"files[{at}]", "value": file.fp, "filename": file.filename}
        for at, file in enumerate(files)
    ]
    return MultipartParameters(
        None, [{"name": "payload_json", "value": json.dumps(body)}, *uploads], files
    )


class Baseline(discord.Client):
    def __init__(self, sample: dict[str, Any]) -> None:
        super().__init__(
            intents=discord.Intents(guilds=True, guild_reactions=True, guild_messages=True),
            max_messages=None,
            member_cache_flags=discord.MemberCacheFlags.none(),
        )
        self._hand, self._table = sample["hand"], sample["table"]
        self._pictures = {name: base64.b64decode(text) for name, text in sample["files"].items()}
        self._table_tokens: dict[int | None, str] = {}
        self._hand_tokens: dict[int | None, dict[int, str]] = defaultdict(dict)

    async def setup_hook(self) -> None:
        commands: Any = [{"name": name, "description": name} for name in ("play", "hand")]
        await self.http.bulk_upsert_global_commands(self.application_id or 0, commands)

    async def on_interaction(self, tap: discord.Interaction[Any]) -> None:
        adapter, session = async_context.get(), tap._session

        async def answer(kind: int, body: dict[str, Any], pictures: dict[str, bytes]) -> None:
            params = parameters({"type": kind, "data": body}, pictures)
            await adapter.create_interaction_response(
                tap.id, tap.token, session=session, params=params
            )

        async def edit(token: str, body: dict[str, Any], pictures: dict[str, bytes]) -> None:
            payload, multipart, files = parameters(body, pictures)
            await adapter.edit_original_interaction_response(
                tap.application_id,
                token,
                session=session,
                payload=payload,
                multipart=multipart,
                files=files,
            )

        if tap.data and tap.data.get("name") == "play":
            self._table_tokens[tap.channel_id] = tap.token
            await answer(4, self._table, self._pictures)
            return
        hands = self._hand_tokens[tap.channel_id]
        hands[tap.user.id] = tap.token
        if tap.message is None:
            await answer(4, self._hand | {"flags": self._hand["flags"] | EPHEMERAL}, {})
            return
        await asyncio.gather(
            answer(7, self._hand, {}),
            edit(self._table_tokens[tap.channel_id], self._table, self._pictures),
            *(edit(token, self._hand, {}) for token in hands.values() if token != tap.token),
        )


if __name__ == "__main__":
    discord.http.Route.BASE = os.environ["SLAPDECK_API_URL"]
    gateway = yarl.URL(os.environ["SLAPDECK_GATEWAY_URL"])
    discord.gateway.DiscordWebSocket.DEFAULT_GATEWAY = gateway
    Baseline(json.loads(sys.argv[1])).run(os.environ["DISCORD_TOKEN"])
