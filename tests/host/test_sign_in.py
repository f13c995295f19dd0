"""Reaching Discord, and what its portal is set to."""

import asyncio
import ssl

import pytest
from aiohttp import web
from aiohttp.test_utils import TestServer as Server
from discord.http import Route

from bot.delivery import invite
from bot.host import HostError, endpoints, install
from bot.host.settings import Settings
from tests.host.cli import slapdeck
from tests.support.tls import self_signed
from tests.wire.fake import payloads

BITS = invite.PERMISSIONS.value
AUTHORIZE = "https://discord.com/oauth2/authorize?client_id=1"


@pytest.fixture(autouse=True)
def own_api(monkeypatch):
    """Signing in points the whole process at an API."""
    monkeypatch.setattr(Route, "BASE", Route.BASE)


async def sign_in(api_url, token="a.token"):
    async with endpoints.signed_in(Settings(token=token, api_url=str(api_url))) as client:
        return client.application


def defaults(scopes, permissions, kind="0"):
    params = {"scopes": scopes, "permissions": str(permissions)}
    return {"integration_types_config": {kind: {"oauth2_install_params": params}}}


@pytest.mark.parametrize(
    ("changes", "words"),
    [
        ({}, "without the bot"),
        ({"integration_types_config": {}}, "without the bot"),
        (defaults(["bot"], BITS & ~(1 << 15)), "leaves out Attach Files:"),
        (defaults(["bot"], BITS), None),
        (defaults(["bot"], 8), None),
        ({"install_params": None, "integration_types_config": {"0": {}}}, None),
        ({"custom_install_url": "https://example.com/add"}, None),
        ({"custom_install_url": invite.invite_link(1)}, None),
        ({"custom_install_url": AUTHORIZE}, "Default Install Settings"),
        ({"custom_install_url": f"{AUTHORIZE}&scope=bot"}, "set Install Link to https"),
    ],
)
async def test_the_add_app_button_is_judged(discord, monkeypatch, changes, words):
    application = payloads.application() | changes
    monkeypatch.setattr(payloads, "application", lambda: application)
    advice = install.add_app_advice(await sign_in(discord.api_url, discord.token))
    assert words in advice if words else advice is None


async def test_doctor_notes_the_button_and_faults_an_app_barred_from_servers(
    discord, tmp_path, monkeypatch
):
    ended = await slapdeck(discord, tmp_path, "doctor")
    assert ended.status == 0
    assert "the scope bot and the permissions" in ended.output
    application = payloads.application() | defaults(["applications.commands"], 0, kind="1")
    monkeypatch.setattr(payloads, "application", lambda: application)
    ended = await slapdeck(discord, tmp_path, "doctor")
    assert ended.status == 1
    assert "tick Guild Install" in ended.output


def serving(handler):
    app = web.Application()
    app.router.add_get("/{path:.*}", handler)
    return Server(app, host="127.0.0.1")


async def test_a_rate_limit_longer_than_our_patience_is_waited_out(monkeypatch):
    monkeypatch.setattr(endpoints, "PATIENCE_SECONDS", 0.5)
    asked = []

    async def answer(request):
        asked.append(request.path)
        body, status = payloads.user(payloads.BOT) | payloads.application(), 200
        if len(asked) == 1:
            body, status = {"retry_after": 0.8, "global": True}, 429
        response = web.json_response(body, status=status, headers={"Via": "1.1 google"})
        response.charset = None
        return response

    async with serving(answer) as server:
        assert (await sign_in(server.make_url(""))).id == payloads.BOT.id
    assert len(asked) == 3


async def test_a_server_that_never_answers_is_given_up_on(monkeypatch):
    monkeypatch.setattr(endpoints, "PATIENCE_SECONDS", 0.2)

    async def stall(_):
        await asyncio.Event().wait()

    async with serving(stall) as server:
        with pytest.raises(HostError, match="Cannot reach Discord"):
            await asyncio.wait_for(sign_in(server.make_url("")), 10)


@pytest.mark.parametrize(("name", "scheme"), [("API", "https"), ("GATEWAY", "wss")])
async def test_an_untrusted_certificate_is_called_that(discord, tmp_path, name, scheme):
    context = ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
    context.load_cert_chain(*self_signed(tmp_path))
    listening = asyncio.get_running_loop().create_server
    async with await listening(asyncio.Protocol, "127.0.0.1", 0, ssl=context) as server:
        url = f"{scheme}://127.0.0.1:{server.sockets[0].getsockname()[1]}"
        ended = await slapdeck(discord, tmp_path, "run", **{f"SLAPDECK_{name}_URL": url})
    assert ended.status == 1
    assert ended.output.startswith(f"The certificate of {url} is not trusted (self"), ended.output
