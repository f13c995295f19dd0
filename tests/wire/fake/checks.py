"""What Discord refuses as an invalid form body."""

import json
import re
from bisect import bisect_left
from collections.abc import Hashable, Iterator
from functools import cache
from pathlib import Path
from typing import Any, ClassVar

from discord import Locale
from jsonschema import Draft202012Validator
from jsonschema.exceptions import best_match

from tests.wire.fake.world import BUTTON, ROW, TEXT, V2, Json, Message, walk

_LOCALES = {locale.value for locale in Locale}
_LENGTHS = {"custom_id": 100, "label": 80, "placeholder": 150}


def message_problems(message: Message, emoji_ids: set[str]) -> Iterator[str]:
    every = list(walk(message.components))
    if message.flags & V2:
        if message.content or message.embeds:
            yield "a Components V2 message has content or embeds"
        if len(every) > 40:
            yield f"{len(every)} components, over 40"
        if (length := sum(len(c["content"]) for c in every if c["type"] == TEXT)) > 4000:
            yield f"{length} characters of text, over 4000"
    else:
        if len(message.content) > 2000:
            yield f"{len(message.content)} characters of content, over 2000"
        if len(message.components) > 5 or any(c["type"] != ROW for c in message.components):
            yield "a classic message holds at most five components, all of them rows"
    if not (message.content or message.embeds or every or message.attachments):
        yield "the message is empty"
    if len(message.attachments) > 10:
        yield "over 10 attachments"
    ids = [c["custom_id"] for c in every if "custom_id" in c]
    if len(set(ids)) < len(ids):
        yield f"a custom_id is repeated in {ids}"
    for component in every:
        yield from _component_problems(component, emoji_ids)


def _component_problems(component: Json, emoji_ids: set[str]) -> Iterator[str]:
    for key, most in _LENGTHS.items():
        if len(component.get(key) or "") > most:
            yield f"{key} {component[key]!r} is over {most} characters"
    kind, options = component["type"], component.get("options")
    if kind == ROW:
        kinds = [child["type"] for child in component["components"]]
        if not 1 <= len(kinds) <= (5 if set(kinds) == {BUTTON} else 1):
            yield "a row holds one to five buttons, or one menu"
    elif kind == TEXT and not component["content"].strip():
        yield "a text display is empty"
    elif kind == BUTTON and not (component.get("label") or component.get("emoji")):
        yield "a button has neither label nor emoji"
    elif options is not None:
        if not max(1, component.get("max_values", 1)) <= len(options) <= 25:
            yield f"a menu has {len(options)} options"
        if len({option["value"] for option in options}) < len(options):
            yield "a menu repeats a value"
        if any(
            len(o.get(k) or "") > 100 for o in options for k in ("label", "value", "description")
        ):
            yield "an option has over 100 characters"
    for holder in (component, *(options or ())):
        if emoji := holder.get("emoji"):
            known = (
                str(emoji["id"]) in emoji_ids if emoji.get("id") else not emoji["name"].isascii()
            )
            if not known:
                yield f"invalid emoji {emoji}"


def command_problems(commands: list[Json], top: bool = True) -> Iterator[str]:
    if len({command["name"] for command in commands}) < len(commands):
        yield "two commands or options share a name"
    required = [bool(command.get("required")) for command in commands]
    if required != sorted(required, reverse=True):
        yield "a required option follows an optional one"
    for command in commands:
        name = command["name"]
        yield from _localisation_problems(command, top)
        if top and command.get("type", 1) != 1:
            if not 1 <= len(name) <= 32 or command.get("description") or command.get("options"):
                yield f"the menu entry {name!r} needs a short name, and nothing else"
            continue
        if not re.fullmatch(r"[-_\w]{1,32}", name) or name != name.lower():
            yield f"invalid name {name!r}"
        if not 1 <= len(command.get("description", "")) <= 100:
            yield f"{name} needs a description of 1 to 100 characters"
        if max(len(command.get("options", ())), len(command.get("choices", ()))) > 25:
            yield f"{name} has over 25 options or choices"
        yield from command_problems(command.get("options", []), top=False)


