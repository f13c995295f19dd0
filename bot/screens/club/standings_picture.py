"""A tournament's table or bracket: a picture of the part that fits a phone, and all of it in text.

The picture is drawn at twice a phone's width, and never much taller than wide, since Discord
shrinks a tall one.
"""

from collections.abc import Mapping, Sequence

from bot.club.tournaments.standings import Standing, champion, ranking
from bot.club.tournaments.state import Match, Tournament
from bot.panels.art.canvas import Canvas, picture, png
from bot.panels.art.colors import GOLD, MIST, NIGHT, SLATE, WHITE
from bot.panels.art.icons import STAR
from bot.panels.art.lettering import name_tags
from bot.panels.names import names_of
from bot.panels.panel import Picture
from bot.panels.text import length, plain
from bot.wording import say

WIDTH, MARGIN, TOP, ROW, GAP, LETTERS = 780, 20, 84, 42, 16, 28
MOST_ROWS = 16
BRACKET_COLUMNS = 3
# Leaves half of a panel's text for the heading, the rules and links to live tables.
PAGE_LENGTH = 2000


def standings_picture(t: Tournament) -> Picture:
    labels, rows = labels_of(t), ranking(t)
    heading = _heading(t, labels)
    leaders = ", ".join(labels[row.number] for row in rows[:3])
    alt = say("tournament.alt", heading=heading, names=leaders)
    shown = (labels, t.rounds, t.phase, t.plan.format, t.total_rounds, rows, t.still_in)
    return picture("standings", shown, alt, lambda: png(_draw(t, labels).finish().convert("RGB")))


def standings_pages(t: Tournament, most: int = PAGE_LENGTH) -> list[str]:
    """Everyone, best first, in pages of at most `most` characters, each with the heading."""
    names = [plain(label, 32) for label in labels_of(t)]
    heading, still_in = f"**{_heading(t, names)}**", set(t.still_in)
    pages = [heading]
    for row in ranking(t):
        note = _note(t, row, row.number in still_in)
        line = say("tournament.line", place=row.place, name=names[row.number], note=note)
        if length(f"{pages[-1]}\n{line}") > most:
            pages.append(heading)
        pages[-1] += f"\n{line}"
    return pages


def labels_of(t: Tournament) -> tuple[str, ...]:
    people = [(e.name if e.user_id else say("common.anonymous"), False) for e in t.entrants]
    return tuple(name.label for name in names_of(people))


def _heading(t: Tournament, names: Sequence[str]) -> str:
    if t.called_off:
        return say(f"tournament.called_off.{t.called_off}")
    if t.phase == "finished":
        best = champion(t)
        return (
            say("tournament.no_winner")
            if best is None
            else say("tournament.wins", name=names[best])
        )
    if not t.rounds:
        return say("tournament.entrants", count=len(t.entrants))
    return say(f"tournament.heading.{t.phase}", round=len(t.rounds), total=t.total_rounds)


def _note(t: Tournament, row: Standing, still_in: bool) -> str:
    left = t.entrants[row.number].left
    if not t.knockout:
        note = say("tournament.score", count=row.points, tie_break=float(row.opponents_points))
    elif still_in:
        note = say("tournament.last_in" if t.phase == "finished" else "tournament.still_in")
    else:
        note = say("tournament.out", round=max(1, row.reached))
    # Why someone left is not for the whole channel.
    return say("tournament.left", note=note) if left else note


def _draw(t: Tournament, labels: tuple[str, ...]) -> Canvas:
    if not (t.knockout and t.rounds):
        canvas = _table(t, labels)
    elif t.plan.duels and 2 * len(t.rounds[-1]) <= MOST_ROWS:
        canvas = _bracket(t, labels)
    else:
        canvas = _tables(t, labels)
    heading = _heading(t, name_tags(labels, 38, 520))
    canvas.text(heading, (MARGIN, 44), 38, GOLD, "lm", WIDTH - 2 * MARGIN)
    return canvas


def _sheet(bottom: int, unshown: int = 0) -> Canvas:
    canvas = Canvas(WIDTH, bottom + MARGIN + (ROW if unshown else 0), NIGHT, zoom=2)
    if unshown:
        words = say("tournament.more", count=unshown)
        canvas.text(
            words, (WIDTH / 2, bottom + ROW / 2 + 6), LETTERS, MIST, within=WIDTH - 2 * MARGIN
        )
    return canvas


