"""A loopback fake of Discord's REST API and gateway, and people to use it."""

from tests.wire.fake.faults import RESET, Fault
from tests.wire.fake.person import Person
from tests.wire.fake.server import FakeDiscord, Request
from tests.wire.fake.world import Channel, Guild, Interaction, Message, Unanswered

__all__ = [
    "RESET",
    "Channel",
    "FakeDiscord",
    "Fault",
    "Guild",
    "Interaction",
    "Message",
    "Person",
    "Request",
    "Unanswered",
]
