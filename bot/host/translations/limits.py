"""How long each phrase may be, found by reading where the code puts it."""

import ast
from collections import defaultdict
from collections.abc import Iterator, Mapping
from pathlib import Path
from typing import NamedTuple

import data


class Limit(NamedTuple):
    length: int
    place: str


_BUTTON = Limit(80, "a button's label; a phone shows about 25")
_ENTRY = Limit(100, "a menu entry; a phone shows about 40")
_PROMPT = Limit(150, "a menu's prompt; a phone shows about 40")
_COMMAND = Limit(100, "a command's description or choice")
_FORM = Limit(45, "a form's title or label")
_FORM_NOTE = Limit(100, "a note in a form")
# By the function called, then by the argument's position or name. None stands for any.
_CALLS: Mapping[str, Mapping[int | str | None, Limit]] = {
    "Button": {0: _BUTTON},
    "Option": {0: _ENTRY, 2: _ENTRY, "description": _ENTRY},
    "Menu": {1: _PROMPT},
    "ChannelMenu": {1: _PROMPT},
    "PersonMenu": {1: _PROMPT},
    "command": {"description": _COMMAND},
    "Group": {"description": _COMMAND},
    "describe": {None: _COMMAND},
    "Choice": {"name": _COMMAND},
    "ContextMenu": {"name": Limit(32, "a command's name")},
    "Modal": {"title": _FORM},
    "Label": {"text": _FORM, "description": _FORM_NOTE},
    "TextInput": {"placeholder": _FORM_NOTE},
}


def limits() -> Iterator[tuple[str, Limit]]:
    """With each, a key, in which * stands for the part that the code fills in."""
    root = data.ROOT.parent
    for file in (*(root / "bot").rglob("*.py"), *(root / "cogs").rglob("*.py")):
        yield from _limits_in(file)


def _limits_in(file: Path) -> Iterator[tuple[str, Limit]]:
    if "say(" not in (source := file.read_text(encoding="utf-8")):
        return
    for top in ast.parse(source).body:
        for scope in top.body if isinstance(top, ast.ClassDef) else [top]:
            nodes, assigned = list(ast.walk(scope)), defaultdict(list)
            for node in nodes:
                if isinstance(node, ast.Assign) and isinstance(node.targets[0], ast.Name):
                    assigned[node.targets[0].id].append(node.value)
            for call in (node for node in nodes if isinstance(node, ast.Call)):
                places = _CALLS.get(_name(call), {})
                for at, value in (
                    *enumerate(call.args),
                    *((k.arg, k.value) for k in call.keywords),
                ):
                    if limit := places.get(at) or places.get(None):
                        for each in assigned[value.id] if isinstance(value, ast.Name) else [value]:
                            yield from ((key, limit) for key in _said(each))


def _name(call: ast.Call) -> str:
    return getattr(call.func, "id", "") or getattr(call.func, "attr", "")


def _said(value: ast.AST) -> Iterator[str]:
    for node in ast.walk(value):
        if isinstance(node, ast.Call) and _name(node) == "say":
            yield from (key for key in _keys(node.args[0]) if not key.startswith("*"))


def _keys(node: ast.expr) -> list[str]:
    match node:
        case ast.Constant(value=str(key)):
            return [key]
        case ast.IfExp():
            return _keys(node.body) + _keys(node.orelse)
        case ast.JoinedStr():
            return ["".join((_keys(part) or ["*"])[0] for part in node.values)]
    return []
