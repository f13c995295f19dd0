"""The host's settings. `Settings(...)` reads nothing; `load` reads the environment and `.env`."""

import difflib
import os
import re
from collections.abc import Callable, Iterator, Mapping
from ipaddress import ip_address
from pathlib import Path
from typing import Any, Self
from urllib.parse import urlsplit

import platformdirs
from pydantic import Field, SecretStr, ValidationError, field_validator, model_validator
from pydantic_settings import BaseSettings, EnvSettingsSource, SettingsConfigDict

from bot.games.registry import GAMES, PACKAGES
from bot.host import envfile
from bot.host.envfile import SettingsError as SettingsError
from bot.storage.location import is_connection_string, is_url, postgres_url
from bot.storage.retention import BACKUP_DAYS
from bot.tables.shards import EVERY_SERVER, Shards
from bot.wording import listed

LONGEST_TURN = 86_400
LONGEST_PACE = 60
LONGEST_LINK = 300

_PREFIX = "SLAPDECK_"
_QUOTES = "\"'‘’“”` \t\r\n"
# Values that may hold a password or token, and so are never quoted back.
_SECRET = ("token", "database", "api_url", "gateway_url", "monitor_url")


def data_folder() -> Path:
    return platformdirs.user_data_path("slapdeck", appauthor=False)


def _default_database() -> str:
    return str(data_folder() / "slapdeck.db")


def _items(value: Any) -> Any:
    if not isinstance(value, str):
        return value
    return [item for item in re.split(r"""[\s,;\[\]"']+""", value) if item]


def _address(url: str | None, schemes: tuple[str, ...]) -> str | None:
    if url is None:
        return None
    parts = urlsplit(url)
    if parts.scheme not in schemes or not parts.hostname or parts.port == 0:
        raise ValueError
    return parts.geturl().rstrip("/")


def is_email(address: str) -> bool:
    return bool(re.fullmatch(r"[\w.+'-]+@[\w-]+(\.[\w-]+)+", address))


def _public_link(url: str) -> str:
    """Every player sees it, between angle brackets."""
    _address(url, ("http", "https"))
    if "@" in urlsplit(url).netloc or re.search(r"[ <>]", url) or not url.isprintable():
        raise ValueError
    scheme, rest = url.split(":", 1)
    return f"{scheme.lower()}:{rest}"


class Settings(BaseSettings):
    """Each description finishes the sentence "NAME must be ..."."""

    model_config = SettingsConfigDict(
        env_prefix=_PREFIX,
        enable_decoding=False,
        validate_by_name=True,
        loc_by_alias=False,
        frozen=True,
        hide_input_in_errors=True,
        allow_inf_nan=False,
    )

    token: SecretStr | None = Field(
        default=None,
        alias="DISCORD_TOKEN",
        description="the bot's token alone, as copied from the Bot page of Discord's portal",
    )
    database: str = Field(
        default_factory=_default_database,
        repr=False,
        description="the path of a SQLite file, with no sqlite: before it, or a postgresql:// URL",
    )
    games: tuple[str, ...] = Field(
        default_factory=lambda: tuple(key for key in GAMES if PACKAGES[key].on_by_default),
        description="one or more of {games}, with commas",
    )
    pace: float = Field(
        default=1.5, ge=0, le=LONGEST_PACE, description=f"from 0 to {LONGEST_PACE} seconds, as 1.5"
    )
    turn_seconds: float = Field(
        default=60, ge=1, le=LONGEST_TURN, description=f"from 1 to {LONGEST_TURN} seconds, as 60"
    )
    privacy_url: str | None = Field(
        default=None,
        max_length=LONGEST_LINK,
        description=f"a link of up to {LONGEST_LINK} characters, as https://example.com/privacy",
    )
    support_url: str | None = Field(
        default=None,
        max_length=LONGEST_LINK,
        description=f"an email address, or a link of up to {LONGEST_LINK} characters, as "
        "https://example.com/help",
    )
    backups: int = Field(
        default=7,
        ge=0,
        le=BACKUP_DAYS,
        description=f"the number of daily backups to keep, up to {BACKUP_DAYS}, or 0 for none",
    )
    backup_dir: str | None = Field(default=None, description="the path of a folder")
    monitor_url: str | None = Field(
        default=None, repr=False, description="an http:// or https:// URL"
    )
    metrics_port: int | None = Field(
        default=None, ge=1, le=65535, description="a port from 1 to 65535, as 9464"
    )
    metrics_host: str = Field(
        default="127.0.0.1", description="one of this machine's IP addresses, or 0.0.0.0 for all"
    )
    shard_count: int | None = Field(default=None, ge=1, description="a whole number, 1 or more")
    shard_ids: tuple[int, ...] | None = Field(
        default=None, description="whole numbers with commas, as 0,1"
    )
    api_url: str | None = Field(
        default=None, description="an http:// or https:// URL, as http://127.0.0.1:8080/api/v10"
    )
    gateway_url: str | None = Field(
        default=None, description="a ws:// or wss:// URL, as ws://127.0.0.1:8080/gateway"
    )

    @classmethod
    def settings_customise_sources(cls, _: Any, init_settings: Any, **__: Any) -> Any:  # type: ignore[override]
        return (init_settings,)

    @property
    def shards(self) -> Shards:
        ids, count = self.shard_ids, self.shard_count
        return Shards(ids, count) if ids and count else EVERY_SERVER

    @field_validator("token", mode="before")
    @classmethod
    def _bare_token(cls, token: Any) -> Any:
        if not isinstance(token, str):
            return token
        bare = re.sub(r"^bot\s+", "", token.strip(_QUOTES), flags=re.IGNORECASE).strip(_QUOTES)
        if not re.fullmatch(r"[!-~]+", bare):
            raise ValueError
        return bare

    @field_validator("database")
    @classmethod
    def _path_or_url(cls, location: str) -> str:
        if not is_url(location):
            # A file that already has such a name holds somebody's games.
            if is_connection_string(location) and not os.path.lexists(location):
                raise ValueError
            return os.path.expanduser(location)  # noqa: PTH111 - pathlib's raises on ~unknown
        if not (url := postgres_url(location)):
            raise ValueError
        return url

    @field_validator("games", mode="before")
    @classmethod
    def _known_games(cls, games: Any) -> tuple[str, ...]:
        if isinstance(games, str):
            games = games.lower().replace("!", "")
            # A title's words may be typed apart.
            for key in GAMES:
                games = re.sub(r"[\s_-]?".join(key), key, games)
        chosen = set(_items(games))
        if not chosen or not chosen <= set(GAMES):
            raise ValueError
        return tuple(key for key in GAMES if key in chosen)

    @field_validator("privacy_url")
    @classmethod
    def _link(cls, url: str | None) -> str | None:
        return url and _public_link(url)

    @field_validator("support_url")
    @classmethod
    def _link_or_email(cls, url: str | None) -> str | None:
        if url and is_email(address := url.removeprefix("mailto:")):
            return address
        return url and _public_link(url)

    @field_validator("backup_dir")
    @classmethod
    def _folder(cls, folder: str | None) -> str | None:
        if folder and (is_url(folder) or "\0" in folder):
            raise ValueError
        return folder and os.path.expanduser(folder)  # noqa: PTH111 - as for the database

    @field_validator("monitor_url")
    @classmethod
    def _monitor(cls, url: str | None) -> str | None:
        _address(url, ("http", "https"))
        return url

    @field_validator("metrics_host")
    @classmethod
    def _ip_address(cls, host: str) -> str:
        return "127.0.0.1" if host.lower() == "localhost" else str(ip_address(host.strip("[]")))

    @field_validator("shard_ids", mode="before")
    @classmethod
    def _listed_shards(cls, ids: Any) -> Any:
        return _items(ids)

    @field_validator("api_url")
    @classmethod
    def _http(cls, url: str | None) -> str | None:
        return _address(url, ("http", "https"))

    @field_validator("gateway_url")
    @classmethod
    def _websocket(cls, url: str | None) -> str | None:
        return _address(url, ("ws", "wss"))

    @model_validator(mode="after")
    def _shards_exist(self) -> Self:
        ids, count = self.shard_ids, self.shard_count
        if ids is None:
            return self
        if count is None:
            raise ValueError(
                "SLAPDECK_SHARD_IDS needs SLAPDECK_SHARD_COUNT: set that to the number of shards "
                "across all processes."
            )
        if not ids or len(set(ids)) < len(ids) or not all(0 <= shard < count for shard in ids):
            raise ValueError(
                f"SLAPDECK_SHARD_IDS must be different numbers from 0 to {count - 1}, "
                f"because SLAPDECK_SHARD_COUNT is {count}."
            )
        return self


