"""Readable positions. Host 0's pieces are 10, 20, 30..., Host 1's are 11, 21, 31..., and so on."""

import re
from random import Random

from bot.engine import Luck, Move, Setup, seen_by
from bot.engine.computers import Sight
from bot.games.swing.rules import SWING, Piece, Rules, Seat, State, catalogue

MODES = [("monogamous", 2), ("triad", 3), ("couples", 4), ("orgy", 4), ("orgy", 6)]


def host(*room, hand="", inspiration=0, received=None, library=("hot-tub",) * 20, laundry=()):
    """Each of `room` is a card's id, or a plain Guest such as "3/2" or "3/2 tease"."""
    received = received or {}
    seat = Seat(
        locations=("hot-tub",) * inspiration,
        laundry=tuple(laundry),
        inspiration=inspiration,
        left=inspiration,
        meter=sum(received.values()),
        received=tuple(received.items()),
        introduced=len(room),
    )
    return room, seat, tuple(sorted(hand.split())), tuple(library)


def _piece(uid, text):
    if plain := re.fullmatch(r"(\d+)/(\d+)(.*)", text):
        return Piece(uid, "locksmith", int(plain[1]), int(plain[2]), tuple(plain[3].split()))
    card = catalogue()[text]
    return Piece(uid, text, card.prowess, card.endurance, card.hashtags)


class Game:
    """A game in Host 0's turn. So that play stops, every Library deals Locations."""

    def __init__(self, *hosts, phase="seduction", mode=None, turn=5, refill=False):
        mode = mode or {2: "monogamous", 3: "triad"}.get(len(hosts), "orgy")
        rooms, seats, hands, libraries = zip(*hosts, strict=True)
        seats = tuple(
            seat._replace(room=tuple(_piece(10 * n + p, t) for n, t in enumerate(rooms[p], 1)))
            for p, seat in enumerate(seats)
        )
        plans = (None,) * len(hosts)
        self.state = State(
            Rules(mode, refill), Luck("test"), seats, hands, libraries, plans, 0, phase, (0,), turn
        )
        self.events = []

    def play(self, player, moves):
        for move in moves.split("; "):
            self.state, events = SWING.apply(self.state, player, Move.parse(move))
            self.events += events
        return self

    def moves(self, player):
        return {str(move) for move in SWING.legal_moves(self.state, player)}

    def view(self, player):
        return SWING.view(self.state, player)

    def sight(self, player):
        moves = SWING.legal_moves(self.state, player)
        return Sight(self.view(player), moves, seen_by(self.events, player))

    def told(self, kind):
        return [event for event in self.events if event.kind == kind]

    def room(self, player):
        return [f"{piece.prowess}/{piece.endurance}" for piece in self.state.seats[player].room]

    @property
    def meters(self):
        return [seat.meter for seat in self.state.seats]

    @property
    def result(self):
        outcome = SWING.outcome(self.state)
        return outcome and (outcome.winners, outcome.reason)


def playthrough(computers, seed, mode="monogamous", decks=()):
    """Yield (state, events so far, player, advice) before each move, and last with no player."""
    state, events = SWING.start(Setup(len(computers), seed, {"mode": mode}, decks=decks))
    events, random = list(events), Random(seed)
    seen = [seen_by(events, player) for player in range(len(computers))]
    while waiting := SWING.waiting_on(state):
        player = random.choice(waiting)
        sight = Sight(SWING.view(state, player), SWING.legal_moves(state, player), seen[player])
        advice = computers[player](sight, random)
        yield state, events, player, advice
        state, new = SWING.apply(state, player, advice.move)
        events += new
        for reader, memory in enumerate(seen):
            memory += seen_by(new, reader)
    yield state, events, None, None


def played_out(computers, seed, mode="monogamous", decks=()):
    *_, (state, events, _, _) = playthrough(computers, seed, mode, decks)
    return state, events
