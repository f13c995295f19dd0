"""SWING! positions to draw, and a way to open every page of a panel."""

from dataclasses import replace
from random import Random

from bot.engine import UNDO, Move, Setup
from bot.games.swing.rules import SWING, Piece, Seat, catalogue
from bot.games.swing.screens import SCREENS
from bot.panels.game_screens import Holder, Look, MakeMoves, Name
from bot.panels.panel import Menu, Row
from bot.panels.text import plain, tidy

MODES = {"monogamous": 2, "triad": 3, "couples": 4, "orgy": 6}
NAMES = [Name(name, name) for name in ("Ada", "Bo", "Cy", "Di", "Ed", "Flo")]
# Every character needs escaping, so these are as long as names get.
LONG_NAMES = [Name(f"{plain('*' * 32)} ({n}) 🤖", f"{tidy('*' * 32)} ({n}) 🤖") for n in range(6)]


def holder(state, player, names=NAMES, **more):
    view, moves = SWING.view(state, player), SWING.legal_moves(state, player)
    return Holder(view, moves, names[: len(state.seats)], "t" * 16, 9999, **more)


def buttons(hand):
    return [button for row in hand.controls if isinstance(row, Row) for button in row.buttons]


def panel(state, player=0, **more):
    return SCREENS.hand(holder(state, player, **more))


def labels(hand):
    return [button.label for button in buttons(hand)]


def button(hand, label):
    return next(button for button in buttons(hand) if button.label.startswith(label))


def choices(blocks):
    """Each control on a panel, with the taps that it takes: a menu has to be opened first."""
    for block in blocks:
        if isinstance(block, Row):
            yield from ((button.control, 1) for button in block.buttons)
        elif isinstance(block, Menu):
            for option in block.options:
                yield replace(block.control, picks=(option.value,)).meant(), 2


def moves_of(button):
    return list(button.control.moves) if isinstance(button.control, MakeMoves) else []


def every_page(state, player, names=NAMES):
    """Each panel that taps can lead to without making a move."""
    seen, waiting = set(), [""]
    while waiting:
        if (focus := waiting.pop()) not in seen:
            seen.add(focus)
            hand = SCREENS.hand(holder(state, player, names, focus=focus, first_hand=True))
            yield hand
            controls = [control for control, _ in choices([*hand.controls, Row(hand.extras)])]
            waiting += [control.focus for control in controls if isinstance(control, Look)]


def random_game(mode, seed):
    """Each state and the events that led to it."""
    random = Random(seed)
    state, events = SWING.start(Setup(MODES[mode], str(seed), {"mode": mode}))
    yield state, events
    while not SWING.outcome(state):
        player = random.choice(SWING.waiting_on(state))
        moves = [move for move in SWING.legal_moves(state, player) if move != UNDO]
        state, events = SWING.apply(state, player, random.choice(moves))
        yield state, events


def position(phase, rooms, hand=(), mode="monogamous", meters=(), inspiration=9):
    """Player 0 is the Top and holds `hand`. Pieces are numbered 10, 20… plus their Host."""
    seats = tuple(
        Seat(
            room=tuple(_piece(card, at * 10 + host) for at, card in enumerate(room, 1)),
            inspiration=inspiration,
            left=inspiration,
            meter=meters[host] if meters else 0,
            introduced=len(room),
        )
        for host, room in enumerate(rooms)
    )
    state, _ = SWING.start(Setup(len(rooms), "seed", {"mode": mode}))
    hands = (tuple(sorted(hand)), *[()] * (len(rooms) - 1))
    return state._replace(seats=seats, hands=hands, phase=phase, top=0, waiting=(0,), turn=1)


def after(state, player, *moves):
    for move in moves:
        state, _ = SWING.apply(state, player, Move.parse(str(move)))
    return state


def _piece(key, uid):
    card = catalogue()[key]
    return Piece(uid, key, card.prowess, card.endurance, card.hashtags)
