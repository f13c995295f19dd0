"""Everything that happens between two decisions, and the events that tell of it.

Each event's kind, whose it is, and its facts. Those in brackets reach only that player.

    first_top  the first Top  rounds: for each round of revealing, [player, Guest] pairs;
                              revealed: each player's revealed cards; by_luck
    deal       each Host      count, (cards), (starter: its key, or None for their own deck)
    keep       a Host
    redraw     a Host         (cards)
    turn       the new Top    number
    phase      the Top        phase: given whether or not anybody is asked anything in it
    draw       a Host         count, why: opening, turn or card; card: which, or None; (cards)
    reshuffle  a Host         count
    place      the Top        card
    introduce  a Host         card, uid
    equip      a Host         card, uid and guest: the Guest's uid and card
    seduce     the Top        card, uid, host
    resist     a Bottom       card, uid, target and target_card: the Seducer's uid and card
    use        a Host         card, uid, host, target, target_card: the last three may be None
    clash      the Top        card, uid, host, resister: a card or None; points
    laundry    its Host       card, uid, equipped, why: space, used, debuff or spent
    pleasure   the giver      host, points: those that fitted; meter, card
    orgasm     whose it is    by: who is credited
    over       None           winners, reason: orgasm, perfect_performance or round_limit;
                              given: the Pleasure that each player gave
"""
