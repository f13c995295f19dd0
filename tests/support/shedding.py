"""Readable positions for SWAP! and Switched Up!, and random games to check things against."""

from collections import Counter
from random import Random

from bot.engine import UNDO, Luck, Move, Setup, seen_by
from bot.engine.capabilities import Racing, racers
from bot.engine.computers import Sight
from bot.games.shedding.rules.swap import SWAP
from bot.games.shedding.rules.switched_up import SWITCHED_UP
from tests.support.events import facts_of

# Between them these use every house rule that changes play, and the smallest and largest tables.
TABLES = {
    "switchedup": (SWITCHED_UP, 2, {}),
    "switchedup-short": (SWITCHED_UP, 2, {"hand_size": "5"}),
    "swap": (SWAP, 4, {}),
    "swap-duel": (SWAP, 2, {"wild_switch": "true"}),
    "swap-duel-seats": (SWAP, 2, {"swap_seats": "true", "hand_size": "7"}),
    "swap-seats": (SWAP, 4, {"swap_seats": "true", "wild_switch": "true", "false_slap": "pot"}),
    "swap-draw": (SWAP, 3, {"false_slap": "draw"}),
    "swap-skip": (SWAP, 5, {"false_slap": "skip", "hand_size": "5"}),
    "swap-full": (SWAP, 10, {}),
}


class Scene:
    """A game with cards written out in words: `Scene(SWAP, "red swap", "blue", top="red")`.

    Player 0 is to move. `draw` lists the draw pile from the top, and `under` the other discards.
    """

    def __init__(self, game, *hands, top, draw="", under="", color=None, seed="scene", **rules):
        self.game = game
        dealt, _ = game.start(Setup(len(hands), seed, rules))
        self.state = dealt._replace(
            luck=Luck(seed),
            hands=tuple(cards(hand) for hand in hands),
            draw=tuple(reversed(draw.split())),
            discard=(*under.split(), top),
            color=color or game.deck.kind_of[top].color,
            active=0,
            phase="play",
            turn=1,
        )
        self.events = []

    @classmethod
    def dealt(cls, game, players, seed, dealer=None, **rules):
        scene = cls.__new__(cls)
        scene.game = game
        scene.state, events = game.start(Setup(players, str(seed), rules, dealer))
        scene.events = list(events)
        return scene

    @classmethod
    def turning_up(cls, game, players, kind):
        """A real deal by player 0 whose first card is of this kind."""
        deals = (cls.dealt(game, players, seed, dealer=0) for seed in range(2000))
        return next(deal for deal in deals if game.deck.kind_of[deal.top].name == kind)

    def do(self, *moves):
        """Make each move for whoever is to move."""
        for move in moves:
            self._take(self.game.apply(self.state, self.active, Move.parse(str(move))))
        return self

    def race(self, *order):
        self._take(self.game.finish_race(self.state, order))
        return self

    def false_slap(self, player):
        """Whether the slap was penalised."""
        if step := self.game.false_slap(self.state, player):
            self._take(step)
        return step is not None

    def sight(self):
        view = self.game.view(self.state, self.active)
        moves = self.game.legal_moves(self.state, self.active)
        return Sight(view, moves, seen_by(self.events, self.active))

    def seen(self, player, kind):
        """The facts of the latest event of this kind, as a player saw it."""
        return facts_of([e for e in seen_by(self.events, player) if e.kind == kind][-1])

    @property
    def active(self):
        return self.state.active

    @property
    def top(self):
        return self.state.discard[-1]

    @property
    def moves(self):
        return {str(move) for move in self.game.legal_moves(self.state, self.active)}

    @property
    def hands(self):
        """Each hand in alphabetical order."""
        return [" ".join(hand) for hand in self.state.hands]

    @property
    def winners(self):
        outcome = self.game.outcome(self.state)
        return outcome.winners if outcome else ()

    def _take(self, step):
        self.state, events = step
        self.events += events


def cards(words):
    return tuple(sorted(words.split()))


def decisions(table, games):
    """Random games with false slaps, as one scene paused at each decision."""
    game, players, rules = TABLES[table]
    for seed in range(games):
        random = Random(seed)
        scene = Scene.dealt(game, players, f"{table}/{seed}", **rules)
        while not scene.winners:
            if racers(game, scene.state):
                scene.race()
                continue
            if random.random() < 0.05:
                slapper = random.randrange(players)
                if isinstance(game, Racing):
                    scene.false_slap(slapper)
            yield scene
            scene.do(random.choice(sorted(scene.moves - {str(UNDO)})))


def all_cards(state):
    return Counter(card for pile in (*state.hands, state.draw, state.discard) for card in pile)


def scramble(state, player, random):
    others = [other for other in range(len(state.hands)) if other != player]
    hidden = [*state.draw, *(card for other in others for card in state.hands[other])]
    random.shuffle(hidden)
    hands = list(state.hands)
    for other in others:
        hands[other] = tuple(sorted(hidden.pop() for _ in hands[other]))
    state = state._replace(hands=tuple(hands), draw=tuple(hidden), luck=Luck("another"))
    if player != state.active and (state.picked or state.drawn):
        state = state._replace(phase="play", picked=None, drawn=None)
    return state
