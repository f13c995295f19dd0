"""Typed commands, against the bot's own and a few of the kinds that it may gain."""

import pytest
from simcord.interactions import command_leaves
from simcord.preview._commands import entry_for_leaf

from bot.host.demo.typed import understand
from bot.wording import Refusal

KNOWN = {"user": {"Sam": "11", "Samira": "12", "Jo": "13"}}
PLAYER = {"name": "player", "type": 6, "required": True, "description": "Who it is"}
PLAN = [{"name": "starts", "type": 3, "max_length": 12}, {"name": "file", "type": 11}]
MADE_UP = {
    "id": 1,
    "name": "club",
    "options": [
        {"name": "greet", "type": 1, "options": [PLAYER]},
        {"name": "plan", "type": 1, "options": PLAN},
    ],
}


@pytest.fixture
def read(club):
    roots = [*club.env.backend.commands[None].values(), MADE_UP]
    offered = [entry_for_leaf(root, *leaf) for root in roots for leaf in command_leaves(root)]

    def read(line):
        command, options = understand(line, offered, KNOWN)
        return command["invocation"], options

    return read


async def test_a_slightly_wrong_command_runs(read):
    meant = {
        "/Play ": ("play", {}),
        "/play game:Switched Up! level:Hard": ("play", {"game": "switchedup", "level": "hard"}),
        "/play Computer = 03, thread: no": ("play", {"computers": "3", "thread": False}),
        "/play switched": ("play", {"game": "switchedup"}),
        "/play 3": ("play", {"computers": "3"}),
        "/club greet player:sam": ("club greet", {"player": "11"}),
        "/Club  Greet @Jo": ("club greet", {"player": "13"}),
        "/club greet player:<@12>": ("club greet", {"player": "12"}),
        "/club plan starts:Fri 20:00": ("club plan", {"starts": "Fri 20:00"}),
    }
    assert {line: read(line) for line in meant} == meant


async def test_a_wrong_command_is_told_what_would_do(read):
    told = {
        "/play computers:12": "from 0 up to 9",
        "/play computers:two": "a whole number",
        "/play computers:" + "9" * 5000: "a whole number",
        "/play game:chess": "SWAP! or Switched Up!",
        "/play game:sw": "SWAP! or Switched Up!",
        "/play level:": "easy, normal or hard",
        "/play colour:red": "computers:",
        "/ned": "Type just /",
        "/": "Type just /",
        "/leav": "Did you mean /leave",
        "/leave now": "takes no options",
        "/club": "/club greet or /club plan",
        "/club gret": "Did you mean /club greet?",
        "/club greet": "needs “player:”",
        "/club greet Bob": "Sam, Samira or Jo",
        "/club plan starts:some time or other": "12 characters",
        "/club plan file:deck.txt": "pick the command from the list",
        "/swing play": "SLAPDECK_GAMES",
    }
    for line, words in told.items():
        with pytest.raises(Refusal) as refusal:
            read(line)
        assert words in str(refusal.value), line
