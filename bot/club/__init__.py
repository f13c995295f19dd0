"""Ratings and records: what a result does to each player's figures. Pure, like the engine."""