def _table(t: Tournament, labels: tuple[str, ...]) -> Canvas:
    rows, tags = ranking(t)[:MOST_ROWS], name_tags(labels, LETTERS, 380)
    canvas = _sheet(TOP + ROW * (len(rows) + 1), len(labels) - len(rows))
    if t.rounds:
        canvas.text(say("tournament.points"), (580, TOP + ROW / 2), 26, MIST, "rm", 160)
        canvas.text(say("tournament.tie_break"), (744, TOP + ROW / 2), 26, MIST, "rm", 150)
    for row in rows:
        top = TOP + ROW * row.place
        middle, ink = top + ROW / 2, MIST if t.entrants[row.number].left else WHITE
        if row.place % 2:
            canvas.plate((MARGIN, top, WIDTH - MARGIN, top + ROW), 8, SLATE)
        canvas.text(str(row.place), (70, middle), LETTERS, MIST, "rm")
        canvas.text(tags[row.number], (90, middle), LETTERS, ink, "lm")
        if t.rounds:
            canvas.text(str(row.points), (580, middle), LETTERS, GOLD, "rm")
            canvas.text(f"{float(row.opponents_points):.2f}", (744, middle), LETTERS, MIST, "rm")
    return canvas


def _box(
    canvas: Canvas, match: Match, tags: Mapping[int, str], at: tuple[float, float], width: int
) -> None:
    """One table, with a star for its winner."""
    (left, top), rows = at, max(2, len(match.seats))
    canvas.plate((left, top, left + width, top + ROW * rows), 10, SLATE)
    for seat, n in enumerate(match.seats):
        middle, won = top + ROW * (seat + 0.5), n in match.winners and not match.voided
        ink = GOLD if won else MIST if match.decided else WHITE
        canvas.text(tags[n], (left + 10, middle), LETTERS, ink, "lm")
        if won:
            canvas.icon(STAR, (left + width - 18, middle), 22, GOLD)
    if match.decided and len(match.seats) == 1:
        canvas.text(
            say("tournament.bye"), (left + 10, top + ROW * 1.5), LETTERS, MIST, "lm", width - 20
        )


def _tags(labels: tuple[str, ...], width: int) -> dict[int, str]:
    return dict(enumerate(name_tags(labels, LETTERS, width - 42)))


def _round_name(t: Tournament, number: int) -> str:
    last = number == t.total_rounds
    return say("tournament.final") if last else say("tournament.round", round=number)


def _bracket(t: Tournament, labels: tuple[str, ...]) -> Canvas:
    """Three rounds of the tree, from the current one or up to the final."""
    first = max(0, min(len(t.rounds) - 1, t.total_rounds - BRACKET_COLUMNS))
    columns = list(t.rounds[first:])
    while len(columns) < BRACKET_COLUMNS and len(fed := columns[-1]) > 1:
        pairs = zip(fed[::2], fed[1::2], strict=True)
        columns.append(tuple(Match(seats=a.winners + b.winners, deadline=0) for a, b in pairs))
    step = (WIDTH - 2 * MARGIN + 2 * GAP) // len(columns)
    width, height = step - 2 * GAP, len(columns[0]) * (2 * ROW + GAP)
    canvas, tags = _sheet(TOP + ROW + height), _tags(labels, width)
    for column, matches in enumerate(columns):
        left, share = MARGIN + column * step, height / len(matches)
        canvas.text(
            _round_name(t, first + column + 1), (left, TOP + ROW / 2), 26, MIST, "lm", width
        )
        for at, match in enumerate(matches):
            middle = TOP + ROW + share * (at + 0.5)
            for source in (middle - share / 4, middle + share / 4) if column else ():
                bend = left - GAP
                path = [(bend - GAP, source), (bend, source), (bend, middle), (left, middle)]
                canvas.line(path, 3, MIST)
            _box(canvas, match, tags, (left, middle - ROW), width)
    return canvas


def _tables(t: Tournament, labels: tuple[str, ...]) -> Canvas:
    """Rounds too wide for a tree, three tables abreast: the newest first, as many as fit."""
    width = (WIDTH - 2 * MARGIN - 2 * GAP) // 3
    boxes: list[tuple[Match, tuple[int, int]]] = []
    titles: list[tuple[str, int]] = []
    top, unshown = TOP, 0
    for number in range(len(t.rounds), 0, -1):
        matches = [match for match in t.rounds[number - 1] if match.seats]
        matches.sort(key=lambda match: (bool(match.decided), len(match.seats) < 2))
        step = ROW * max(2, *(len(match.seats) for match in matches)) + GAP
        fitting = matches[: 3 * max(0, (TOP + ROW * (MOST_ROWS + 2) - top - ROW) // step)]
        if boxes and len(fitting) < len(matches):
            break
        titles.append((_round_name(t, number), top))
        for at, match in enumerate(fitting):
            boxes.append((match, (MARGIN + at % 3 * (width + GAP), top + ROW + at // 3 * step)))
        top = boxes[-1][1][1] + step
        unshown += sum(len(match.seats) for match in matches[len(fitting) :])
    canvas, tags = _sheet(top - GAP, unshown), _tags(labels, width)
    for title, above in titles:
        canvas.text(title, (MARGIN, above + ROW / 2), 26, MIST, "lm")
    for match, corner in boxes:
        _box(canvas, match, tags, corner, width)
    return canvas