def _localisation_problems(command: Json, top: bool) -> Iterator[str]:
    name, typed = command["name"], not top or command.get("type", 1) == 1
    fields = [(command, "name", 32), (command, "description", 100)]
    for part, field, most in fields + [(c, "name", 100) for c in command.get("choices", ())]:
        for locale, text in (part.get(f"{field}_localizations") or {}).items():
            if locale not in _LOCALES:
                yield f"{name} has a {field} in the unknown locale {locale}"
            if not 1 <= len(text) <= most:
                yield f"{name} needs a {field} of 1 to {most} characters in {locale}"
    for text in (command.get("name_localizations") or {}).values() if typed else ():
        if not re.fullmatch(r"[-_\w]+", text) or text != text.lower():
            yield f"invalid name {text!r}"
    if top and (size := _size(command)) > 8000:
        yield f"{name} has {size} characters, over 8000"


def _size(part: Json) -> int:
    """Of each field, only the longest localisation counts."""
    own = sum(
        max(map(len, [part.get(field, ""), *(part.get(f"{field}_localizations") or {}).values()]))
        for field in ("name", "description")
    )
    inner = (*part.get("options", ()), *part.get("choices", ()))
    return own + len(str(part.get("value", ""))) + sum(map(_size, inner))


def _shapes(value: Any, within: Hashable) -> Iterator[Hashable]:
    """For each object in a body: where it stands, its keys and the kinds of their values."""
    if isinstance(value, list):
        for item in value:
            yield from _shapes(item, within)
    elif isinstance(value, dict):
        yield within, *((key, _kind(item)) for key, item in value.items())
        for key, item in value.items():
            if isinstance(item, list | dict):
                yield from _shapes(item, (within, value.get("type"), key))
    else:
        yield within, _kind(value)


def _kind(value: Any) -> Hashable:
    if isinstance(value, int):
        return value if value < 1 << 25 else "id"
    if isinstance(value, str | list):
        # The description's length limits, so that a value on the far side of one is new.
        return type(value), bisect_left((0, 25, 32, 45, 80, 100, 150, 2000, 4000), len(value))
    return type(value)


@cache
def _read(path: str) -> Json:
    spec: Json = json.loads(Path(path).read_text(encoding="utf-8"))
    # Discord also takes ids as numbers, which is how discord.py sends some.
    spec["components"]["schemas"]["SnowflakeType"]["type"] = ["string", "integer"]
    return spec


class Description:
    """Discord's OpenAPI description.

    One panel takes a tenth of a second to validate, which would hold up the server. So it keeps
    each body that holds a new shape of object, and validates those when asked.
    """

    # Shared, so that one test does not repeat the work of another.
    _passed: ClassVar[set[Hashable]] = set()

    def __init__(self, path: str) -> None:
        self._spec = _read(path)
        self._seen = set(self._passed)
        self._kept: list[tuple[str, str, str, set[Hashable]]] = []

    def note(self, method: str, route: str, body: Any) -> None:
        shapes = set(_shapes(body, (method, route)))
        if not shapes <= self._seen:
            self._seen |= shapes
            self._kept.append((method, route, json.dumps(body), shapes))

    def problems(self) -> Iterator[str]:
        while self._kept:
            method, route, body, shapes = self._kept.pop()
            if problem := self._problem(method, route, json.loads(body)):
                yield f"{method} {route}: OpenAPI: {problem}"
            else:
                self._passed.update(shapes)

    def _problem(self, method: str, route: str, body: Any) -> str | None:
        operation = self._spec["paths"].get(route, {}).get(method.lower())
        if operation is None:
            return "no such route"
        if body is None:
            return None
        schema = operation["requestBody"]["content"]["application/json"]["schema"]
        validator = Draft202012Validator(schema | {"components": self._spec["components"]})
        error = best_match(validator.iter_errors(body))
        return f"{error.json_path}: {error.message[-300:]}" if error else None
