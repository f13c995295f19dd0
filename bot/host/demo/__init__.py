"""The real bot on a simulated server (simcord), played in a browser."""
