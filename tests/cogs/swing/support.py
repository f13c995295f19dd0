"""Seating adults at a SWING! table, and playing as a newcomer would."""

from tests.games.swing.screens.support import position

NAMES = ("Bo", "Cy", "Di")


async def adult(club, name):
    member = await club.member(name)
    await club.bot.db.people.confirm_adult(member.id)
    return member


async def seat(club, host, others, **options):
    """Start a game with this many other people, who all keep their hands."""
    people = [host, *[(await adult(club, name)).within(host.channel) for name in NAMES[:others]]]
    await club.start(*people, command="swing play", **options)
    for person in people:
        await person.tap(person.hand, "Keep")
    return people


async def arrange(club, phase, rooms, hands=None, channel=None, **more):
    """Put the game in this position, with the host as the Top."""

    def edit(state):
        made = position(phase, rooms, mode=state.rules.mode, **more)
        held = tuple(map(tuple, hands)) if hands else made.hands
        return made._replace(hands=held, question=state.question + 1)

    await club.rig(edit, channel)


def obvious(hand):
    """The button that the panel leads a newcomer to: Seduce with all, else the first offered."""
    buttons = [
        button
        for button in hand.buttons
        if button["custom_id"].startswith("move:") or button["label"].endswith("…")
    ]
    all_in = [button for button in buttons if button["label"].startswith("Seduce ")]
    cards = [button for button in buttons if "emoji" in button]
    return next(iter(cards if "Still untagged" in hand.text else all_in or buttons), None)


async def play_to_the_end(club, people):
    for _ in range(2000):
        if club.live(people[0].channel) is None:
            return
        person = next(person for person in people if obvious(person.hand))
        await person.tap(person.hand, obvious(person.hand))
    raise AssertionError("the game never ended")
