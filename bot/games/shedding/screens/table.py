"""The face of a shedding game."""

from collections.abc import Mapping, Sequence

from bot.engine import Event, Move
from bot.games.shedding.art.table import shedding_picture
from bot.games.shedding.rules import View, load_deck
from bot.games.shedding.screens import digest, hand, story
from bot.games.shedding.screens.cards import card_text, color_name, color_text, hand_text, kind_name
from bot.panels.art.colors import accent
from bot.panels.game_screens import Board, Digest, Hand, Holder, Names, Page
from bot.panels.text import lines
from bot.wording import say


class SheddingScreens:
    story_span = 24

    def __init__(self, game: str) -> None:
        self._game = game

    def board(self, view: View, names: Names) -> Board:
        top = card_text(self._game, view.discard[-1])
        picture = shedding_picture(view, [name.label for name in names])
        if view.phase == "over":
            order = sorted(view.seating, key=view.counts.__getitem__)
            standings = (_standing(view, names, player) for player in order)
            return Board(lines(*standings), accent(view.color), picture)
        if view.color is None or view.phase == "color":
            pile = say("shedding.board.no_color", card=top)
        elif view.discard[-1] == view.color:
            pile = say("shedding.board.color", color=color_text(view.color))
        else:
            pile = say("shedding.board.pile", color=color_text(view.color), card=top)
        seats = (_seat(view, names, player) for player in view.seating)
        pot = say("shedding.board.pot", count=view.pot) if view.pot else None
        close = hand.last_cards(view, names)
        counts = " · ".join(f"{names[p].text} **{view.counts[p]}**" for p in view.seating)
        short = lines(
            _seat(view, names, view.active),
            pile.splitlines()[0],
            close,
            say("shedding.board.counts", counts=counts),
        )
        return Board(lines(pile, *seats, close, pot), accent(view.color), picture, short)

    def hand(self, holder: Holder[View]) -> Hand:
        return hand.hand(holder)

    def story(self, events: Sequence[Event], names: Names, reader: int | None) -> list[str]:
        return story.story(self._game, events, names, reader)

    def digest(self, events: Sequence[Event], names: Names, reader: int) -> Digest:
        return digest.digest(self._game, events, names, reader)

    def highlights(self, events: Sequence[Event], names: Names) -> list[str]:
        return story.highlights(events, names)

    def open_hands(self, views: Sequence[View], names: Names) -> str:
        hands = (hand_text(self._game, view.hand) or say("shedding.board.empty") for view in views)
        return lines(
            *(f"**{name.text}**: {cards}" for name, cards in zip(names, hands, strict=True))
        )

    def describe(self, move: Move, view: View, names: Names) -> str:
        choice = move.args[0] if move.args else ""
        if move.verb == "play":
            choice = kind_name(self._game, load_deck(self._game).kinds[choice])
        elif move.verb == "target":
            choice = names[int(choice)].text
        elif move.verb == "color":
            choice = color_name(choice)
        elif move.verb == "direction":
            return say(f"shedding.describe.direction.{choice}")
        return say(f"shedding.describe.{move.verb}", choice=choice)

    def rules(self) -> Sequence[Page]:
        shapes = {
            color.replace("-", "_"): color_text(color) for color in load_deck(self._game).colors
        }
        return [
            Page(
                say(f"rules.{self._game}.{page}.title"),
                say(f"rules.{self._game}.{page}.text", **shapes),
            )
            for page in ("how", "rulings")
        ]

    def seating_note(self, rules: Mapping[str, str], names: Names) -> str | None:
        return None


def _seat(view: View, names: Names, player: int) -> str:
    name, cards = names[player].text, say("common.cards", count=view.counts[player])
    if player != view.active:
        line = say("shedding.board.seat", name=name, cards=cards)
    else:
        doing = view.phase if view.phase in ("race", "color") else "play"
        line = say(f"shedding.board.active.{doing}", name=name, cards=cards)
    owes = player in view.owing and view.rules.false_slap != "pot"
    return f"{line} {say(f'shedding.board.owes.{view.rules.false_slap}')}" if owes else line


def _standing(view: View, names: Names, player: int) -> str:
    count = view.counts[player]
    place = 1 + sum(other < count for other in view.counts)
    left = say("shedding.board.left", count=count) if count else say("shedding.board.empty")
    return say("shedding.board.standing", place=place, name=names[player].text, left=left)
