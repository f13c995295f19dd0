"""Messages as Discord's JSON.

Built directly rather than through discord.py's views, which keep state for every message sent
and cost more CPU than all the rest of a tap.
"""

import re
from collections.abc import Collection
from typing import Any, TypeAlias, assert_never

from bot.panels.panel import (
    Block,
    Button,
    ChannelMenu,
    Divider,
    Download,
    Menu,
    Message,
    Note,
    Option,
    Panel,
    PersonMenu,
    Picture,
    Row,
    panel,
    row,
)
from bot.panels.text import cut, length

Json: TypeAlias = dict[str, Any]

EPHEMERAL = 1 << 6
LOADING = 1 << 7
BOXED = 1 << 15
_NO_LINK_PREVIEWS = 1 << 2
_STYLES = {"primary": 1, "secondary": 2, "success": 3, "danger": 4}
_CUSTOM_EMOJI = re.compile(r"<:(\w+):(\d+)>")
# Text, announcement and forum channels, and the chat of voice channels.
_CHANNEL_TYPES = [0, 5, 15, 2]


def files_of(message: Message | None) -> list[Picture | Download]:
    if not isinstance(message, Panel):
        return []
    return [block for block in message.blocks if isinstance(block, Picture | Download)]


def content(file: Picture | Download) -> bytes:
    return file.content if isinstance(file, Download) else file.draw()


def picture_ids(message: Message, answer: Json) -> dict[str, str]:
    """The attachment id of each picture, by name, from Discord's copy of the message."""
    if not isinstance(message, Panel) or not answer.get("components"):
        return {}
    ids = {file["filename"]: file["id"] for file in answer.get("attachments", ())}
    for block, part in zip(message.blocks, answer["components"][0]["components"], strict=False):
        if isinstance(block, Picture) and "items" in part:
            ids.setdefault(block.name, part["items"][0]["media"].get("attachment_id"))
    pictures = (block.name for block in message.blocks if isinstance(block, Picture))
    return {name: ids[name] for name in pictures if ids.get(name)}


def body(message: Message) -> Json:
    if isinstance(message, Note):
        buttons = row(*message.buttons)
        return {
            "content": message.text,
            "components": [_component(buttons)] if buttons else [],
            "allowed_mentions": {"parse": [], "users": [str(user) for user in message.pings]},
            "flags": _NO_LINK_PREVIEWS,
        }
    box: Json = {"type": 17, "components": [_component(block) for block in message.blocks]}
    if message.accent is not None:
        box["accent_color"] = message.accent
    return {"components": [box], "allowed_mentions": {"parse": []}, "flags": BOXED}


def boxed(message: Message) -> Panel:
    """A message that was once a panel can never again be a note."""
    return message if isinstance(message, Panel) else panel(message.text, row(*message.buttons))


def without(message: Message, kinds: Collection[type]) -> Message:
    if isinstance(message, Note):
        return message
    return Panel(tuple(b for b in message.blocks if type(b) not in kinds), message.accent)


def bare(message: Message) -> Message:
    """With no pictures or uploaded emoji on controls, for when Discord refuses them."""
    if isinstance(message, Note):
        return message
    blocks = (_bare(block) for block in message.blocks if not isinstance(block, Picture))
    return Panel(tuple(blocks), message.accent)


def _bare(block: Block) -> Block:
    def unicode_only(emoji: str | None) -> str | None:
        return None if emoji and _CUSTOM_EMOJI.fullmatch(emoji) else emoji

    if isinstance(block, Row):
        return Row(tuple(b._replace(emoji=unicode_only(b.emoji)) for b in block.buttons))
    if isinstance(block, Menu):
        options = tuple(o._replace(emoji=unicode_only(o.emoji)) for o in block.options)
        return block._replace(options=options)
    return block


def _component(block: Block) -> Json:
    match block:
        case str():
            return {"type": 10, "content": block}
        case Row():
            return {"type": 1, "components": [_button(button) for button in block.buttons]}
        case Picture():
            media = {"url": f"attachment://{block.name}"}
            return {"type": 12, "items": [{"media": media, "description": block.alt[:1024]}]}
        case Download():
            return {"type": 13, "file": {"url": f"attachment://{block.name}"}}
        case Divider():
            return {"type": 14}
        case Menu():
            options = [_option(option) for option in block.options]
            return _menu(3, block, options=options, min_values=block.least, max_values=block.most)
        case ChannelMenu():
            chosen = [{"id": str(channel), "type": "channel"} for channel in block.chosen]
            return _menu(
                8,
                block,
                channel_types=_CHANNEL_TYPES,
                default_values=chosen,
                min_values=0,
                max_values=block.most,
            )
        case PersonMenu():
            return _menu(5, block)
        case _:
            assert_never(block)


def _menu(kind: int, menu: Menu | ChannelMenu | PersonMenu, **fields: Any) -> Json:
    select = {
        "type": kind,
        "custom_id": str(menu.control),
        "placeholder": _within(menu.placeholder, 150),
        **fields,
    }
    return {"type": 1, "components": [select]}


def _button(button: Button) -> Json:
    json: Json = {
        "type": 2,
        "style": _STYLES[button.style],
        "label": _within(button.label, 80),
        "custom_id": str(button.control),
    }
    if button.disabled:
        json["disabled"] = True
    if button.emoji:
        json["emoji"] = _emoji(button.emoji)
    return json


def _option(option: Option) -> Json:
    json: Json = {
        "label": _within(option.label, 100),
        "value": option.value,
        "default": option.chosen,
    }
    if option.description:
        json["description"] = _within(option.description, 100)
    if option.emoji:
        json["emoji"] = _emoji(option.emoji)
    return json


def _within(label: str, most: int) -> str:
    """A long translation around a long name must not make Discord refuse the whole message."""
    return label if len(label) * 2 <= most else cut(label, lambda part: length(part) <= most)


def _emoji(emoji: str) -> Json:
    custom = _CUSTOM_EMOJI.fullmatch(emoji)
    return {"name": custom[1], "id": custom[2]} if custom else {"name": emoji}
