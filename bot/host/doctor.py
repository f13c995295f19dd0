"""`slapdeck doctor`: looks at everything that the bot needs, and changes nothing."""

import os
import stat
import time
from collections.abc import AsyncIterator, Callable, Iterator
from typing import Literal, NamedTuple

import discord

from bot import wording
from bot.delivery import invite
from bot.games.registry import GAMES, PACKAGES
from bot.host import HostError, endpoints, health, install
from bot.host import settings as host_settings
from bot.host.backups import backups_of
from bot.host.settings import Settings, SettingsError
from bot.panels.art.lettering import SMALLEST, font
from bot.panels.text import tidy
from bot.storage import DatabaseUnusable, integrity
from bot.storage.database import link_to
from bot.storage.location import is_url
from bot.storage.retention import DAY
from bot.tables.records import SavedTable
from bot.tables.shards import Shards
from bot.tables.snapshot import load_table

GUILDS_PER_PAGE = 200
DAMAGE_NAMED = 20

_AGES = {"empty": "will be created at the first run", "current": "is ready"}
_CONTACTS = {"privacy_url": "privacy policy", "support_url": "way to report a problem"}


class Finding(NamedTuple):
    verdict: Literal["ok", "note", "fault"]
    subject: str
    text: str


async def examine_database(settings: Settings) -> str:
    """Its state in words, without creating or migrating it. Raises DatabaseUnusable."""
    async with link_to(settings.database) as link:
        age = await link.examine()
    return f"{link.name} {_AGES.get(age, 'will be upgraded at the next run')}."


async def findings() -> AsyncIterator[Finding]:
    data = list(_data_files())
    for finding in data:
        yield finding
    warnings: list[str] = []
    try:
        settings = host_settings.load(warnings.append)
    except SettingsError as error:
        yield Finding("fault", "Settings", f"{error} The other checks need this mended first.")
        return
    for warning in warnings:
        yield Finding("fault", "Settings", warning)
    if not warnings:
        yield Finding("ok", "Settings", f"The games on offer are {', '.join(settings.games)}.")
    for field, missing in _CONTACTS.items():
        if not getattr(settings, field):
            mend = f"set {host_settings.name_of(field)} before strangers use the bot"
            yield Finding(
                "note",
                "Settings",
                f"Players are shown no {missing}, which Discord asks for: {mend}.",
            )
    path = host_settings.env_file()
    if os.name == "posix" and path.is_file() and path.stat().st_mode & stat.S_IROTH:
        yield Finding("note", "Settings", f"Other users can read {path}: run chmod 600 on it.")
    try:
        yield Finding("ok", "Database", await examine_database(settings))
        # With a damaged card file, every saved game would look unreadable.
        if all(finding.verdict == "ok" for finding in data):
            async for finding in _damage(settings):
                yield finding
        if is_url(settings.database) and (shards := await _shards(settings)):
            yield shards
        yield _backups(settings)
        yield await _health(settings)
    except DatabaseUnusable as error:
        yield Finding("fault", "Database", str(error))
    try:
        async with endpoints.signed_in(settings) as client:
            yield Finding("ok", "Token", f"Discord accepts it as {tidy(str(client.user), 40)}.")
            await endpoints.find_gateway(client, settings)
            with endpoints.explained():
                async for finding in _application(client):
                    yield finding
    except (HostError, SettingsError) as error:
        yield Finding("fault", "Discord", str(error))


async def _damage(settings: Settings) -> AsyncIterator[Finding]:
    games = {key: entry.game for key, entry in GAMES.items()}

    def check_table(saved: SavedTable) -> None:
        if load_table(saved, games) is None:
            raise ValueError("there is no such game")

    async with link_to(settings.database) as link:
        if await link.examine() == "empty":
            return
        found = [thing async for thing in integrity.damage(link, check_table)]
    for thing in found[:DAMAGE_NAMED]:
        yield Finding("fault", "Integrity", f"{thing}.")
    if not found:
        yield Finding("ok", "Integrity", "Every row can be read.")
        return
    more = f"And {len(found) - DAMAGE_NAMED} more. " if found[DAMAGE_NAMED:] else ""
    mend = 'check the disk, then restore a backup or see "Damage" in docs/reliability.md'
    yield Finding("note", "Integrity", f"{more}The bot plays on around damage: {mend}.")


async def _health(settings: Settings) -> Finding:
    """Never a fault: a host may be checking before they start the bot."""
    try:
        well, text = await health.check(settings)
    except (HostError, DatabaseUnusable) as error:
        well, text = False, str(error)
    return Finding("ok" if well else "note", "Health", text)


