"""Crazy Eights in words and buttons. It sees views and filtered events, never the state."""

from bot.panels.game_screens import Board, Digest, Hand, Page
from bot.panels.panel import Button, rows
from bot.wording import say
from tests.crazy_eights.rules import Drew, Passed, Played

# An eight makes four buttons, and a hand has room for about this many.
MOST_BUTTONS = 25


class Screens:
    story_span = 10

    def board(self, view, names):
        seats = [
            say("eights.seat", name=name.text, count=count)
            for name, count in zip(names, view.counts, strict=True)
        ]
        return Board("\n".join([say("eights.top", card=view.top, suit=view.suit), *seats]))

    def hand(self, holder):
        buttons = [
            Button(self.describe(move, holder.view, holder.names), holder.reveal(move))
            for move in holder.moves[:MOST_BUTTONS]
        ]
        return Hand(say("eights.hand", cards=" ".join(holder.view.hand)), rows(buttons))

    def story(self, events, names, reader):
        told = []
        for event in events:
            match event:
                case Played(player, card, suit):
                    told.append(say("eights.played", name=names[player].text, card=card, suit=suit))
                case Drew(player, card=None):
                    told.append(say("eights.drew", name=names[player].text))
                case Drew(card=card):
                    told.append(say("eights.you_drew", card=card))
                case Passed(player):
                    told.append(say("eights.passed", name=names[player].text))
        return told

    def digest(self, events, names, reader):
        each = [
            self.story([event for event in events if event.player == player], names, reader)
            for player in range(len(names))
        ]
        return Digest(each.pop(reader), [told[-1] for told in each if told])

    def open_hands(self, views, names):
        pairs = zip(names, views, strict=True)
        return "\n".join(f"{name.text}: {' '.join(view.hand)}" for name, view in pairs)

    def highlights(self, events, names):
        return []

    def describe(self, move, view, names):
        return say(f"eights.move.{move.verb}", args=move.args)

    def rules(self):
        return [Page(say("eights.rules.title"), say("eights.rules.text"))]

    def seating_note(self, rules, names):
        return None
