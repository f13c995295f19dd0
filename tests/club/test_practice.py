"""A practice game is found again from any of its buttons."""

from random import Random

import pytest

from bot.club.practice import Practice
from bot.engine import UNDO, Move, Setup
from bot.engine.capabilities import racers
from bot.games.registry import GAMES
from bot.games.swing.rules import pool
from bot.panels.controls import parse_control
from bot.panels.panel import Menu, Row
from bot.screens.club.practice import PracticeTap, practice_names, practice_panel
from bot.wording import Refusal
from tests.games.swing.positions import Game, host
from tests.support.shedding import SWAP, Scene


class Tap(PracticeTap, action="test_practice"): ...


@pytest.mark.parametrize(("key", "players"), [("swap", 4), ("switchedup", 2), ("swing", 2)])
def test_each_button_leads_back_to_the_position_that_it_was_drawn_in(key, players):
    game, _, screens = GAMES[key]
    first = now = Practice(game, game.start(Setup(players, "seed"))[0])
    random, names, tap = Random(1), practice_names("Ada", players), Tap(key, "x", "")
    for _ in range(90):
        now = now.answered(lambda at, mover: game.default_move(at.state, mover))
        if racing := racers(game, now.state):
            now = now.race(*random.sample(racing, len(racing)))
        elif now.moves:
            shown = practice_panel(now, screens, names, tap, above="Practice")
            buttons = [b for row in shown.blocks if isinstance(row, Row) for b in row.buttons]
            ids = [str(button.control) for button in buttons if not button.disabled]
            assert len(set(ids)) == len(ids)
            tap = parse_control(random.choice(ids))
            found = first.after(tap.path)
            assert found == now
            now = found.play(*tap.moves)
    assert game.turn(now.state).number > 2


def test_undoing_shortens_the_path():
    first = Practice(SWAP, Scene(SWAP, "red-switch red", "blue", top="red").state)
    picked = first.after(first.play(Move.parse("play red-switch")).path)
    assert picked.path
    assert picked.play(UNDO) == first


def test_a_move_far_down_a_long_list_is_found_again():
    hosts = [host(*["2/2"] * 6) for _ in range(6)]
    hosts[0] = host(*["2/2"] * 12)
    first = Practice(GAMES["swing"].game, Game(*hosts).state)
    assert len(first.moves) > 52
    last = first.play(first.moves[-2])
    assert first.after(last.path).state == last.state


@pytest.mark.parametrize("path", ["z", "9", "a!", "99a", "aaaa"])
def test_a_path_that_leads_nowhere_is_out_of_date(path):
    with pytest.raises(Refusal, match="out of date"):
        Practice(SWAP, Scene(SWAP, "red", "blue", top="red").state).after(path)


def test_a_crowded_hands_menu_makes_its_move():
    game, _, screens = GAMES["swing"]
    hand = " ".join([card.id for card in pool(1).values() if card.type == "guest"][:16])
    now = Practice(game, Game(host(hand=hand, inspiration=9), host(), phase="foreplay").state)
    shown = practice_panel(now, screens, practice_names("Ada", 2), Tap("swing", "x", ""), above="")
    (menu,) = (block for block in shown.blocks if isinstance(block, Menu))
    (move,) = parse_control(str(menu.control), [menu.options[-1].value]).moves
    assert move in now.moves


def test_a_menus_pick_is_a_move_or_a_look():
    assert parse_control("test_practice:swap:x::#cards", ["draw"]).moves == (Move("draw"),)
    look = parse_control("test_practice:swap:x::#cards", ["?room 1"])
    assert (look.moves, look.focus) == ((), "room 1")
