"""What is kept about the caller: in summary, as a file, and on the point of deletion."""

import json

from bot.panels.panel import Button, Download, Panel, panel, row
from bot.panels.text import lines, plain
from bot.screens.club.controls import AskToDeleteData, DeleteData, ExportData, ShowPrivacy
from bot.screens.club.parts import ACCENT
from bot.storage.database import read_holdings
from bot.storage.people import Holdings, Summary
from bot.storage.retention import BACKUP_DAYS, PRIVATE_DAYS, REMOVED_DAYS, REPLAY_DAYS
from bot.wording import listed, say

EXPORT_FORMAT = 1
_NAMES_SHOWN = 5
_NAME_LENGTH = 32


def privacy_panel(held: Summary, contact: str | None) -> Panel:
    """Of hidden games, with their decks and age check, it says only that there is more."""
    names = held.names
    counts = {
        "games": held.rows["seats"],
        "ratings": held.ratings,
        "off_board": held.off_board,
        "titles": held.rows["titles"],
        "tournaments": held.rows["entrants"],
        "bans": held.rows["bans"],
        "log": held.rows["moderation_log"],
        "pings": held.rows["subscriptions"],
        "preferences": held.rows["preferences"],
        "next_game": held.rows["next_game"],
        "challenges": held.rows["challenge_seats"],
        "lesson": held.rows["lesson_offers"],
        "puzzles": held.rows["puzzle_records"],
        "decks": held.rows["decks"],
        "drafts": held.rows["drafts"],
        "shown_decks": held.rows["shown_decks"],
        "adult": held.rows["people"],
        "tables": held.open_tables,
    }
    shown = listed(plain(name, _NAME_LENGTH) for name in names[:_NAMES_SHOWN])
    kept = lines(
        say("privacy.kept.id"),
        say("privacy.kept.names", names=shown, count=len(names)) if names else None,
        *(say(f"privacy.count.{what}", count=count) for what, count in counts.items() if count),
        say("privacy.kept.more") if held.all_rows > sum(held.rows.values()) else None,
    )
    anything = held.open_tables or held.all_rows
    export = Button(say("privacy.export"), ExportData())
    delete = Button(say("privacy.delete"), AskToDeleteData(), "danger")
    return panel(
        say("privacy.title"),
        kept if anything else say("privacy.nothing"),
        say(
            "privacy.policy",
            replay_days=REPLAY_DAYS,
            removed_days=REMOVED_DAYS,
            private_days=PRIVATE_DAYS,
        ),
        contact,
        row(export, delete) if anything else None,
        accent=ACCENT,
    )


def export_panel(user_id: int, held: Holdings) -> Panel:
    # Ids are text, because many JSON readers round numbers this long.
    tables = {
        table: [
            {key: str(v) if key == "guild_id" else v for key, v in row.items() if key != "user_id"}
            for row in rows
        ]
        for table, rows in held.rows.items()
    }
    export = {"format": EXPORT_FORMAT, "user_id": str(user_id), "open_tables": held.open_tables}
    content = json.dumps(export | tables, ensure_ascii=False, indent=1).encode()
    return panel(say("privacy.exported"), Download("slapdeck-data.json", content))


def long_export_panel(location: str, user_id: int) -> Panel:
    """For a worker process, so that the bot's own never handles the rows."""
    return export_panel(user_id, read_holdings(location, user_id))


def confirm_panel() -> Panel:
    return panel(
        say("privacy.confirm"),
        # Not in the last row, where a double tap on "Delete my data" would land.
        row(Button(say("privacy.really"), DeleteData(), "danger")),
        row(Button(say("common.cancel"), ShowPrivacy())),
        accent=ACCENT,
    )


def deleted_panel(still_seated: int) -> Panel:
    but = say("privacy.still_seated", count=still_seated) if still_seated else None
    backups = say("privacy.backups", count=BACKUP_DAYS)
    return panel(say("privacy.deleted"), but, backups, accent=ACCENT)
