"""Where discord.py connects, and what to tell the host when it cannot."""

import asyncio
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager, contextmanager
from typing import Any

import aiohttp
import discord
from discord.gateway import DiscordWebSocket
from discord.http import Route
from yarl import URL

from bot.host import HostError
from bot.host.settings import Settings, SettingsError, env_file

PORTAL = "https://discord.com/developers/applications"
DISCORD_API = Route.BASE
DISCORD_GATEWAY = DiscordWebSocket.DEFAULT_GATEWAY
PATIENCE_SECONDS = 30

_PAUSES = (0.2, 0.5, 1)
_SIGN_IN = ("/users/@me", "/oauth2/applications/@me", "/gateway/bot")
_REJECTED = (
    f"Discord rejected the token: open your application at {PORTAL}, choose Bot, then Reset "
    "Token, and put the new one in DISCORD_TOKEN."
)
_CLOSE_CODES = {
    4004: _REJECTED,
    4010: "Discord refused the shard numbers: check SLAPDECK_SHARD_COUNT and SLAPDECK_SHARD_IDS.",
    4011: "The bot is in too many servers for its shards: raise or unset SLAPDECK_SHARD_COUNT.",
}


def token_of(settings: Settings) -> str:
    if not settings.token:
        raise SettingsError(
            f"There is no bot token: run `slapdeck start` to be guided, or get one at {PORTAL} "
            f"and write DISCORD_TOKEN=your-token in {env_file()}."
        )
    return settings.token.get_secret_value()


def point_api(settings: Settings) -> None:
    """For the whole process. Call it before the first request."""
    if settings.gateway_url and not settings.api_url:
        raise SettingsError(
            "SLAPDECK_GATEWAY_URL is set but SLAPDECK_API_URL is not, so requests would go to "
            f"Discord itself: set that too (to {DISCORD_API} if you mean them to)."
        )
    Route.BASE = settings.api_url or DISCORD_API


def retry_sign_in(client: discord.Client) -> None:
    """discord.py gives up at the first 503 or reset, which would end a start-up for a hiccup."""
    request = client.http.request

    async def retried(route: Route, **options: Any) -> Any:
        if route.path not in _SIGN_IN:
            return await request(route, **options)
        # On each exchange, not round the call: discord.py must sleep out a rate limit undisturbed.
        options["timeout"] = aiohttp.ClientTimeout(total=PATIENCE_SECONDS)
        for pause in _PAUSES:
            try:
                return await request(route, **options)
            except (discord.DiscordServerError, aiohttp.ClientError):
                await asyncio.sleep(pause)
        return await request(route, **options)

    client.http.request = retried  # type: ignore[method-assign]


async def find_gateway(client: discord.Client, settings: Settings) -> URL:
    """Tried once here, as discord.py would retry a wrong address for ever, with tracebacks."""
    gateway = await _chosen_gateway(client, settings)
    with explained(gateway):
        async with asyncio.timeout(PATIENCE_SECONDS):
            socket = await client.http.ws_connect(str(gateway.update_query(v=10, encoding="json")))
            await socket.close()
    return gateway


async def _chosen_gateway(client: discord.Client, settings: Settings) -> URL:
    if settings.gateway_url:
        return URL(settings.gateway_url)
    if not settings.api_url:
        return DISCORD_GATEWAY
    with explained():
        _, named, _ = await client.http.get_bot_gateway()
    if URL(named).host != URL(settings.api_url).host:
        raise SettingsError(
            "The server at SLAPDECK_API_URL names a gateway on another host: set "
            f"SLAPDECK_GATEWAY_URL to {named} if the bot should connect there."
        )
    return URL(named)


def pin_gateway(client: discord.Client, gateway: URL) -> None:
    """Connect there alone, whatever address /gateway/bot or READY names."""
    if gateway.host == DISCORD_GATEWAY.host:
        return
    DiscordWebSocket.DEFAULT_GATEWAY = gateway
    connect = client.http.ws_connect

    async def pinned(url: str, *, compress: int = 0) -> Any:
        return await connect(str(gateway.update_query(URL(url).query)), compress=compress)

    client.http.ws_connect = pinned  # type: ignore[method-assign]


@contextmanager
def explained(address: URL | None = None) -> Iterator[None]:
    """Turns a failure to reach Discord, at its API unless told where, into a sentence."""
    address = (address or URL(Route.BASE)).with_user(None)
    own = address.host in (URL(DISCORD_API).host, DISCORD_GATEWAY.host)
    setting = "SLAPDECK_GATEWAY_URL" if address.scheme.startswith("ws") else "SLAPDECK_API_URL"
    check = "this machine's connection and discordstatus.com" if own else setting
    try:
        yield
    except discord.LoginFailure:
        raise SettingsError(_REJECTED) from None
    except discord.ConnectionClosed as error:
        if error.code in _CLOSE_CODES:
            raise SettingsError(_CLOSE_CODES[error.code]) from None
        raise HostError(f"Discord hung up with code {error.code}: start the bot again.") from None
    except (discord.HTTPException, discord.GatewayNotFound, aiohttp.ClientResponseError) as error:
        status = getattr(error, "status", None) or getattr(error.__cause__, "status", "an error")
        raise HostError(f"Discord at {address} answered {status}: check {check}.") from None
    except aiohttp.ClientConnectorCertificateError as error:
        why = getattr(error.certificate_error, "verify_message", "unverified").rstrip(".")
        raise HostError(
            f"The certificate of {address} is not trusted ({why}): check this machine's clock and "
            "its root certificates (on macOS, run Python's Install Certificates.command), or set "
            "SSL_CERT_FILE to the root of a proxy that inspects HTTPS."
        ) from None
    except aiohttp.ClientSSLError:
        raise HostError(f"TLS with {address} could not be set up: check {check}.") from None
    except (aiohttp.ClientError, OSError):
        raise HostError(f"Cannot reach Discord at {address}: check {check}.") from None


@asynccontextmanager
async def signed_in(settings: Settings) -> AsyncIterator[discord.Client]:
    """A bare client with the token accepted. It opens no session, so a running bot is unharmed."""
    token = token_of(settings)
    point_api(settings)
    async with discord.Client(intents=discord.Intents(guilds=True)) as client:
        retry_sign_in(client)
        with explained():
            try:
                await client.login(token)
            except (TypeError, KeyError):
                raise SettingsError(
                    "The server at SLAPDECK_API_URL does not answer as Discord does: check "
                    "that the URL ends in /api/v10."
                ) from None
        yield client
