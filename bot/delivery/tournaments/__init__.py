"""Makes Discord and the tables match each tournament's snapshot.

`runner` decides when, `tables` opens and closes tables, `post` keeps the messages, and `event` the
scheduled event. Each step can be repeated, so a kill between any two loses nothing.
"""
