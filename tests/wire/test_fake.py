"""The fake refuses what Discord refuses. Otherwise a passing wire test would mean nothing."""

import asyncio
import json
import os
from unittest.mock import Mock

import aiohttp
import pytest
from discord import Permissions

from tests.wire.fake import RESET, FakeDiscord, Fault, Unanswered
from tests.wire.fake.world import EPHEMERAL, V2


class Client:
    """Makes raw requests as the bot, in one channel with one person."""

    def __init__(self, discord, session):
        self.discord, self.session = discord, session
        self.guild = discord.add_guild()
        self.channel = discord.add_channel(self.guild)
        self.ann = discord.add_person(self.guild, "Ann")
        self.messages = f"/channels/{self.channel.id}/messages"
        in_servers = {"contexts": [0], "integration_types": [0]}
        discord.commands = [
            {"id": "1", "name": "play", **in_servers},
            {"id": "2", "name": "x", "nsfw": True, **in_servers},
        ]

    async def call(self, method, path, body=None, **options):
        options.setdefault("headers", {"Authorization": f"Bot {self.discord.token}"})
        url = self.discord.api_url + path
        async with self.session.request(method, url, json=body, **options) as self.response:
            return await self.response.json() if self.response.status != 204 else {}

    async def send(self, **body):
        return await self.call("POST", self.messages, body or {"content": "hello"})

    async def answer(self, tap, kind=4, **data):
        path = f"/interactions/{tap.id}/{tap.token}/callback?with_response=1"
        return await self.call("POST", path, {"type": kind, "data": {"content": "hi"} | data})

    async def connect(self, op=2, **data):
        socket = await self.session.ws_connect(self.discord.gateway_url)
        await socket.receive_json()
        await socket.send_json({"op": op, "d": {"token": self.discord.token, "intents": 1} | data})
        return socket


@pytest.fixture
async def client():
    async with FakeDiscord() as discord, aiohttp.ClientSession() as session:
        yield Client(discord, session)


def button(name="a", **fields):
    return {"type": 2, "style": 1, "label": name, "custom_id": name} | fields


def row(*components):
    return {"type": 1, "components": list(components)}


def text(words="x"):
    return {"type": 10, "content": words}


def menu(count):
    options = [{"label": str(n), "value": str(n)} for n in range(count)]
    return {"type": 3, "custom_id": "menu", "options": options}


def panel(*components):
    return {"flags": V2, "components": list(components)}


@pytest.mark.parametrize(
    ("valid", "invalid"),
    [
        ({"content": "x" * 2000}, {"content": "x" * 2001}),
        ({"content": "x"}, {"content": ""}),
        ({"content": "x", "nonce": "n" * 25}, {"content": "x", "nonce": "n" * 26}),
        ({"components": [row(button())]}, {"components": [text()]}),
        (panel(text()), panel(text()) | {"content": "x"}),
        (panel(*[text()] * 40), panel(*[text()] * 39, row(button()))),
        (panel(text("x" * 2000), text("x" * 2000)), panel(text("x" * 2000), text("x" * 2001))),
        (panel(row(*map(button, "abcde"))), panel(row(*map(button, "abcdef")))),
        (panel(row(button("a")), row(button("b"))), panel(row(button("a")), row(button("a")))),
        (panel(row(button(label="x" * 80))), panel(row(button(label="x" * 81)))),
        (panel(row(button(custom_id="x" * 100))), panel(row(button(custom_id="x" * 101)))),
        (panel(row(menu(25))), panel(row(menu(26)))),
        (panel(row(menu(1))), panel(row(menu(1), button()))),
        (
            panel(row(button(emoji={"name": "✋"}))),
            panel(row(button(emoji={"name": "gone", "id": "5"}))),
        ),
        (panel(text()), panel({"type": 12, "items": [{"media": {"url": "attachment://a.png"}}]})),
    ],
)
async def test_each_limit_on_a_message_holds_at_its_edge(client, valid, invalid):
    assert "id" in await client.send(**valid)
    client.discord.check()
    assert (await client.send(**invalid))["code"] == 50035
    with pytest.raises(AssertionError, match="Invalid Form Body"):
        client.discord.check()


@pytest.mark.skipif(
    not os.environ.get("SLAPDECK_TEST_OPENAPI"), reason="SLAPDECK_TEST_OPENAPI is not set"
)
async def test_the_openapi_description_catches_what_the_limits_do_not(client):
    await client.send(**panel(row(button(style=2))))
    client.discord.check()
    await client.send(**panel(row(button(style=99))))
    with pytest.raises(AssertionError, match="OpenAPI"):
        client.discord.check()


async def test_a_wrong_token_and_an_unknown_route_are_refused(client):
    await client.call("GET", "/users/@me", headers={"Authorization": "Bot wrong"})
    assert client.response.status == 401
    assert (await (await client.connect(token="wrong")).receive()).data == 4004
    await client.call("GET", "/nowhere")
    with pytest.raises(AssertionError, match="unknown route"):
        client.discord.check()


