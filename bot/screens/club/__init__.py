"""Panels for what outlasts a game: leaderboards, stats, replays, settings and privacy."""
