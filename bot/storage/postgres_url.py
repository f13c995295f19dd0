"""A PostgreSQL URL as hosting companies write it, turned into one that asyncpg reads alike."""

import os
import re
import ssl
from dataclasses import dataclass, field
from urllib.parse import parse_qsl, quote, urlencode

from bot.storage.link import DatabaseUnusable

MALFORMED = (
    "The PostgreSQL URL is malformed: write postgresql://USER:PASSWORD@HOST:PORT/NAME, "
    "with any punctuation in the password percent-encoded."
)

_PARTS = re.compile(r"postgresql://(?:([^/?#]*)@)?([^/?#]*)([^?#]*)\??([^#]*).*", re.DOTALL)
_HOST = re.compile(r"(\[[^\]]+\]|[^:\[\]]*)(:\d*)?")
# These only tune another driver. asyncpg would send them to the server, which refuses them.
_TUNING = re.compile(
    r"keepalives.*|connection_limit|(pool|socket)_timeout|statement_cache_size|sslcompression"
    r"|sslsni|fallback_application_name|load_balance_hosts"
)
_FILES = ("sslrootcert", "sslcert", "sslkey", "sslcrl")
_SSL_MODES = ("disable", "allow", "prefer", "require", "verify-ca", "verify-full")
_DEMANDS = ("disable", "prefer", "require")


@dataclass(frozen=True)
class PostgresUrl:
    # Without the user or password.
    name: str
    dsn: str = field(repr=False)
    timeout: int | None
    # The system's root certificates, where the server is to be checked against those.
    roots: ssl.SSLContext | None
    binds_channel: bool
    # The options' names, unless one of them could be the tail of a password.
    options: tuple[str, ...]


def parse(url: str) -> PostgresUrl:
    """Raises DatabaseUnusable."""
    parts = _PARTS.fullmatch(url)
    if not parts:
        raise DatabaseUnusable(MALFORMED)
    login, hosts, path, query = parts.groups("")
    # With a bare "/", "?" or "#" in the password, the rest of it would pass for the address.
    cut_short = "@" in url[parts.end(2) :] and ":" in login + hosts
    if cut_short or not all(map(_HOST.fullmatch, hosts.split(","))):
        raise DatabaseUnusable(MALFORMED)
    try:
        given = dict(parse_qsl(query, strict_parsing=True))
    except ValueError:
        raise DatabaseUnusable(MALFORMED) from None
    options = {name: value for name, value in given.items() if not _TUNING.fullmatch(name)}
    for name in ("schema", "currentSchema"):
        if name in options:
            options["search_path"] = options.pop(name)
    timeout = options.pop("connect_timeout", "0")
    if not timeout.isdecimal():
        raise _bad("connect_timeout", "must be a whole number of seconds")
    if _choice(options, "gssencmode", _DEMANDS) == "require":
        raise _bad("gssencmode", "is not supported: use sslmode=verify-full in its place")
    binds_channel = _choice(options, "channel_binding", _DEMANDS) == "require"
    roots = _secure(options, binds_channel)
    # asyncpg ends the password at its first "@", and would look up the rest as a host.
    user = f"{quote(login, safe='%:')}@" if login else ""
    return PostgresUrl(
        name=f"postgresql://{hosts}{path}",
        dsn=f"postgresql://{user}{hosts}{path}?{urlencode(options)}",
        timeout=int(timeout) or None,
        roots=roots,
        binds_channel=binds_channel,
        options=() if given.keys() & {"password", "sslpassword"} else tuple(options),
    )


def _secure(options: dict[str, str], binds_channel: bool) -> ssl.SSLContext | None:
    """Settle the TLS options. Gives the system's roots if the host has named none."""
    if spelt := options.pop("ssl", None):
        options.setdefault("sslmode", {"true": "require", "false": "disable"}.get(spelt, spelt))
    mode = _choice(options, "sslmode", _SSL_MODES) or os.environ.get("PGSSLMODE")
    system = options.get("sslrootcert") == "system" and options.pop("sslrootcert")
    # asyncpg cannot bind a channel. A checked certificate shuts out the same impostor.
    if system or binds_channel:
        mode = "verify-full"
    if mode:
        options["sslmode"] = mode
    if mode in (None, "disable"):
        return None
    for name in _FILES:
        if name in options and not os.access(options[name], os.R_OK):
            raise _bad(name, "names a file that cannot be read: check its path")
    usual = os.path.expanduser("~/.postgresql/root.crt")  # noqa: PTH111 - pathlib's can raise
    own = "sslrootcert" in options or os.environ.get("PGSSLROOTCERT") or os.access(usual, os.R_OK)
    if mode not in ("verify-ca", "verify-full") or (own and not system):
        return None
    # Anybody can get a public certificate for some name, and a context overrides other options.
    if mode == "verify-ca" or any(name.startswith(("sslc", "ssl_")) for name in options):
        raise _bad("sslrootcert", "must name the root certificate's file, with these TLS options")
    return ssl.create_default_context()


def _choice(options: dict[str, str], name: str, values: tuple[str, ...]) -> str | None:
    value = options.pop(name, None)
    if value not in (None, *values):
        raise _bad(name, f"must be one of {', '.join(values)}")
    return value


def _bad(option: str, why: str) -> DatabaseUnusable:
    return DatabaseUnusable(f"In the PostgreSQL URL, {option} {why}.")
