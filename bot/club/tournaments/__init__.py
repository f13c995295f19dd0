"""Tournaments as frozen values. Nothing here knows Discord, a database, a clock or any one game.

`state` is the snapshot, `entry` changes who is in, `rounds` moves play on, `pairing` seats a round,
`standings` ranks, and `starts` reads a typed time. Times are seconds since 1970.

A transition returns the next snapshot, an equal one if it was already made, or raises `Refusal`.
Store the snapshot, then make the world match it. At `rounds.next_due`, and after a restart:

    if rounds.start_is_due(t, now):  t = rounds.start(t, now)
    if rounds.round_is_due(t, now):  t = rounds.begin_round(t, pairing.pair(t), now)
    for key in rounds.overdue(t, now):  t = rounds.record(t, key, places, now, timed_out=True)

Then open a table for each of `t.live` that has none, and close any table that is not among them.
`bot.delivery.tournaments` does all this.
"""
