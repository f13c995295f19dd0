"""What a button, menu or form asks for, and its id: `action:field:field`."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field, fields
from functools import cache
from typing import Annotated, Any, ClassVar, Self, dataclass_transform, get_origin

from pydantic import Field, TypeAdapter

from bot.wording import Refusal

# A page or a step. The disabled button that leads back from the first holds -1.
Position = Annotated[int, Field(ge=-1, le=10**6)]
DiscordId = Annotated[int, Field(ge=0, lt=2**63)]

_BY_ACTION: dict[str, type["Control"]] = {}


def picked() -> Any:
    """A field that is no part of the id: the menu's pick, or all its picks if it is a tuple."""
    return field(default=None, kw_only=True)


class Padded(int):
    """Written with a leading 0, because no two ids of one message may be alike."""

    def __str__(self) -> str:
        return f"0{int(self)}"


@dataclass_transform(frozen_default=True)
class _Frozen:
    def __init_subclass__(cls) -> None:
        dataclass(frozen=True)(cls)


class Control(_Frozen):
    """A field is of a type that pydantic reads, or one with `parse` and `__str__`.

    None holds a colon. An optional field that is empty is left out, so it must come last.
    """

    action: ClassVar[str]
    resumes: ClassVar[bool]

    def __init_subclass__(cls, action: str = "", resumes: bool = False) -> None:
        super().__init_subclass__()
        cls.action, cls.resumes = action, resumes
        if action and _BY_ACTION.setdefault(action, cls) is not cls:
            raise TypeError(f"two controls are called {action}")

    def __str__(self) -> str:
        words = [self.action]
        for name, default in _written(type(self)):
            if not (value := getattr(self, name)) == default in ("", None):
                words.append(str(value))
        return ":".join(words)

    @classmethod
    def read(cls, words: Sequence[str], picks: Sequence[str]) -> Self:
        written = [f for f in fields(cls) if not f.kw_only][: len(words)]
        values = {f.name: _reader(f.type)(word) for f, word in zip(written, words, strict=True)}
        for f in fields(cls):
            if f.kw_only:
                pick = picks if get_origin(f.type) is tuple else next(iter(picks), None)
                values[f.name] = _reader(f.type)(pick)
        return cls(**values)

    def resumed(self) -> "Control | None":
        """What to carry on with once the person has confirmed their age."""
        return self if self.resumes else None


class AtTable(Control):
    table_id: str


class OfGame(Control):
    game: str


def parse_control(text: str, picks: Sequence[str] = ()) -> Control:
    action, *words = text.split(":")
    try:
        return _BY_ACTION[action].read(words, picks)
    except (KeyError, TypeError, ValueError):
        raise Refusal("refusal.unknown") from None


_written: Callable[[Any], list[tuple[str, Any]]] = cache(
    lambda kind: [(f.name, f.default) for f in fields(kind) if not f.kw_only]
)
_reader: Callable[[Any], Callable[[Any], Any]] = cache(
    lambda kind: getattr(kind, "parse", None) or TypeAdapter(kind).validate_python
)