def _backups(settings: Settings) -> Finding:
    if not settings.backups:
        return Finding("note", "Backups", "None are made, because SLAPDECK_BACKUPS is 0.")
    backups = backups_of(settings)
    if not (daily := backups.newest_first("daily")):
        return Finding(
            "note", "Backups", f"None yet in {backups.folder}: the running bot makes one a day."
        )
    if (days := int((time.time() - daily[0].made_at) / DAY)) > 1:
        return Finding(
            "note",
            "Backups",
            f"The newest in {backups.folder} is {days} days old: if the bot has been running, its "
            "log says why.",
        )
    return Finding("ok", "Backups", f"The newest is {daily[0].file}.")


async def _shards(settings: Settings) -> Finding | None:
    """What the processes now running on a PostgreSQL host between them."""
    # Its driver is optional.
    from bot.storage.claim import hosted

    if not (running := await hosted(settings.database)):
        return None
    own = settings.shards
    if settings.shard_ids and own.count != running.count:
        mend = "give every process the same SLAPDECK_SHARD_COUNT"
        return Finding("fault", "Shards", f"Slapdeck is running for {running}, not {own}: {mend}.")
    missing = tuple(shard for shard in range(running.count) if shard not in running.ids)
    if not missing:
        return Finding("ok", "Shards", "Every server has a running process.")
    # A host may be checking before they start this very process.
    about_to_start = own.count == running.count and set(missing) <= set(own.ids)
    return Finding(
        "note" if about_to_start else "fault",
        "Shards",
        f"Nothing is running for {Shards(missing, running.count)}, so some servers get no answer: "
        "start a process with those SLAPDECK_SHARD_IDS.",
    )


def check_data_files() -> None:
    """Before any game resumes: with a damaged card file, every saved game would look unreadable."""
    for finding in _data_files():
        if finding.verdict == "fault":
            raise HostError(finding.text)


def _data_files() -> Iterator[Finding]:
    damaged = []
    checks: dict[str, Callable[[], object]] = {
        "**/wording": lambda: wording.say("common.back"),
        **{package.folder: package.check_data for package in PACKAGES.values()},
        "fonts": lambda: font(SMALLEST),
    }
    for folder, load in checks.items():
        try:
            load()
        except (OSError, ValueError, KeyError) as error:
            damaged.append(f"data/{folder} ({' '.join(str(error).split())[:160]})")
    if damaged:
        mend = "undo any edits, or install Slapdeck again"
        yield Finding("fault", "Data files", f"Cannot load {' and '.join(damaged)}: {mend}.")
    else:
        yield Finding("ok", "Data files", "The decks, cards, wording and font all load.")


async def _application(client: discord.Client) -> AsyncIterator[Finding]:
    application = client.application
    assert application
    if application.interactions_endpoint_url:
        yield Finding(
            "fault",
            "Application",
            "Discord sends its commands to a web address, so the bot would never get them: clear "
            f"Interactions Endpoint URL under General Information at {endpoints.PORTAL}.",
        )
    if application.bot_require_code_grant:
        yield Finding(
            "fault",
            "Application",
            "The invite link cannot work: turn off Requires OAuth2 Code Grant under Bot at "
            f"{endpoints.PORTAL}.",
        )
    if barred := install.barred_from_servers(application):
        yield Finding("fault", "Application", barred)
    elif advice := install.add_app_advice(application):
        # The invite link works all the same.
        yield Finding("note", "Application", advice)
    link = invite.invite_link(application.id)
    yield Finding(
        "note", "Links", f"Add it to a server: {link} {install.personal_install(application)}"
    )
    servers = faulty = 0
    async for name, granted in _servers(client):
        servers += 1
        if missing := invite.lacking(granted, install.WANTED):
            faulty += 1
            yield Finding(
                "fault",
                f"Server {tidy(name, 40)}",
                f"The bot lacks {missing}: grant that to its role under Server "
                f"Settings, Roles, or invite it again with {link}",
            )
    if not servers:
        yield Finding("note", "Servers", f"The bot is in none yet: invite it with {link}")
    elif servers > faulty:
        yield Finding(
            "ok", "Servers", f"It has every permission in {servers - faulty} of {servers}."
        )


async def _servers(client: discord.Client) -> AsyncIterator[tuple[str, discord.Permissions]]:
    # Read raw, because discord.py's guilds drop the bot's permissions.
    after = None
    while page := await client.http.get_guilds(GUILDS_PER_PAGE, after=after, with_counts=False):
        for guild in page:
            yield guild["name"], discord.Permissions(int(guild.get("permissions", 0)))
        after = max(int(guild["id"]) for guild in page)
