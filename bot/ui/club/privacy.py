"""What is kept about the caller: in summary, as a file, and on the point of deletion."""

import json
from collections.abc import Collection

from bot.stats.periods import ALL_TIME
from bot.storage.people import Holdings
from bot.storage.retention import REMOVED_DAYS, REPLAY_DAYS
from bot.ui.club.parts import ACCENT
from bot.ui.panel import Button, Download, Panel, control, panel, row
from bot.ui.text import lines, plain
from bot.wording import listed, say

EXPORT_FORMAT = 1
_NAMES_SHOWN = 5
_NAME_LENGTH = 32


def privacy_panel(held: Holdings, hidden: Collection[str]) -> Panel:
    """Of the `hidden` games, with their decks and age check, it says only that there is more."""
    rows = {
        table: [row for row in found if row.get("game") not in hidden]
        for table, found in held.rows.items()
    }
    if hidden:
        rows |= {"decks": [], "people": []}
    names = sorted({member["name"] for member in rows["members"]})
    counts = {
        "games": len(rows["seats"]),
        "ratings": sum(t["period"] == ALL_TIME and t["rated_games"] > 0 for t in rows["totals"]),
        "off_board": sum(member["off_board"] for member in rows["members"]),
        "pings": len(rows["subscriptions"]),
        "decks": len(rows["decks"]),
        "adult": sum(person["adult"] for person in rows["people"]),
        "tables": held.open_tables,
    }
    shown = listed(plain(name, _NAME_LENGTH) for name in names[:_NAMES_SHOWN])
    kept = lines(
        say("privacy.kept.id"),
        say("privacy.kept.names", names=shown, count=len(names)) if names else None,
        *(say(f"privacy.count.{what}", count=count) for what, count in counts.items() if count),
        say("privacy.kept.more") if rows != held.rows else None,
    )
    anything = held.open_tables or any(held.rows.values())
    export = Button(say("privacy.export"), control("privacy_export"))
    delete = Button(say("privacy.delete"), control("privacy_ask"), "danger")
    return panel(
        say("privacy.title"),
        kept if anything else say("privacy.nothing"),
        say("privacy.policy", replay_days=REPLAY_DAYS, removed_days=REMOVED_DAYS),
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


def confirm_panel() -> Panel:
    return panel(
        say("privacy.confirm"),
        # Not in the last row, where a double tap on "Delete my data" would land.
        row(Button(say("privacy.really"), control("privacy_delete"), "danger")),
        row(Button(say("common.cancel"), control("privacy"))),
        accent=ACCENT,
    )


def deleted_panel(still_seated: int) -> Panel:
    but = say("privacy.still_seated", count=still_seated) if still_seated else None
    return panel(say("privacy.deleted"), but, accent=ACCENT)
