"""The text of a file that someone saved, in whichever encoding their editor chose."""

from math import inf

from charset_normalizer import from_bytes

# Latin-1 reads the five bytes that Windows-1252 leaves undefined.
_NARROW = ["utf_8", "cp1252", "latin_1"]
# Almost any bytes are valid UTF-16, so these are offered only for a file with zero bytes in it.
_WIDE = ["utf_16", "utf_16_le", "utf_16_be", "utf_32"]


def text_of(content: bytes) -> str | None:
    """None if it is not text."""
    encodings = _WIDE if 0 in content.rstrip(b"\0") else _NARROW
    # The usual threshold is for prose, and turns away lists full of digits and symbols.
    found = from_bytes(content, cp_isolation=encodings, threshold=inf, preemptive_behaviour=False)
    # Best first, but valid UTF-8 hardly ever comes about by chance.
    best = min(found, key=lambda match: "utf_8" not in match.could_be_from_charset, default=None)
    return None if best is None else str(best)
