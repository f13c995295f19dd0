"""A shedding game's private panel: a button for each kind of card, or the choice that is owed."""

from collections.abc import Sequence

from bot.engine import UNDO, Move
from bot.games.shedding.art.emoji import card_emoji, color_emoji
from bot.games.shedding.rules import KEEP, Kind, View, load_deck
from bot.games.shedding.rules.play import choice_owed
from bot.games.shedding.rules.state import left_of, next_player
from bot.games.shedding.screens.cards import (
    card_text,
    color_name,
    color_text,
    counted,
    hand_text,
    held,
    short_name,
)
from bot.panels.art.colors import accent
from bot.panels.controls import Control
from bot.panels.game_screens import Hand, Holder, Names
from bot.panels.height import height
from bot.panels.panel import Block, Button, Style, rows
from bot.panels.text import lines
from bot.wording import listed, say

# With more kinds than this, a button for each would push the heading off a phone's screen.
MOST_KINDS = 4
# With more players as well, the story leaves no room to explain the cards after a first turn.
MOST_PLAYERS = 3


def hand(holder: Holder[View]) -> Hand:
    view = holder.view
    stripe = accent(view.color)
    if holder.moves and view.phase != "play":
        question, buttons = _choice(holder)
        holding = say("shedding.hand.you_hold", cards=hand_text(view.game, view.hand))
        back = [Button(say("common.back"), holder.play(UNDO))] if UNDO in holder.moves else []
        # The buttons that choose a hand give the counts themselves.
        trading = view.phase in ("target", "direction")
        counts = last_cards(view, holder.names) if trading else _counts(holder)
        text, choices = lines(question, holding, counts), rows(buttons, 4)
        if height([text, *choices, *rows(back)]) > holder.height:
            # The story tells what was drawn, and a target's button how many cards they hold.
            close = None if view.phase == "target" else last_cards(view, holder.names)
            heading = question if view.phase == "keep" else question.partition("\n")[0]
            return Hand(lines(heading, f"-# {holding}", close), rows(buttons), stripe, back)
        return Hand(text, choices, stripe, back)
    tip = say("shedding.hand.tip") if holder.first_hand else None
    kinds, unlit = held(view.game, view.hand), None
    if holder.moves and len(kinds) > MOST_KINDS:
        lit = {move.args for move in holder.moves}
        kinds = [(kind, count) for kind, count in kinds if (kind.name,) in lit]
        kind_of = load_deck(view.game).kind_of
        rest = hand_text(view.game, (c for c in view.hand if (kind_of[c].name,) not in lit))
        unlit = rest and say("shedding.hand.also_held", cards=rest)
    cards = _cards(holder, kinds)
    text = lines(_heading(holder), unlit, _counts(holder), tip)
    if holder.moves and height([text, *cards]) > holder.height:
        # A long story takes the place of what the buttons and the table also say.
        heading = _your_turn(holder, name_cards=unlit is None)
        text = lines(heading, unlit, _counts(holder))
        if height([text, *cards]) > holder.height:
            text = lines(heading, unlit, last_cards(view, holder.names))
    return Hand(text, cards, stripe)


def _heading(holder: Holder[View]) -> str:
    view = holder.view
    name = holder.names[view.active].text
    if view.phase == "race":
        return say("shedding.hand.own_race" if view.player == view.active else "shedding.hand.race")
    when = say("shedding.hand.next" if _is_next(view) else "shedding.hand.not_yet")
    if view.color is None or view.phase == "color":
        return say("shedding.hand.naming", name=name, when=when)
    if not holder.moves:
        return say("shedding.hand.waiting", name=name, color=color_text(view.color), when=when)
    effects = dict.fromkeys(kind.effect for kind in _playable(holder) if kind.effect != "plain")
    crowded = len(view.seating) > MOST_PLAYERS and len(held(view.game, view.hand)) > MOST_KINDS
    if crowded and not holder.first_hand:
        effects.clear()
    return lines(
        _your_turn(holder),
        *(f"-# {say(f'shedding.effect.{view.game}.{effect}')}" for effect in effects),
    )