def name_of(field: str) -> str:
    return "DISCORD_TOKEN" if field == "token" else _PREFIX + field.upper()


FIELDS = {name_of(field): field for field in Settings.model_fields}


def env_file() -> Path:
    return Path.cwd() / ".env"


def _misspellings(names: Mapping[str, str], in_file: bool) -> Iterator[str]:
    bare = {name.removeprefix(_PREFIX): name for name in FIELDS} | {"TOKEN": "DISCORD_TOKEN"}
    for name in sorted(names.keys() - FIELDS.keys()):
        if name.startswith(f"{_PREFIX}TEST_"):
            continue
        ours = name.startswith(_PREFIX)
        meant = [FIELDS[n] for n in difflib.get_close_matches(name, FIELDS, 1, 0.88)]
        # The environment is full of other programs' names, which only look like ours.
        if not meant and (ours or in_file):
            close = difflib.get_close_matches(name.removeprefix(_PREFIX), bare, 1, 0.55)
            meant = [FIELDS[bare[n]] for n in close]
        if meant:
            yield f"{name} is not a setting and is ignored. Did you mean {name_of(meant[0])}?"
        elif ours:
            yield f"{name} is not a setting and is ignored. The settings: {', '.join(FIELDS)}."


def parse(values: Mapping[str, str]) -> Settings:
    """From values by setting name. Raises `SettingsError`."""
    source = EnvSettingsSource(Settings)
    source.env_vars = {n.lower(): v.strip(_QUOTES) for n, v in values.items() if n in FIELDS}
    given = source()
    try:
        return Settings(**given)
    except ValidationError as invalid:
        error = invalid.errors()[0]
    if not error["loc"]:
        raise SettingsError(str(error["ctx"]["error"]))
    field = str(error["loc"][0])
    # A long value may be a token pasted on the wrong line.
    secret = field in _SECRET or len(given[field]) > 40 or re.search(":.*@", given[field])
    found = "" if secret else f", but it is {given[field]!r}"
    wanted = str(Settings.model_fields[field].description).format(games=listed(GAMES))
    raise SettingsError(f"{name_of(field)} must be {wanted}{found}.")


def load(warn: Callable[[str], None]) -> Settings:
    """The environment wins over `.env`; an empty value is no value. Raises `SettingsError`."""
    path = env_file()
    saved = envfile.read(path)
    exported = {name.upper(): value for name, value in os.environ.items() if value.strip()}
    for warning in dict.fromkeys([*_misspellings(saved, True), *_misspellings(exported, False)]):
        warn(warning)
    if not saved and path.with_name(".env.txt").is_file():
        warn(f"{path}.txt is ignored. Rename it to .env, without the .txt that Notepad adds.")
    return parse(saved | exported)
