"""The host's commands. What they need is imported late, to keep `--help` quick."""

import asyncio
import logging
import os
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager, nullcontext
from functools import partial
from importlib import invalidate_caches
from importlib.util import find_spec
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from bot.host import HostError
from bot.host.stopping import until_stopped

if TYPE_CHECKING:
    from bot.host.settings import Settings

# EX_CONFIG. Trying again cannot help, so the systemd unit does not.
BAD_SETTING = 78
_VERDICTS = {"ok": "green", "note": "yellow", "fault": "red"}


@contextmanager
def _settings() -> Iterator["Settings"]:
    """The settings, for a command whose foreseen faults end it with a sentence."""
    from bot.host import logs
    from bot.host.settings import SettingsError, load
    from bot.storage import DatabaseUnusable, StorageFailure

    try:
        settings = load(lambda warning: typer.echo(f"Warning: {warning}", err=True))
        logs.start(settings)
        yield settings
    except (SettingsError, HostError, DatabaseUnusable, StorageFailure) as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(BAD_SETTING if isinstance(error, SettingsError) else 1) from None


def _serve(settings: "Settings", back_off: int = 0) -> None:
    from bot.host import logs
    from bot.host.backoff import backed_off
    from bot.host.serve import serve
    from bot.host.settings import data_folder
    from bot.host.tuning import run_tuned

    logs.start(settings)
    stamp = data_folder() / f"started-{min(settings.shards.ids)}"
    work = partial(serve, settings)
    run_tuned(until_stopped(backed_off(work, back_off, stamp) if back_off else work()))
    logging.getLogger("bot").info("Stopped. Games in progress resume at the next start.")


def _demo(settings: "Settings", port: int, browser: bool) -> None:
    # Set by scripts/start, which installs only what the bot needs.
    if installer := os.environ.get("_SLAPDECK_INSTALLER"):
        if subprocess.call([sys.executable, installer, "demo.txt"]):
            raise typer.Exit(1)
        invalidate_caches()
    if not find_spec("simcord"):
        raise HostError(
            "The demo needs Slapdeck's demo extra: install it again with that, as in "
            "pipx install --force '.[demo]', or run scripts/start from a clone."
        )
    # A player has no use for the log, and importing simcord draws a harmless warning.
    logging.getLogger().setLevel(logging.ERROR)
    from bot.host.demo.show import show

    asyncio.run(until_stopped(show(settings, port, browser)))


def _in_terminal() -> bool:
    return bool(sys.stdin and sys.stdin.isatty() and sys.stdout.isatty())


def start() -> None:
    """Run the bot or, with no token yet, offer the demo and a guided set-up."""
    with _settings() as settings:
        from bot.host import firstrun
        from bot.host.settings import env_file

        if settings.token:
            _serve(settings)
        elif not _in_terminal():
            typer.echo(
                f"{firstrun.STEPS}  4. Write DISCORD_TOKEN=your-token in {env_file()} and start "
                "again.\n\nThere is no token yet, so here is the demo.\n"
            )
            _demo(settings, port=0, browser=False)
        elif firstrun.wants_demo():
            _demo(settings, port=0, browser=True)
        else:
            _serve(firstrun.set_up(settings))


def run(
    back_off: Annotated[
        int,
        typer.Option(
            min=0,
            max=86_400,
            metavar="SECONDS",
            help="After a crash, wait until this long after the last start. For Docker.",
        ),
    ] = 0,
) -> None:
    """Run the bot on Discord until it is stopped."""
    with _settings() as settings:
        _serve(settings, back_off)


def demo(
    port: Annotated[int, typer.Option(min=0, max=65535, help="0 picks a free one.")] = 0,
) -> None:
    """Play against computers in your browser, on a simulated server. Needs no token."""
    with _settings() as settings:
        _demo(settings, port, browser=_in_terminal())


def doctor() -> None:
    """Check the settings, token, database, data files and each server's permissions."""
    from bot.host import logs
    from bot.host.doctor import findings
    from bot.host.settings import Settings

    async def count_faults() -> int:
        faults = 0
        async for verdict, subject, text in findings():
            typer.echo(f"{typer.style(f'{verdict:5}', _VERDICTS[verdict])}  {subject}: {text}")
            faults += verdict == "fault"
        return faults

    logs.start(Settings(), logging.ERROR)
    # It says so when it waits out a rate limit, which would otherwise look like a hang.
    logging.getLogger("discord.http").setLevel(logging.WARNING)
    faults = asyncio.run(count_faults())
    typer.echo(f"\nFaults to mend: {faults}." if faults else "\nNo faults found.")
    raise typer.Exit(1 if faults else 0)


def health() -> None:
    """Exit with 0 if the bot is running and connected to Discord, or else say what is wrong."""
    from bot.host.health import check

    with _settings() as settings:
        well, text = asyncio.run(check(settings))
    typer.echo(text)
    raise typer.Exit(0 if well else 1)


def backup(file: Annotated[Path, typer.Argument(help="A new SQLite file to write.")]) -> None:
    """Make a consistent copy of the database, even while the bot runs."""
    from bot.storage import transfer

    with _settings() as settings:
        asyncio.run(transfer.backup(settings.database, file))
    typer.echo(f"Saved the database in {file}.")


def restore(
    file: Annotated[
        Path | None, typer.Argument(help="By default, the newest automatic backup.")
    ] = None,
) -> None:
    """Put a backup in the database's place, and keep what was there. Stop the bot first."""
    from bot.host.backups import restore

    with _settings() as settings:
        typer.echo(asyncio.run(restore(settings, file)))


def copy(url: Annotated[str, typer.Argument(help="An empty postgresql:// database.")]) -> None:
    """Copy the database into PostgreSQL. Stop the bot first."""
    from bot.host.runlock import run_lock
    from bot.storage import transfer

    with _settings() as settings:
        asyncio.run(transfer.check_source(settings.database))
        # No bot can run in a read-only folder, and no lock can be made there.
        writable = os.access(Path(settings.database).resolve().parent, os.W_OK)
        # Moves made during the copy would be left behind.
        with run_lock(settings.database) if writable else nullcontext():
            rows = asyncio.run(transfer.copy(settings.database, url))
    typer.echo(f"Copied {rows} rows. Set SLAPDECK_DATABASE to that URL, and start the bot.")
