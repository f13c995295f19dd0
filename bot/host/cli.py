"""The `slapdeck` command. Each subcommand is imported only when it is wanted."""

import importlib
import io
import sys
from typing import Annotated

import typer

from bot import __version__

# Name, then the module in bot.host.commands and its function or Typer group.
COMMANDS = {
    "start": ("hosting", "start"),
    "run": ("hosting", "run"),
    "demo": ("hosting", "demo"),
    "doctor": ("hosting", "doctor"),
    "health": ("hosting", "health"),
    "backup": ("hosting", "backup"),
    "restore": ("hosting", "restore"),
    "copy": ("hosting", "copy"),
    "simulate": ("simulate", "simulate"),
    "deck": ("deck", "app"),
    "puzzles": ("puzzles", "puzzles"),
}


def _show_version(asked: bool) -> None:
    if asked:
        typer.echo(f"slapdeck {__version__}")
        raise typer.Exit


_VERSION = typer.Option(
    "--version", callback=_show_version, is_eager=True, help="Show the version and exit."
)


def build(wanted: str | None = None) -> typer.Typer:
    """The app with the wanted command alone, or with all if that names none."""
    app = typer.Typer(
        name="slapdeck",
        no_args_is_help=True,
        add_completion=False,
        # Rich's tracebacks can show locals, and a local can be the token.
        pretty_exceptions_enable=False,
        context_settings={"help_option_names": ["-h", "--help"]},
    )

    @app.callback()
    def slapdeck(_version: Annotated[bool, _VERSION] = False) -> None:
        """Card games for Discord: SWAP!, Switched Up! and SWING!"""

    for name in [wanted] if wanted in COMMANDS else COMMANDS:
        module, attribute = COMMANDS[name]
        command = getattr(importlib.import_module(f"bot.host.commands.{module}"), attribute)
        if isinstance(command, typer.Typer):
            app.add_typer(command, name=name)
        else:
            app.command(name)(command)
    return app


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # A pipe gets each line at once, and a legacy code page cannot crash on an emoji.
            stream.reconfigure(line_buffering=True, errors="replace")
    build(sys.argv[1] if sys.argv[1:] else None)(prog_name="slapdeck")
