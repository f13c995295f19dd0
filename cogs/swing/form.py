"""The forms in which a deck is named, typed, pasted or attached."""

from typing import Any, NamedTuple

import discord

from bot.client import Slapdeck
from bot.delivery.errors import Undelivered
from bot.games.swing.rules import decklist
from bot.games.swing.screens.controls import SaveDeck
from bot.games.swing.screens.decks import NAME_LENGTH
from bot.panels.controls import Control
from bot.panels.text import length
from bot.wording import Refusal, say
from cogs.routing import Reply

# Discord's limit on a text box.
LIST_LENGTH = 4000


class Typed(NamedTuple):
    """What is in the form, and the key of the deck that it would replace."""

    key: str
    name: str = ""
    text: str = ""


def name_form(
    submit: Control, name: str, title: str = "swing_builder.form_title"
) -> discord.ui.Modal:
    modal = discord.ui.Modal(title=say(title), custom_id=str(submit))
    box: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="name", default=name or None, max_length=NAME_LENGTH
    )
    return modal.add_item(discord.ui.Label(text=say("swing_deck.form.name"), component=box))


def form(draft: Typed) -> discord.ui.Modal:
    modal = name_form(SaveDeck(draft.key), draft.name, "swing_deck.form.title")
    cards: discord.ui.TextInput[Any] = discord.ui.TextInput(
        custom_id="cards",
        style=discord.TextStyle.paragraph,
        # A longer list came from a file, which they still have.
        default=draft.text if 0 < length(draft.text) <= LIST_LENGTH else None,
        placeholder=say("swing_deck.form.example"),
        required=False,
        max_length=LIST_LENGTH,
    )
    modal.add_item(discord.ui.Label(text=say("swing_deck.form.cards"), component=cards))
    modal.add_item(
        discord.ui.Label(
            text=say("swing_deck.form.file"),
            description=say("swing_deck.form.file_note", size=decklist.MOST_BYTES // 1024),
            component=discord.ui.FileUpload(custom_id="file", required=False, min_values=0),
        )
    )
    return modal


def typed(reply: Reply, key: str) -> Typed:
    fields = _fields(reply)
    return Typed(key, *(fields.get(name, {}).get("value") or "" for name in ("name", "cards")))


async def attached(bot: Slapdeck, reply: Reply) -> str | None:
    """The text of the form's file, if it has one."""
    files = _fields(reply).get("file", {}).get("values")
    if not files:
        return None
    data: Any = reply.interaction.data
    file = data["resolved"]["attachments"][files[0]]
    if file["size"] > decklist.MOST_BYTES:
        raise decklist.too_big()
    try:
        content = await bot.api.attempt(lambda: bot.http.get_from_cdn(file["url"]))
    except Undelivered:
        raise Refusal("swing_deck.unfetched") from None
    return decklist.decode(content)


def _fields(reply: Reply) -> dict[str, dict[str, Any]]:
    data: Any = reply.interaction.data
    return {label["component"]["custom_id"]: label["component"] for label in data["components"]}
