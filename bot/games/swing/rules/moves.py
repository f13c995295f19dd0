"""The notation of SWING! moves. CARD is a card's id, UID a piece's, and HOST a player's number.

Planning moves give no events, and `undo` takes back the last:

    place CARD          Foreplay: the Top's one Location
    introduce CARD      Foreplay, its answer, and Aftercare
    equip CARD UID      Introduce an Object onto one of your Guests
    replace CARD UID    at the cap: send UID to the Laundry and Introduce CARD
    seduce UID HOST     the Top aims a Guest or an Object
    all HOST            the same for every one still untagged, when there are two or more
    resist UID SEDUCER  a Seduced Bottom's Guest blocks
    use UID [TARGET]    tag a Move or an Object; by `Card.aim`, TARGET is a UID, a HOST or absent

`done` commits the plan. With no plan it is a pass, or keeps the opening hand; `redraw` does not.
"""

from bot.engine import Move

DONE = Move("done")
REDRAW = Move("redraw")

# Their first word is a card in the hand; the other planning moves act on the Room.
FROM_HAND = ("place", "introduce", "equip", "replace")
