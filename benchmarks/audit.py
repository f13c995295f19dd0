"""Compares all that people were shown with what the database holds."""

import json
import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any

from bot.engine import Move
from bot.games.shedding.rules import load_deck
from bot.tables.records import Frame
from tests.wire.fake import FakeDiscord, Message
from tests.wire.ledger import RULES, Ledger, decision, offered, unlit
from tests.wire.party import Choice, Party, table_id

Seat = tuple[str, int]


class Audit:
    def __init__(self, discord: FakeDiscord, ledger: Ledger) -> None:
        self.lost: list[str] = []
        self.miscounted: list[str] = []
        self.leaked: list[str] = []
        self.acknowledged = 0
        self.hands_seen = 0
        self._discord = discord
        self._ledger = ledger
        # By table and person: the furthest decision shown, each hand shown, and each tap.
        self._shown: dict[Seat, int] = {}
        self._hands: dict[Seat, set[tuple[frozenset[Move], frozenset[Move]]]] = defaultdict(set)
        self._taps: dict[Seat, dict[int, set[str]]] = defaultdict(lambda: defaultdict(set))
        self._wins_shown: set[str] = set()
        # Every long run of hexadecimal digits that the bot has sent, since a seed is one.
        self._hex: set[str] = set()
        discord.messages.watchers.append(self.saw)

    def saw(self, message: Message) -> None:
        self._hex.update(
            re.findall(r"[0-9a-f]{32}", json.dumps([message.text, message.components]))
        )
        if message.button("Rematch"):
            self._wins_shown.add(table_id(message))
        if (number := decision(message)) is None:
            return
        if message.viewer is None:
            self.leaked.append(f"a hand was public:\n{message}")
            return
        seat = table_id(message), message.viewer.id
        self.hands_seen += 1
        self._shown[seat] = max(number, self._shown.get(seat, 0))
        named = unlit(message, "switchedup" if "Switched Up!" in message.text else "swap")
        rest = offered(message, True) | {Move.of("play", kind) for kind in named}
        self._hands[seat].add((frozenset(offered(message)), frozenset(rest)))

    def tapped(self, choice: Choice) -> None:
        self._taps[table_id(choice.hand), choice.person.user.id][choice.decision].add(choice.moves)

    def after_kill(self) -> None:
        """Nobody may have seen more than was committed."""
        finished = {row[0] for row in self._ledger.rows("SELECT table_id FROM results")}
        self.lost += [f"the win at {table}" for table in self._wins_shown - finished]
        for (table, user_id), number in self._shown.items():
            if table not in finished:
                saved = self._ledger.table(table)
                seats = saved.seats if saved else ()
                if not any(s.user_id == user_id and s.decision >= number for s in seats):
                    self.lost.append(f"decision {number} of {user_id} at {table}")

    def finished(self, party: Party, log: str) -> None:
        """Check a finished game's replay against its taps, its hands and the leaderboard."""
        game, frames = RULES[party.game], self._ledger.frames(party.id)
        states = [game.load(frame.state) for frame in frames]
        outcome = game.outcome(states[-1]) if states else None
        if outcome is None:
            self.lost.append(f"the replay of {party.id}")
            return
        seed = states[0].luck.seed
        if seed in self._hex or seed in log:
            self.leaked.append(f"the seed of {party.id}")
        players = dict(
            self._ledger.rows("SELECT user_id, player FROM seats WHERE table_id = ?", party.id)
        )
        for person in party.people:
            seat, player = (party.id, person.user.id), players[person.user.id]
            self.lost += self._missing(seat, [frame for frame in frames if frame.player == player])
            self.leaked += self._not_theirs(seat, party.game, player, states)
            # Each person plays one game.
            if (record := self._ledger.record(person.user.id)) != (1, player in outcome.winners):
                self.miscounted.append(f"{record} games and wins for {seat}")

    def read_log(self, log: str) -> None:
        words = set(re.findall(r"[\w.-]{50,}", log))
        if self._discord.token in log or words & self._discord.interactions.keys():
            self.leaked.append("a token in the log")

    def _missing(self, seat: Seat, frames: list[Frame]) -> Iterator[str]:
        """A tap is acknowledged once that player is shown a later decision."""
        made = iter(frame.move for frame in frames)
        for number, tapped in sorted(self._taps[seat].items()):
            if number < self._shown[seat]:
                self.acknowledged += 1
                firsts = {moves.split(";")[0] for moves in tapped}
                if not any(move in firsts for move in made):
                    yield f"{tapped} by {seat}"

    def _not_theirs(self, seat: Seat, game: str, player: int, states: list[Any]) -> Iterator[str]:
        legal = {frozenset(RULES[game].legal_moves(state, player)) for state in states}
        held = set()
        if game != "swing":
            kind_of = load_deck(game).kind_of
            held = {
                frozenset(Move("play", (kind_of[card].name,)) for card in state.hands[player])
                for state in states
            }
        for lit, rest in self._hands[seat]:
            if not any(lit <= moves for moves in legal) or (rest and lit | rest not in held):
                yield f"{seat} was shown a hand that was never theirs"
