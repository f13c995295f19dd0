"""A challenge's message. It is a note, so that its words show in a phone's notification."""

from bot.club.challenges import Challenge, State
from bot.engine import AnyGame
from bot.engine.capabilities import DeckBuilding
from bot.panels.controls import Control, picked
from bot.panels.panel import Button, Note
from bot.panels.text import lines, plain
from bot.screens.table.calls import hand_button
from bot.screens.table.parts import countdown, duration
from bot.tables.table import Table
from bot.wording import say


class OfChallenge(Control):
    challenge_id: str


class Accept(OfChallenge, action="challenge_accept"): ...


class Decline(OfChallenge, action="challenge_decline"): ...


class Withdraw(OfChallenge, action="challenge_withdraw"): ...


class OfferChallengeDecks(OfChallenge, action="challenge_decks"): ...


class ChooseChallengeDeck(OfChallenge, action="challenge_deck"):
    key: str = picked()


def buttons_for(challenge: Challenge, asked: bool) -> tuple[Button, ...]:
    if not asked:
        return (Button(say("challenge.withdraw"), Withdraw(challenge.id)),)
    accept = Button(say("challenge.accept"), Accept(challenge.id), "success")
    return accept, Button(say("challenge.decline"), Decline(challenge.id))


def open_note(challenge: Challenge, game: AnyGame, pings: bool) -> Note:
    assert challenge.challenger and challenge.asked
    asked, best_of = challenge.asked.user_id, challenge.best_of
    text = lines(
        say(
            "challenge.asks_series" if best_of else "challenge.asks",
            who=f"<@{asked}>",
            name=plain(challenge.challenger.name),
            game=game.title,
            games=best_of,
        ),
        None if challenge.pace == "live" else say(f"challenge.pace.{challenge.pace}"),
        say(
            "challenge.expires",
            time=duration(challenge.expires_at - challenge.made_at),
            when=countdown(challenge.expires_at),
        ),
    )
    buttons = [*buttons_for(challenge, asked=True), *buttons_for(challenge, asked=False)]
    if isinstance(game, DeckBuilding):
        buttons.append(Button(say("challenge.choose_deck"), OfferChallengeDecks(challenge.id)))
    return Note(text, tuple(buttons), (asked,) if pings else ())


def closed_note(challenge: Challenge, state: State, thread: int | None = None) -> Note:
    """It names no game, so it may stay wherever the channel's age flag goes."""
    if not (challenge.challenger and challenge.asked):
        return Note(say("challenge.closed.expired"))
    names = {"name": plain(challenge.challenger.name), "asked": plain(challenge.asked.name)}
    where = say("challenge.in_thread", thread=thread) if thread else None
    return Note(lines(say(f"challenge.closed.{state}", **names), where))


def dealt_note(table: Table, called: tuple[int, ...]) -> Note:
    text = say("challenge.dealt", who=" ".join(f"<@{user_id}>" for user_id in called))
    return Note(text, (hand_button(table),), called if table.options.pings else ())
