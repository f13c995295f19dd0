"""Reads a `.env` however it was saved, and writes one that only its owner can read."""

import codecs
import io
import os
import re
import tempfile
from pathlib import Path

from dotenv.parser import parse_stream

from bot.wording.decoding import text_of

# How cmd and PowerShell spell `export`.
_EXPORT = re.compile(r"^[ \t]*(?:export[ \t]+|set[ \t]+|\$env:)", re.IGNORECASE | re.MULTILINE)
# cmd's `echo "NAME=value"` and `set "NAME=value"` keep their quotes.
_WHOLLY_QUOTED = re.compile(r'^\s*"(\w+=[^"]*)"\s*$')
# What word processors, web pages and chat apps leave in pasted text.
_PASTED = str.maketrans({"“": '"', "”": '"', "\u00a0": " ", "\u200b": None, "\ufeff": None})
# One stray byte makes a file Latin-1, which has control codes in place of Windows' punctuation.
_WINDOWS = {code: bytes([code]).decode("cp1252", "replace") for code in range(0x80, 0xA0)}


class SettingsError(Exception):
    """Says in a sentence what is wrong and how to mend it. Never quotes a secret."""


def _lines(path: Path) -> list[str]:
    # A folder of this name is somebody's virtual environment.
    if path.is_dir():
        return []
    try:
        raw = path.read_bytes()
    except FileNotFoundError:
        return []
    except OSError as error:
        raise SettingsError(
            f"Cannot read {path} ({error.strerror}): make it readable by this user."
        ) from None
    if 0 in raw and raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE, codecs.BOM_UTF32_BE)):
        # Another editor may have added a newline of one byte.
        raw = raw[: len(raw) // 2 * 2]
    else:
        # PowerShell's `>>` appends UTF-16 to a file in any other encoding.
        raw = raw.replace(codecs.BOM_UTF16_LE, b"").replace(b"\0", b"")
    if (text := text_of(raw)) is None:
        raise SettingsError(f"Cannot read {path} as text: save it again as UTF-8.")
    return text.translate(_WINDOWS).translate(_PASTED).splitlines()


def _entry(line: str) -> tuple[str, str | None] | None:
    """A line's name and value; None for a comment or blank. The value is None if malformed."""
    line = _WHOLLY_QUOTED.sub(r"\1", _EXPORT.sub("", line))
    # No setting needs escapes, and "C:\new" must not gain a newline, so backslashes are hidden.
    for binding in parse_stream(io.StringIO(line.replace("\\", "\0"))):
        if binding.error or binding.key:
            value = binding.value and binding.value.replace("\0", "\\")
            return (binding.key or "").upper(), value
    return None


def read(path: Path) -> dict[str, str]:
    """The values that are not empty, by upper-case name. A missing file has none."""
    values = {}
    for number, line in enumerate(_lines(path), start=1):
        match _entry(line):
            case (_, None):
                raise SettingsError(
                    f"Line {number} of {path} is not a setting: write it as NAME=value, "
                    "such as DISCORD_TOKEN=your-token, or start it with # to ignore it."
                )
            case (name, str(value)) if value.strip() and not value.startswith("#"):
                values[name] = value
    return values


def save(path: Path, name: str, value: str) -> None:
    """Set one value and keep the other lines."""
    kept = [line for line in _lines(path) if (_entry(line) or ("",))[0] != name]
    # The temporary file is private from its creation, and a failed write leaves the old one whole.
    handle, draft = tempfile.mkstemp(dir=path.parent, prefix=".env.")
    try:
        with os.fdopen(handle, "w", encoding="utf-8") as file:
            file.write("\n".join([*kept, f"{name}={value}", ""]))
        Path(draft).replace(path)
    finally:
        Path(draft).unlink(missing_ok=True)
