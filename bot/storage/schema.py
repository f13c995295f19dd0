"""Today's tables. A change here needs a migration; a test compares the two."""

from sqlalchemy import (
    JSON,
    BigInteger,
    Boolean,
    Column,
    Double,
    Index,
    Integer,
    LargeBinary,
    MetaData,
    Table,
    Text,
)

metadata = MetaData()

# A live table's snapshot is the `state` of the row with this number; its frames count from 0.
# Sharing a table lets one statement commit a move.
SNAPSHOT = -1

live = Table(
    "live",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("number", Integer, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("player", Integer),
    Column("move", Text, nullable=False),
    Column("events", Text, nullable=False),
    Column("state", Text, nullable=False),
)

endings = Table(
    "endings",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("due_at", Double, nullable=False),
    Column("facts", JSON, nullable=False),
)

challenges = Table(
    "challenges",
    metadata,
    Column("challenge_id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("parent_id", BigInteger),
    Column("message_id", BigInteger),
    Column("game", Text, nullable=False),
    Column("pace", Text, nullable=False),
    Column("best_of", Integer),
    Column("made_at", Double, nullable=False),
    Column("expires_at", Double, nullable=False),
    Column("state", Text, nullable=False),
    Column("language", Text, nullable=False, server_default="en"),
)

# A row for each of the two people, so that an export or a deletion finds either.
challenge_seats = Table(
    "challenge_seats",
    metadata,
    Column("challenge_id", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("game", Text, nullable=False),
    Column("name", Text, nullable=False),
    Column("asked", Boolean, nullable=False),
    Column("deck", Text),
    Index("challenge_seats_by_person", "user_id"),
)

next_game = Table(
    "next_game",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("asked_at", Double, nullable=False),
)

set_aside = Table(
    "set_aside",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
)

# Finds a table of `live` without reading it. All but `holder` are fields of `Listing`.
open_tables = Table(
    "open_tables",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("place_key", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("parent_id", BigInteger),
    Column("game", Text, nullable=False),
    Column("opened_at", Double, nullable=False),
    Column("follows", Text),
    Column("slow", Boolean, nullable=False),
    Column("wake_at", Double),
    # The one copy in memory that may write the table.
    Column("holder", Text),
    Index("open_tables_by_server", "guild_id"),
    Index("open_tables_by_place", "place_key"),
    Index("open_tables_by_time", "wake_at"),
)

open_seats = Table(
    "open_seats",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("game", Text, nullable=False),
    Column("hosts_lobby", Boolean, nullable=False),
    Index("open_seats_by_person", "user_id"),
)

results = Table(
    "results",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("game", Text, nullable=False),
    Column("finished_at", Double, nullable=False),
    Column("rules", JSON, nullable=False),
    Column("solo", Boolean, nullable=False),
    Column("unrated", Text),
    Column("played_out", Boolean, nullable=False),
    Column("dealer", Integer, nullable=False),
    Column("series_game", Integer, nullable=False),
    Column("best_of", Integer),
    Column("follows", Text),
    Column("pace", Text, nullable=False, server_default="live"),
    Index("results_by_server", "guild_id"),
    Index("results_by_game", "guild_id", "game", "finished_at"),
    Index("results_by_follows", "follows"),
    sqlite_with_rowid=False,
)

seats = Table(
    "seats",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("player", Integer, primary_key=True),
    # These three repeat the result's, so that one index finds a person's games in order.
    Column("guild_id", BigInteger, nullable=False),
    Column("game", Text, nullable=False),
    Column("finished_at", Double, nullable=False),
    Column("user_id", BigInteger),
    Column("name", Text, nullable=False),
    Column("level", Text),
    Column("finish", Text, nullable=False),
    Column("team", Integer, nullable=False),
    Column("slaps_ms", JSON, nullable=False),
    Column("score", Integer, nullable=False),
    Column("deck", Text),
    Column("status", Text, nullable=False),
    Column("rating_before", Integer),
    Column("rating_after", Integer),
    Column("provisional", Boolean),
    # What the game did to the skill behind the rating, so that a void can take it back.
    Column("mu_change", Double),
    Column("sigma_change", Double),
    # How far a winner was once behind, in a game that measures it.
    Column("comeback", Integer),
    # A moderator voided the game. The seat still says how it went, but counts for nothing.
    Column("voided", Boolean),
    Index("seats_by_person", "user_id", "guild_id", "game", "finished_at"),
    sqlite_with_rowid=False,
)

replays = Table(
    "replays",
    metadata,
    Column("table_id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("game", Text, nullable=False),
    Column("finished_at", Double, nullable=False),
    Column("frames", LargeBinary, nullable=False),
    Index("replays_by_server", "guild_id", "finished_at"),
    Index("replays_by_game", "guild_id", "game", "finished_at"),
    Index("replays_by_age", "finished_at"),
)

# The columns after the key are the fields of `bot.club.totals.Totals`.
totals = Table(
    "totals",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("period", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("games", Integer, nullable=False),
    Column("wins", Integer, nullable=False),
    Column("finished", Integer, nullable=False),
    Column("streak", Integer, nullable=False),
    Column("best_streak", Integer, nullable=False),
    Column("fastest_slap_ms", Integer),
    Column("median_slap_ms", Integer),
    Column("rated_games", Integer, nullable=False),
    Column("rated_finished", Integer, nullable=False),
    Column("mu", Double, nullable=False),
    Column("sigma", Double, nullable=False),
    Column("rating", Integer, nullable=False),
    Column("provisional", Boolean, nullable=False),
    Column("gain", Integer, nullable=False),
    Column("slap_tally", JSON, nullable=False),
    Index("totals_by_person", "user_id"),
    sqlite_with_rowid=False,
)

# The stages are in `bot.storage.champions`.
seasons = Table(
    "seasons",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("period", Text, primary_key=True),
    Column("stage", Text, nullable=False),
    # When a process last set out to announce it.
    Column("tried_at", Double),
    Index("seasons_by_stage", "stage", "period"),
    sqlite_with_rowid=False,
)

titles = Table(
    "titles",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("kind", Text, primary_key=True),
    Column("event", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("won_at", Double, nullable=False),
    Index("titles_by_person", "user_id"),
    sqlite_with_rowid=False,
)

bans = Table(
    "bans",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, primary_key=True),
    Column("until", Double),
    sqlite_with_rowid=False,
)

# An entry has a row for each person in it, so that each can export or delete their own part.
moderation_log = Table(
    "moderation_log",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("entry", Integer, primary_key=True),
    Column("role", Text, primary_key=True),
    Column("at", Double, nullable=False),
    Column("action", Text, nullable=False),
    Column("game", Text, nullable=False),
    Column("table_id", Text),
    Column("until", Double),
    Column("playing", Boolean, nullable=False),
    Column("user_id", BigInteger),
    Column("name", Text, nullable=False),
    Index("moderation_log_by_person", "user_id"),
    sqlite_with_rowid=False,
)

tournaments = Table(
    "tournaments",
    metadata,
    Column("tournament_id", Text, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("channel_id", BigInteger, nullable=False),
    Column("game", Text, nullable=False),
    Column("created_at", Double, nullable=False),
    Column("ended", Boolean, nullable=False),
    # Counts its changes.
    Column("revision", Integer, nullable=False),
    # When its runner must next look at it. None if only a person can move it on.
    Column("due_at", Double),
    Column("snapshot", Text, nullable=False),
    Index("tournaments_by_channel", "guild_id", "channel_id"),
    Index("tournaments_by_time", "due_at"),
)

# What each tournament's snapshot holds about a person, where an export or a deletion finds it.
entrants = Table(
    "entrants",
    metadata,
    Column("tournament_id", Text, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("guild_id", BigInteger, nullable=False),
    Column("game", Text, nullable=False),
    Column("organiser", Boolean, nullable=False),
    # None for an organiser who does not play.
    Column("entry", JSON),
    Index("entrants_by_person", "user_id"),
)

# Every server that anything is kept about has a row, so that its data can be found and deleted.
servers = Table(
    "servers",
    metadata,
    Column("guild_id", BigInteger, primary_key=True, autoincrement=False),
    Column("settings", JSON, nullable=False),
    Column("removed_at", Double),
)

members = Table(
    "members",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text, nullable=False),
    Column("off_board", Boolean, nullable=False),
    Index("members_by_person", "user_id"),
    Index("members_off_board", "guild_id", "off_board"),
    sqlite_with_rowid=False,
)

subscriptions = Table(
    "subscriptions",
    metadata,
    Column("guild_id", BigInteger, primary_key=True),
    Column("user_id", BigInteger, primary_key=True),
    sqlite_with_rowid=False,
)

people = Table(
    "people",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("adult", Boolean, nullable=False),
)

preferences = Table(
    "preferences",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
    Column("chosen", JSON, nullable=False),
)

decks = Table(
    "decks",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("name", Text, primary_key=True),
    Column("cards", JSON, nullable=False),
)

# The columns after `user_id` are the fields of `bot.storage.drafts.Draft`.
drafts = Table(
    "drafts",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("draft_id", Text, primary_key=True),
    Column("name", Text, nullable=False),
    Column("cards", JSON, nullable=False),
    Column("original", JSON, nullable=False),
    Column("replaces", Text),
    Column("unfilled", JSON),
    Column("changed", Boolean, nullable=False),
)

shown_decks = Table(
    "shown_decks",
    metadata,
    Column("shown_id", Text, primary_key=True),
    Column("user_id", BigInteger, nullable=False),
    Column("name", Text, nullable=False),
    Column("cards", JSON, nullable=False),
    Column("shown_at", Double, nullable=False),
    Index("shown_decks_by_person", "user_id"),
)

lesson_offers = Table(
    "lesson_offers",
    metadata,
    Column("user_id", BigInteger, primary_key=True, autoincrement=False),
)

# The columns after the key are the fields of `bot.club.puzzles.record.Record`.
puzzle_records = Table(
    "puzzle_records",
    metadata,
    Column("user_id", BigInteger, primary_key=True),
    Column("game", Text, primary_key=True),
    Column("day", Text, nullable=False),
    Column("path", Text, nullable=False),
    Column("result", Text, nullable=False),
    Column("streak", Integer, nullable=False),
    Column("best_streak", Integer, nullable=False),
    Column("shared_in", Text, nullable=False),
)

meta = Table(
    "meta",
    metadata,
    Column("key", Text, primary_key=True),
    Column("value", Text, nullable=False),
)

leases = Table(
    "leases",
    metadata,
    Column("key", Text, primary_key=True),
    Column("expires_at", Double, nullable=False),
)
