"""Games for the review's benchmarks, and long playouts that share none of its judging.

The playouts run the real rules to the end of the game, with a `normal` computer in every seat.
"""

from collections.abc import Iterator, Sequence
from random import Random
from typing import Any

from bot.club.review.history import History, Step
from bot.engine import Event, Luck, Move, Setup, seen_by
from bot.engine.capabilities import forced_move
from bot.engine.computers import Level, Sight
from bot.engine.review import Plan
from bot.games.registry import GAMES
from bot.games.shedding.computers.deals import Dealer
from bot.games.shedding.computers.memory import Memory
from bot.games.shedding.computers.normal import normal
from bot.games.shedding.computers.packing import BYTE, packing_for
from bot.games.shedding.rules.events import Dealt
from bot.games.swing.computers.normal import rule_of_thumb
from bot.host.simulate.match import Seen

# Games take these tables in turn.
TABLES: dict[str, Sequence[tuple[int, dict[str, str]]]] = {
    "swap": [(2, {}), (3, {}), (4, {}), (2, {"wild_switch": "true"}), (4, {}), (6, {})],
    "switchedup": [(2, {})],
    "swing": [
        *[(2, {}), (3, {"mode": "triad"}), (2, {}), (4, {"mode": "couples"})],
        *[(2, {}), (5, {"mode": "orgy"}), (2, {}), (2, {})],
    ],
}


def dealt(key: str, seed: str, number: int) -> list[Step]:
    players, rules = TABLES[key][number % len(TABLES[key])]
    state, events = GAMES[key].game.start(Setup(players, f"{seed}/{number}", rules))
    return [Step(None, Move(""), events, state)]


def finished(key: str, begun: Sequence[Step], random: Random) -> list[Step]:
    """The whole game, once `normal` computers have played the rest."""
    game, steps, state = GAMES[key].game, list(begun), begun[-1].state
    events = [event for step in steps for event in step.events]
    seen: dict[int, Seen] = {}
    while not game.outcome(state):
        if waiting := game.waiting_on(state):
            player = waiting[0]
            legal = game.legal_moves(state, player)
            memory = seen.setdefault(player, Seen(events, player))
            move = _normal(key, state, player, legal, memory, random)
            state, happened = game.apply(state, player, move, legal)
            steps.append(Step(player, move, happened, state))
        else:
            state, happened = game.finish_race(state, ())
            steps.append(Step(None, Move("race"), happened, state))
        events += happened
    return steps


def planned(
    key: str, steps: Sequence[Step], player: int, level: Level, random: Random
) -> list[Step]:
    """The steps of one decision at the end of these."""
    game, computer, state = GAMES[key].game, GAMES[key].computers[level], steps[-1].state
    seen = seen_by((event for step in steps for event in step.events), player)
    made: list[Step] = []
    while not made or (not made[-1].events and player in game.waiting_on(state)):
        sight = Sight(game.view(state, player), game.legal_moves(state, player), seen)
        move = computer(sight, random).move
        state, events = game.apply(state, player, move)
        made.append(Step(player, move, events, state))
    return made


def playouts(history: History, frame: int, better: Plan, worse: Plan, seed: str) -> Iterator[int]:
    """Deal after deal: 1 if only the better plan won, -1 if only the worse one did, or else 0."""
    key, player, random = history.game.key, history.player, Random(seed)
    redeal = _swing_deals if key == "swing" else _shedding_deals
    for state in redeal(history, frame, random):
        luck = random.random()
        first, second = (_wins(key, state, player, plan, Random(luck)) for plan in (better, worse))
        yield first - second


def _wins(key: str, state: Any, me: int, plan: Plan, random: Random) -> bool:
    game, before, happened = GAMES[key].game, state, ()
    for move in plan:
        before, (state, happened) = state, game.apply(state, me, move)
    while not (outcome := game.outcome(state)):
        if not (waiting := game.waiting_on(state)):
            state, happened = game.finish_race(state, ())
            continue
        player, seen = waiting[0], []
        if move := forced_move(game, state, player):
            legal: Sequence[Move] = (move,)
        else:
            if state.phase == "color":
                # All that `normal` remembers is the hand that it has just given away.
                held = Dealt(player, before.discard[-1], 0, hand=before.hands[player])
                seen = [held, *seen_by(happened, player)]
            legal = game.legal_moves(state, player)
            move = _normal(key, state, player, legal, seen, random)
        before, (state, happened) = state, game.apply(state, player, move, legal)
    return me in outcome.winners


def _normal(
    key: str, state: Any, player: int, legal: Sequence[Move], seen: Sequence[Event], random: Random
) -> Move:
    if len(legal) == 1:
        return legal[0]
    view = GAMES[key].game.view(state, player)
    if key == "swing":
        return rule_of_thumb(view, legal)
    return normal(Sight(view, legal, seen), random).move


def _swing_deals(history: History, frame: int, random: Random) -> Iterator[Any]:
    """The true decks, with every card that the player could not see shuffled again."""
    state = history.steps[frame].state
    while True:
        hands, libraries = list(state.hands), []
        for player, library in enumerate(state.libraries):
            hidden = () if player == history.player else hands[player]
            cards = random.sample([*hidden, *library], len(hidden) + len(library))
            libraries.append(tuple(cards[len(hidden) :]))
            if hidden:
                hands[player] = tuple(sorted(cards[: len(hidden)]))
        # Those who have answered in secret answer again, from their new hands.
        asked = {*state.waiting, *(player for player, plan in enumerate(state.plans) if plan)}
        yield state._replace(
            hands=tuple(hands),
            libraries=tuple(libraries),
            luck=Luck(str(random.random())),
            plans=(None,) * len(hands),
            waiting=tuple(sorted(asked)),
        )


def _shedding_deals(history: History, frame: int, random: Random) -> Iterator[Any]:
    """Deals that fit what the player remembers. The hard computer's dealer makes them."""
    state, (view, _, seen) = history.steps[frame].state, history.sight(frame)
    memory, packing = Memory(view, seen), packing_for(view.game, view.rules)
    dealer, card_of = Dealer(memory, packing, random), {}
    for card, kind in memory.deck.kind_of.items():
        card_of[kind.name] = card
    while True:
        deal, hands = dealer.deal(), list(state.hands)
        for player, hand in zip(state.seating, deal.hands, strict=True):
            if player != history.player:
                counts = ((card_of[k], hand >> c.shift & BYTE) for k, c in packing.cards.items())
                hands[player] = tuple(sorted(card for card, n in counts for _ in range(n)))
        draw = tuple(card_of[card.name] for card in deal.draw)
        yield state._replace(hands=tuple(hands), draw=draw, luck=Luck(str(random.random())))
