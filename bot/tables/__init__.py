"""Lobbies, seats, deadlines and slap races around a game. No Discord types."""
