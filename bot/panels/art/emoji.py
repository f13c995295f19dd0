"""The custom emoji that the application has uploaded."""

from collections.abc import Mapping

_uploaded: dict[str, str] = {}


def use_emoji(ids: Mapping[str, int]) -> None:
    """Use these uploaded emoji, by name, and stand-ins for all others."""
    _uploaded.clear()
    _uploaded.update({name: f"<:{name}:{emoji_id}>" for name, emoji_id in ids.items()})


def custom_emoji(name: str) -> str | None:
    return _uploaded.get(name)


def any_custom_emoji() -> str | None:
    return next(iter(_uploaded.values()), None)
