"""Spares discord.py the work of parsing what the bot never reads."""

from typing import Any

import discord


def skip_unread(client: discord.Client) -> None:
    """So `on_raw_message_edit` never fires, and `interaction.message.components` is empty."""
    parsers = client._connection.parsers
    parse_interaction = parsers["INTERACTION_CREATE"]

    def without_components(data: Any) -> None:
        if "message" in data:
            data = data | {"message": data["message"] | {"components": []}}
        parse_interaction(data)

    parsers["INTERACTION_CREATE"] = without_components
    # Every edit of a table comes back as one of these.
    parsers["MESSAGE_UPDATE"] = lambda _data: None