def _playable(holder: Holder[View]) -> list[Kind]:
    kinds = load_deck(holder.view.game).kinds.values()
    return [kind for kind in kinds if Move("play", (kind.name,)) in holder.moves]


def _your_turn(holder: Holder[View], name_cards: bool = True) -> str:
    view = holder.view
    assert view.color is not None
    names = listed((short_name(view.game, kind) for kind in _playable(holder)), "common.or")
    return lines(
        say("shedding.hand.your_turn", color=color_text(view.color)),
        say("shedding.hand.playable", cards=names) if name_cards else None,
    )


def _is_next(view: View) -> bool:
    following = next_player(view.seating, view.active, view.traded_with)
    for _ in view.owing if view.rules.false_slap == "skip" else ():
        if following in view.owing:
            following = left_of(view.seating, following)
    return following == view.player


def last_cards(view: View, names: Names) -> str:
    """Announces everyone who is down to one card."""
    close = [player for player in view.seating if view.counts[player] == 1]
    others = [names[player].text for player in close if player != view.player]
    return lines(
        say("shedding.hand.own_last_card") if view.player in close else None,
        say("shedding.last_card", names=listed(others), count=len(others)) if others else None,
    )


def _counts(holder: Holder[View]) -> str:
    view = holder.view
    assert view.player is not None
    order = (left_of(view.seating, view.player, step) for step in range(1, len(view.seating)))
    others = (f"{holder.names[player].text} **{view.counts[player]}**" for player in order)
    counts = say("shedding.hand.counts", own=len(view.hand), others=" · ".join(others))
    return lines(last_cards(view, holder.names), counts)


def _cards(holder: Holder[View], kinds: Sequence[tuple[Kind, int]]) -> Sequence[Block]:
    game = holder.view.game
    buttons = []
    for kind, count in kinds:
        move = Move("play", (kind.name,))
        legal = move in holder.moves
        label = counted(short_name(game, kind), count)
        style: Style = "primary" if legal else "secondary"
        buttons.append(
            Button(label, _card_control(holder, move), style, card_emoji(game, kind), not legal)
        )
    # A phone wraps a row after two or three buttons, and four wastes the least height.
    return rows(buttons, 4)


def _card_control(holder: Holder[View], move: Move) -> Control:
    view = holder.view
    effect = load_deck(view.game).kinds[move.args[0]].effect
    unseen = choice_owed(effect, len(view.hand), len(view.seating))
    return holder.play(move) if unseen else holder.reveal(move)


def _choice(holder: Holder[View]) -> tuple[str, list[Button]]:
    view, names = holder.view, holder.names
    moves = [move for move in holder.moves if move != UNDO]
    drew = say("shedding.hand.drew", card=card_text(view.game, view.drawn)) if view.drawn else None
    if view.phase == "keep":
        play = Button(say("shedding.hand.play"), _card_control(holder, moves[0]), "primary")
        keep = Button(say("shedding.hand.keep"), holder.play(KEEP))
        return lines(say("shedding.hand.ask.keep"), drew), [play, keep]
    question = "opening" if view.turn == 0 else view.phase
    buttons = []
    for move in moves:
        emoji, choice = None, move.args[0]
        if move.verb == "target":
            cards = say("common.cards", count=view.counts[int(choice)])
            label = f"{names[int(choice)].label} · {cards}"
        elif move.verb == "direction":
            giver = left_of(view.seating, view.active, -1 if choice == "left" else 1)
            cards = say("common.cards", count=view.counts[giver])
            label = say(f"shedding.hand.direction.{choice}", name=names[giver].label, cards=cards)
        else:
            count = sum(n for kind, n in held(view.game, view.hand) if kind.color == choice)
            label = say("shedding.hand.color_choice", color=color_name(choice), held=count)
            emoji = color_emoji(choice)
        control = holder.reveal(move) if view.picked else holder.play(move)
        buttons.append(Button(label, control, "primary", emoji))
    return lines(say(f"shedding.hand.ask.{question}"), drew), buttons
