import json

from bot.tables.snapshot import dump_events


def facts_of(event):
    """An event's facts as they would be stored, with any secret that its reader has seen."""
    return json.loads(dump_events([event]))[0][2]
