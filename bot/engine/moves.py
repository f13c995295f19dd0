"""One notation for every game's moves, short enough for a button's id."""

from typing import NamedTuple


class Move(NamedTuple):
    """A verb and its words, written `play red-slap` or `target 2`. No word holds a space."""

    verb: str
    args: tuple[str, ...] = ()

    @classmethod
    def of(cls, verb: str, *args: object) -> "Move":
        return cls(verb, tuple(map(str, args)))

    @classmethod
    def parse(cls, text: str) -> "Move":
        verb, *args = text.split(" ")
        return cls(verb, tuple(args))

    def __str__(self) -> str:
        return " ".join((self.verb, *self.args))


# Takes back something that nobody else has seen. Computers never choose it.
UNDO = Move("undo")
