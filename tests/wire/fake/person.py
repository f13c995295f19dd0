"""A user of Discord, who can do only what Discord's app would let them."""

import secrets
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from tests.wire.fake import payloads
from tests.wire.fake.world import Channel, Interaction, Json, Message, User, walk

if TYPE_CHECKING:
    from tests.wire.fake.server import FakeDiscord

COMMAND, COMPONENT, AUTOCOMPLETE, MODAL = 2, 3, 4, 5


@dataclass(eq=False)
class Person:
    """Each action is sent at once, so two in a row with no `await` between are simultaneous."""

    discord: "FakeDiscord"
    user: User

    def slash(self, channel: Channel, command: str, /, **options: Any) -> Interaction:
        return self._send(COMMAND, channel, self._command(channel, command, options))

    def autocomplete(self, channel: Channel, command: str, option: str, typed: str) -> Interaction:
        data = self._command(channel, command, {option: typed}, focused=True)
        return self._send(AUTOCOMPLETE, channel, data)

    def tap(self, message: Message, button: str | Json) -> Interaction:
        """Tap a button by its label, or one remembered from an earlier version of the message."""
        control = message.button(button) if isinstance(button, str) else button
        assert control, f"no {button!r} button on\n{message}"
        return self._use(message, control, {})

    def choose(self, message: Message, menu: Json, *values: str) -> Interaction:
        return self._use(message, menu, {"values": list(values)})

    def submit(self, opened: Interaction, *texts: str) -> Interaction:
        """Fill in the text boxes of the modal that answered an interaction."""
        boxes = [c for c in walk(opened.answer["components"]) if c["type"] == 4]
        rows = [
            {"type": 1, "components": [{"type": 4, "custom_id": box["custom_id"], "value": text}]}
            for box, text in zip(boxes, texts, strict=True)
        ]
        data = {"custom_id": opened.answer["custom_id"], "components": rows}
        return self._send(MODAL, opened.channel, data, opened.source)

    def react(self, message: Message, emoji: str = "✋") -> None:
        assert not message.viewer, "an ephemeral message takes no reactions"
        self.discord.react(message, self.user, emoji)

    def chat(self, channel: Channel) -> None:
        """Without the privileged intent, the bot is never told the words."""
        self.discord.messages.add(Message(channel, self.user))

    def _use(self, message: Message, control: Json, data: Json) -> Interaction:
        assert message.viewer in (None, self.user), f"{self.user.name} cannot see\n{message}"
        assert not control.get("disabled"), f"{control} is disabled"
        data = data | {"custom_id": control["custom_id"], "component_type": control["type"]}
        return self._send(COMPONENT, message.channel, data, message)

    def _command(self, channel: Channel, line: str, options: Json, **extra: bool) -> Json:
        name, *subcommands = line.split()
        command = _named(self.discord.commands, name)
        assert channel.age_restricted or not command.get("nsfw"), f"/{name} is age-restricted"
        # Both are optional, and a command without them is offered in servers.
        assert channel.context in command.get("contexts", [0]), f"/{name} is not offered here"
        installs = command.get("integration_types", [0])
        assert int(not channel.guild.installed) in installs, "not installed"
        data = inner = {"id": command["id"], "name": name, "type": 1}
        for word in subcommands:
            command = _named(command["options"], word)
            inner["options"] = [{"name": word, "type": command["type"]}]
            inner = inner["options"][0]
        inner["options"] = []
        for key, value in options.items():
            option = _named(command["options"], key)
            choices = [choice["value"] for choice in option.get("choices", ())]
            assert not choices or value in choices, f"{key} is one of {choices}"
            inner["options"].append({"name": key, "type": option["type"], "value": value} | extra)
        return data

    def _send(
        self, kind: int, channel: Channel, data: Json, source: Message | None = None
    ) -> Interaction:
        discord = self.discord
        # About as long as a real one.
        token = "aW50ZXJhY3Rpb246" + secrets.token_hex(96)
        interaction = Interaction(kind, self.user, channel, data, source, token)
        interaction.excused = not discord.gateway.online(channel.guild)
        discord.interactions[token] = interaction
        event = payloads.interaction(interaction)
        discord.gateway.dispatch(channel.guild, "INTERACTION_CREATE", event)
        return interaction


def _named(among: list[Json], name: str) -> Json:
    found = next((item for item in among if item["name"] == name), None)
    assert found, f"{name!r} is not among {[item['name'] for item in among]}"
    return found
