"""A player's private panel: the game's own hand, and what every table adds around it."""

from collections.abc import Iterable
from itertools import chain
from typing import Any

from bot.panels.game_screens import GameScreens, Hand, Holder, Moves, TablePage
from bot.panels.height import SCREEN, height
from bot.panels.panel import Button, Menu, Option, Panel, Row, panel, row, rows
from bot.panels.text import TEXT_LENGTH, length, lines
from bot.screens.table.controls import (
    AskHint,
    Learn,
    Leave,
    MoreTime,
    PlayAgain,
    Refresh,
    ShowFinalLog,
    ShowRules,
    VoteOut,
)
from bot.screens.table.log import NEWEST, log_button, log_panel
from bot.screens.table.parts import review_button, table_names, time_left
from bot.screens.table.recap import rating_line, ratings_moved, verdict
from bot.screens.table.since import Story, stories
from bot.tables import actions
from bot.tables.results import walkover
from bot.tables.table import Table
from bot.tables.view import TableView
from bot.wording import say


def hand_panel(
    view: TableView,
    screens: GameScreens[Any],
    user_id: int,
    focus: str,
    notice: str,
    warning: str,
    confirm: bool = False,
    offers_lesson: bool = False,
) -> Panel:
    table, game = view.table, view.game
    phrase = "hand.title_private" if table.place.private else "hand.title"
    title = say(phrase, game=game.title, channel=table.place.channel_id)
    player = table.player(user_id)
    if table.ending:
        rematch = Button(say("table.rematch"), PlayAgain(table.id), "primary", "🔁")
        again = table.ending == "finished" and player is not None
        rated = player in view.ratings and ratings_moved(view)
        rating = say("hand.rating", rating=rating_line(view, player or 0)) if rated else None
        text = lines(title, f"### {verdict(view)}", rating, notice)
        log, review = log_button(ShowFinalLog(table.id, NEWEST)), review_button(game.key, table.id)
        return panel(text, row(rematch, log, review) if again else None)
    if player is None:
        return panel(lines(title, say("hand.removed" if user_id in table.barred else "hand.left")))
    refresh = Button(say("hand.refresh"), Refresh(table.id))
    if not table.started:
        offer = say("learn.offer", game=game.title) if offers_lesson else None
        learn = Button(say("learn.button"), Learn(table.game), emoji="🎓") if offer else None
        return panel(lines(title, say("hand.seated"), offer, notice, warning), row(refresh, learn))
    seat = table.seats[player]
    moves = game.legal_moves(table.state, player) if seat.attended else ()
    holder = Holder(
        view=game.view(table.state, player),
        moves=moves,
        names=table_names(table),
        table_id=table.id,
        decision=seat.decision,
        focus=focus,
        first_hand=not seat.moved,
        quiet=seat.quiet,
        confirm=confirm,
    )
    back = Button(say("common.back"), holder.look(""))
    if focus == TablePage.MORE:
        return _more(table, player, holder, title, back)
    if focus == TablePage.HINT_WARNING:
        agree = Button(say("hand.hint_anyway"), AskHint(table.id, "sure"), "danger", "💡")
        return panel(lines(title, say("hand.hint_warning")), row(agree, back))
    page, _, about = focus.partition(" ")
    if page == TablePage.LOG:
        return _log(view, screens, player, holder, title, about)
    if page == TablePage.CONFIRM and any(about.split(";")[0] == str(move) for move in moves):
        meant = Moves.parse(about)
        what = screens.describe(meant[0], holder.view, holder.names)
        yes = Button(say("hand.confirmed"), holder.play(*meant), "success")
        return panel(lines(title, say("hand.confirm", move=what), time_left(view)), row(yes, back))
    standing = _standing(table, player)
    foot = lines(time_left(view) if moves else None, warning, notice)
    # With no emoji, these four share one line of a phone.
    last_row = Row(
        (
            log_button(holder.look(f"{TablePage.LOG} {NEWEST} {focus}".strip())),
            Button(say("hand.hint"), AskHint(table.id), disabled=not (moves and table.spec.hints)),
            refresh,
            Button(say("hand.more"), holder.look(TablePage.MORE)),
        )
    )
    holder = holder._replace(height=SCREEN - height([standing or "", foot, last_row]))
    hand, story = _fitted(screens, holder, stories(view, screens, player))
    head = lines(title, standing, hand.text)
    told = story.within(TEXT_LENGTH - length(head + foot) - _text_in(hand))
    return panel(
        lines(head, told), foot, *hand.controls, *rows(hand.extras), last_row, accent=hand.accent
    )


def _fitted(
    screens: GameScreens[Any], holder: Holder[Any], told: Iterable[Story]
) -> tuple[Hand, Story]:
    """A cramped hand gives up the story that its player has read, then others' moves if it must."""
    for story in chain(told, [Story()] if holder.focus else []):
        hand = screens.hand(holder._replace(height=holder.height - height([str(story)])))
        if not hand.cramped:
            return hand, story
    spare = holder.height - height([hand.text, *hand.controls, *rows(hand.extras)])
    while story.others and height([str(story)]) > spare:
        story = story.shorter()
    return hand, story


def _log(
    view: TableView,
    screens: GameScreens[Any],
    player: int,
    holder: Holder[Any],
    title: str,
    about: str,
) -> Panel:
    page, _, left_at = about.partition(" ")
    return log_panel(
        title,
        screens,
        view.history,
        holder.names,
        player,
        int(page) if page.isdecimal() else 0,
        lambda to: holder.look(f"{TablePage.LOG} {to} {left_at}".strip()),
        Button(say("common.back"), holder.look(left_at), "primary"),
    )


def _standing(table: Table, player: int) -> str | None:
    """What happened to this seat while its player may not have been looking."""
    seat = table.seats[player]
    if seat.status == "away":
        return say("hand.away")
    if seat.timeouts:
        return say("hand.timed_out")
    if seat.answer_lapsed:
        return say("story.answer_lapsed")
    if table.unrated != "solo" and table.people == [player]:
        return say("hand.alone_for_nothing" if walkover(table) else "hand.alone")
    return None


def _text_in(hand: Hand) -> int:
    return 10 + sum(length(block) for block in hand.controls if isinstance(block, str))


def _more(table: Table, player: int, holder: Holder[Any], title: str, back: Button) -> Panel:
    left = actions.EXTENSIONS - table.seats[player].extensions
    others = tuple(
        Option(holder.names[other].label, str(other)) for other in table.people if other != player
    )
    vote = say("hand.vote", count=actions.votes_needed(table))
    return panel(
        lines(title, say("hand.more_about", count=left)),
        Menu(VoteOut(table.id), vote, others) if len(others) > 1 else None,
        row(
            Button(
                say("hand.more_time"),
                MoreTime(table.id),
                emoji="⏳",
                disabled=not (holder.moves and left),
            ),
            Button(say("table.rules"), ShowRules(table.game, 0), emoji="📖"),
            Button(say("lobby.leave"), Leave(table.id), "danger"),
            back,
        ),
    )
