"""The guided set-up: from no token to a saved `.env` and an invite link."""

import asyncio

import discord
import typer

from bot.delivery import invite
from bot.host import HostError, endpoints, envfile, install
from bot.host.settings import Settings, SettingsError, env_file, parse

STEPS = f"""\
To put Slapdeck on Discord you need a bot token, which is free and takes two minutes:

  1. Open {endpoints.PORTAL} and choose New Application.
  2. Give it a name, such as Slapdeck, and choose Create.
  3. Choose Bot in the menu, then Reset Token, then Copy.
     Leave the privileged intents off: Slapdeck needs none.
"""


def wants_demo() -> bool:
    typer.echo(
        "Welcome to Slapdeck. There is no bot token yet, so choose:\n\n"
        "  1. Play the demo in your browser (no Discord account needed)\n"
        "  2. Set up the bot for your Discord server\n"
    )
    while True:
        answer = typer.prompt("Type 1 or 2, then Enter", default="1").strip(" .").lower()
        if answer in ("1", "demo", "2", "setup", "set up"):
            return answer in ("1", "demo")


def set_up(settings: Settings) -> Settings:
    """Ask until Discord accepts a token, save it, and return the settings with it."""
    typer.echo(f"\n{STEPS}")
    endpoints.point_api(settings)
    while True:
        pasted = typer.prompt("Paste the token (it stays hidden), then Enter", hide_input=True)
        try:
            token = parse({"DISCORD_TOKEN": pasted.rpartition("TOKEN=")[2]}).token
            settings = settings.model_copy(update={"token": token})
            name, application = asyncio.run(_identify(settings))
            break
        except SettingsError:
            typer.echo(
                "That is not a token that Discord accepts. It is on the Bot page, not the "
                "Client Secret or Public Key. Try again, or press Ctrl+C to stop."
            )
        except HostError as error:
            typer.echo(f"{error} Then paste the token again, or press Ctrl+C to stop.")
    path = env_file()
    try:
        envfile.save(path, "DISCORD_TOKEN", endpoints.token_of(settings))
    except OSError as error:
        raise HostError(
            f"Cannot save {path} ({error.strerror}): start again in a folder that you can write."
        ) from None
    typer.echo(f"\nDiscord knows the bot as {name}. The token is saved in {path}.\n")
    if barred := install.barred_from_servers(application):
        typer.echo(f"{barred}\n")
    typer.echo(
        f"  4. Invite the bot to your server: {invite.invite_link(application.id)}\n"
        "  5. Type /play in a channel.\n"
    )
    typer.echo(f"{install.personal_install(application)}\n")
    if advice := install.add_app_advice(application):
        typer.echo(f"Use the link in step 4 for now. {advice}\n")
    typer.echo("Starting the bot. It is online for as long as this runs; Ctrl+C stops it.\n")
    return settings


async def _identify(settings: Settings) -> tuple[str, discord.AppInfo]:
    async with endpoints.signed_in(settings) as client:
        assert client.application
        return str(client.user), client.application