async def test_an_interaction_is_answered_once_and_within_three_seconds(client):
    socket = await client.connect()
    await socket.receive_json()
    prompt, late = (client.ann.slash(client.channel, "play") for _ in range(2))
    assert (await client.answer(prompt))["resource"]["message"]["content"] == "hi"
    assert (await client.answer(prompt))["code"] == 40060
    client.discord.check()
    late.sent_at -= 3
    assert (await client.answer(late))["code"] == 10062
    with pytest.raises(Unanswered):
        await late
    with pytest.raises(AssertionError, match="no answer in time"):
        client.discord.check()


async def test_only_its_own_live_token_reaches_an_ephemeral_message(client):
    mine, other = (client.ann.slash(client.channel, "play") for _ in range(2))
    await client.answer(mine, flags=EPHEMERAL)
    await client.answer(other)
    secret, edit = mine.original, {"content": "new"}
    assert secret in client.channel.seen_by(client.ann.user)
    assert client.channel.seen_by(None) == [other.original]
    for path in (client.messages, f"/webhooks/1/{other.token}/messages"):
        assert (await client.call("PATCH", f"{path}/{secret.id}", edit))["code"] == 10008
    original = f"/webhooks/1/{mine.token}/messages/@original"
    assert (await client.call("PATCH", original, edit))["content"] == "new"
    client.discord.age_tokens(15 * 60)
    assert (await client.call("PATCH", original, edit))["code"] == 50027


async def test_a_channel_takes_five_messages_in_five_seconds(client):
    for remaining in "43210":
        await client.send()
        assert client.response.headers["X-RateLimit-Remaining"] == remaining
    assert 0 < (await client.send())["retry_after"] <= 5
    assert len(client.channel.messages) == 5
    assert len(client.discord.rate_limited()) == 1


async def test_the_global_limit_spares_interactions(client, monkeypatch):
    # All in one second, however slow the machine.
    monkeypatch.setattr(
        "tests.wire.fake.limits.time", Mock(monotonic=lambda: 0.0, time=lambda: 0.0)
    )
    answers = await asyncio.gather(*(client.call("GET", "/gateway") for _ in range(51)))
    assert sum(answer.get("global", False) for answer in answers) == 1
    assert "resource" in await client.answer(client.ann.slash(client.channel, "play"))


@pytest.mark.parametrize(("after", "posted"), [(False, 0), (True, 1)])
async def test_a_fault_strikes_before_or_after_and_a_nonce_posts_once(client, after, posted):
    body = {"content": "x", "nonce": "n", "enforce_nonce": True}
    client.discord.faults.add(Fault("POST /channels/*/messages", RESET, after=after))
    with pytest.raises(aiohttp.ClientConnectionError):
        await client.send(**body)
    assert len(client.channel.messages) == posted
    await client.send(**body)
    assert len(client.channel.messages) == 1
    await client.send(content="x", nonce="n")
    assert len(client.channel.messages) == 2


@pytest.mark.parametrize(("right", "code"), [("send_messages", 50013), ("view_channel", 50001)])
async def test_a_missing_permission_is_refused(client, right, code):
    client.discord.change(client.channel, denied=Permissions(**{right: True}).value)
    assert (await client.send())["code"] == code


async def test_threads_inherit_the_age_flag_and_refuse_edits_once_archived(client):
    made = await client.call("POST", f"/channels/{client.channel.id}/threads", {"name": "t"})
    thread = client.discord.channels[int(made["id"])]
    with pytest.raises(AssertionError, match="age-restricted"):
        client.ann.slash(thread, "x")
    client.discord.change(client.channel, nsfw=True)
    client.ann.slash(thread, "x")
    path, body = f"/channels/{thread.id}/messages", {"content": "x"}
    sent = await client.call("POST", path, body)
    client.discord.change(thread, archived=True)
    assert (await client.call("PATCH", f"{path}/{sent['id']}", body))["code"] == 50083


async def test_an_edit_keeps_only_the_attachments_that_it_lists(client):
    form = aiohttp.FormData(quote_fields=False)
    form.add_field("payload_json", json.dumps({"content": "x", "attachments": [{"id": 0}]}))
    form.add_field("files[0]", b"picture", filename="a.png")
    sent = await client.call("POST", client.messages, data=form)
    path, kept = f"{client.messages}/{sent['id']}", sent["attachments"]
    assert (await client.call("PATCH", path, {"attachments": kept}))["attachments"] == kept
    assert list(client.discord.messages.files.values()) == [b"picture"]
    assert (await client.call("PATCH", path, {"attachments": []}))["attachments"] == []


@pytest.mark.parametrize("resumable", [True, False])
async def test_only_a_resumed_session_gets_the_events_that_it_missed(client, resumable):
    ready = await (await client.connect()).receive_json()
    client.discord.gateway.drop(resumable=resumable)
    client.ann.slash(client.channel, "play")
    socket = await client.connect(6, session_id=ready["d"]["session_id"], seq=2)
    frame = await socket.receive_json()
    assert frame.get("t", frame["op"]) == ("INTERACTION_CREATE" if resumable else 9)


async def test_a_shard_gets_its_own_servers_and_identifies_are_spaced(client):
    second = client.discord.add_guild()
    ready = await (await client.connect(shard=[1, 2])).receive_json()
    assert [guild["id"] for guild in ready["d"]["guilds"]] == [str(second.id)]
    assert (await (await client.connect(shard=[0, 2])).receive_json())["op"] == 9
