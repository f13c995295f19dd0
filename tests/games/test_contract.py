"""What every game must keep to, checked at every step of seeded random games."""

import json
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.engine import UNDO, Move, Setup, capabilities
from bot.engine.capabilities import Racing, forced_move
from bot.games.registry import GAMES
from bot.tables.snapshot import dump_events, load_events
from bot.wording import Refusal
from tests.crazy_eights import support as crazy_eights
from tests.support import shedding, swing

# Each gives TABLES to play, `all_cards` in a state, and a `scramble` of what a player cannot see.
SUPPORT = (shedding, swing, crazy_eights)
TABLES = {name: table for support in SUPPORT for name, table in support.TABLES.items()}
SUPPORT_OF = {name: support for support in SUPPORT for name in support.TABLES}
LONGEST_GAME = 20_000


@pytest.fixture(autouse=True, scope="module")
def example_game():
    with crazy_eights.registered():
        yield


def steps(table, seed):
    """Each step of one random game: the state before, who moved, the state after, the events."""
    game, players, rules = TABLES[table]
    random = Random(seed)
    state, _ = game.start(Setup(players, str(seed), rules))
    for _ in range(LONGEST_GAME):
        if game.outcome(state):
            return
        player = random.choice(game.waiting_on(state) or [None])
        if player is None:
            racers = capabilities.racers(game, state)
            step = game.finish_race(state, random.sample(racers, random.randint(0, len(racers))))
        elif (
            random.random() < 0.05
            and isinstance(game, Racing)
            and (slap := game.false_slap(state, random.randrange(players)))
        ):
            step = slap
        else:
            step = game.apply(state, player, random.choice(game.legal_moves(state, player)))
        yield state, player, *step
        state = step[0]
    raise AssertionError("the game never ended")


def each_table(check):
    seeded = settings(max_examples=3)(given(seed=st.integers(0, 10**9))(check))
    return pytest.mark.parametrize("table", TABLES)(seeded)


def game_of(table):
    return TABLES[table][0]


def test_every_game_is_checked():
    assert {game.key for game, _, _ in TABLES.values()} == set(GAMES)


@each_table
def test_no_card_appears_or_vanishes(table, seed):
    cards = SUPPORT_OF[table].all_cards
    for before, _, after, _ in steps(table, seed):
        assert cards(after) == cards(before)


@each_table
def test_a_game_is_waiting_racing_or_over(table, seed):
    game = game_of(table)
    for _, _, state, _ in steps(table, seed):
        assert (
            sum(
                map(
                    bool,
                    (game.waiting_on(state), capabilities.racers(game, state), game.outcome(state)),
                )
            )
            == 1
        )
    assert game.outcome(state).winners


@each_table
def test_every_listed_move_applies_and_no_other_does(table, seed):
    game, random = game_of(table), Random(seed)
    known = [Move("nonsense"), Move("play"), Move.of("target", 99), UNDO]
    for at, (_, _, state, _) in enumerate(steps(table, seed)):
        for player in range(TABLES[table][1]) if at % 3 == 0 else ():
            listed = game.legal_moves(state, player)
            assert bool(listed) == (player in game.waiting_on(state))
            assert len(set(listed)) == len(listed)
            for move in listed:
                assert Move.parse(str(move)) == move
                game.apply(state, player, move)
            if listed:
                assert game.default_move(state, player) in set(listed) - {UNDO}
            known.extend(listed)
            for move in set(random.choices(known, k=8)) - set(listed):
                with pytest.raises(Refusal) as refusal:
                    game.apply(state, player, move)
                assert str(refusal.value)


@each_table
def test_states_and_events_survive_being_saved(table, seed):
    game = game_of(table)
    for _, _, state, events in steps(table, seed):
        assert game.load(game.dump(state)) == state
        assert load_events(dump_events(list(events)), game) == list(events)
    assert isinstance(json.loads(game.dump(state)), dict)


@each_table
def test_a_view_never_changes_with_cards_that_its_player_cannot_see(table, seed):
    game, random = game_of(table), Random(seed)
    scramble = SUPPORT_OF[table].scramble
    for _, _, state, _ in steps(table, seed):
        viewer = random.choice([None, *range(TABLES[table][1])])
        assert game.view(scramble(state, viewer, random), viewer) == game.view(state, viewer)


@each_table
def test_a_move_without_events_shows_nothing_to_others(table, seed):
    game = game_of(table)
    for before, player, after, events in steps(table, seed):
        if not events and game.question(before) == game.question(after):
            for other in {None, *range(TABLES[table][1])} - {player}:
                assert game.view(after, other) == game.view(before, other)


@pytest.mark.parametrize("table", TABLES)
def test_the_same_seed_gives_the_same_game(table):
    assert list(steps(table, 7)) == list(steps(table, 7))


@each_table
def test_the_shortcuts_of_the_inner_loop_give_what_the_long_way_would(table, seed):
    game = game_of(table)
    for _, player, state, _ in steps(table, seed):
        for made in (state, game.view(state, player)):
            assert len(made) == len(made._fields)
        for asked in game.waiting_on(state):
            if forced := forced_move(game, state, asked):
                assert list(game.legal_moves(state, asked)) == [forced]
