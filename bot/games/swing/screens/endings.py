"""Warnings that a commit would end the game, and who would win."""

from bot.games.swing.rules import Preview, View
from bot.games.swing.rules.meters import after_gifts, verdict
from bot.panels.game_screens import Holder, Names
from bot.panels.panel import Button
from bot.wording import listed, say

# Discord's limit.
_LABEL_LENGTH = 80


def ending(view: View, names: Names) -> str | None:
    """If the turn were to end with what is planned and tagged."""
    if not (view.asked and (winners := _winners(view, view.preview))):
        return None
    result = _result(view, winners, [name.text for name in names])
    return say("swing_hand.ending.line", result=result)


def with_ending(commit: Button, holder: Holder[View], preview: Preview | None) -> Button:
    view = holder.view
    if not (winners := _winners(view, preview)):
        return commit
    result, won = _result(view, winners, [n.label for n in holder.names]), view.player in winners
    label = say("swing_hand.ending.label", label=commit.label, result=result)
    if len(label) > _LABEL_LENGTH:
        result = say("swing_hand.ending.you" if won else "swing_hand.ending.lose")
        label = say("swing_hand.ending.label", label=commit.label, result=result)
    return commit._replace(label=label, style="success" if won else "danger")


def _winners(view: View, preview: Preview | None) -> tuple[int, ...]:
    seats = after_gifts(view.seats, preview.gifts if preview else (), view.turn)
    outcome = verdict(view.rules.mode, seats, view.turn)
    return outcome.winners if outcome else ()


def _result(view: View, winners: tuple[int, ...], names: list[str]) -> str:
    others = [names[player] for player in winners if player != view.player]
    if len(winners) == len(names):
        return say("swing_hand.ending.everyone")
    if view.player not in winners:
        return say("swing_hand.ending.others", names=listed(others), count=len(others))
    if others:
        return say("swing_hand.ending.shared", names=listed(others))
    return say("swing_hand.ending.you")
