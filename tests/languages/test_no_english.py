"""Everything, played in a made-up language with longer words."""

import re
from random import Random

import pytest

from bot.delivery.command_languages import CommandTranslator
from bot.games.swing.rules.card_names import fold
from tests.cogs.tournaments.conftest import Night
from tests.languages.conftest import UNTRANSLATED, label, speaker
from tests.support.pseudo import CYRILLIC
from tests.wire.fake.checks import command_problems

pytestmark = pytest.mark.slow

NOT_ANSWERS = ("learn.skip", "hand.refresh", "common.back", "swing_hand.undo", "swing_hand.browse")


async def tap(person, message, key):
    return await person.tap(message, label(CYRILLIC, key))


async def play(club, people):
    """At random; but SWING! all out and unresisted, to keep it short. Silence loses a race."""
    random, channel = Random(0), people[0].channel
    for _ in range(2000):
        if club.live(channel) is None:
            return
        if not (person := next((p for p in people if p.hand and p.hand.moves), None)):
            await club.wait(2)
            continue
        moves = person.hand.moves
        attacks = [move for move in moves if move["custom_id"].endswith(";done")]
        plays = [m for m in moves if m["custom_id"].split(":")[3][:4] not in ("done", "resi")]
        await person.tap(person.hand, random.choice(attacks or plays or moves))
    raise AssertionError("the game never ended")


async def explore(person, message, depth=2):
    """Tap each button that only shows something, and the buttons of what it shows."""
    for button in message.buttons if depth else ():
        if not button.get("disabled") and "delete" not in button["custom_id"]:
            answer = await person.tap_stale(message, button)
            if answer and answer.id != message.id:
                await explore(person, answer, depth - 1)


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("play", {"game": "swap", "computers": 1}),
        ("play", {"game": "switchedup"}),
        ("swing play", {}),
    ],
)
async def test_a_whole_game(club, no_english, command, options):
    await club.restrict()
    ann, ben = [await speaker(club, name, CYRILLIC) for name in ("Ann", "Ben")]
    await ann.command(command, **options)
    await tap(ben, club.table(), "lobby.join")
    house = await tap(ann, club.table(), "lobby.house_rules")
    if options.get("game") == "swap":
        await ann.pick(house, "5", menu=":hand_size")
    await tap(ann, club.table(), "lobby.start")
    for person in (ann, ben):
        await tap(person, person.hand, "hand.log")
        await person.command("hand")
    await play(club, [ann, ben])
    assert club.table().button(label(CYRILLIC, "table.rematch"))
    group = command.removesuffix("play")
    for name in ("leaderboard", "stats", "rules"):
        await explore(ann, await ann.command(group + name), depth=1)
    replays = await ann.command(group + "replay")
    replay = await ann.pick(replays, replays.menus[0]["options"][0]["value"])
    await tap(ann, replay, "replay.go.last")


async def test_a_tournament(club, no_english):
    night = Night(club, await speaker(club, "Mo", CYRILLIC, moderator=True))
    night.people = [await speaker(club, name, CYRILLIC) for name in ("Ann", "Ben", "Cat")]
    await night.organiser.command("tournament create", game="switchedup", format="knockout")
    await club.wait(1)
    post = club.table()
    for person in night.people:
        await tap(person, post, "lobby.join")
    await tap(night.organiser, post, "tournament.how")
    await tap(night.organiser, post, "tournament.start")
    for _ in range(2):
        await club.wait(31)
        await club.restart()
        [thread] = night.playing
        assert thread.name.startswith(label(CYRILLIC, "tournament.round", round="").strip())
        for person in night.seated(thread):
            await tap(person, club.table(thread), "table.my_hand")
        await club.rig(lambda s: s._replace(hands=((), s.hands[1]), phase="over", active=0), thread)
    await club.wait(31)
    assert (await night.stored()).phase == "finished"


@pytest.mark.parametrize("command", ["learn", "swing learn"])
async def test_a_lesson(club, no_english, command):
    await club.restrict()
    ann = await speaker(club, "Ann", CYRILLIC)
    seen, pointer = await ann.command(command), label(CYRILLIC, "learn.tap", label="(.+)")
    not_answers = [label(CYRILLIC, key) for key in NOT_ANSWERS]
    for _ in range(60):
        if label(CYRILLIC, "learn.won") in seen.text:
            return
        pointed = re.search(pointer.replace("*", r"\*"), seen.text)
        wanted = pointed[1] if pointed else label(CYRILLIC, "learn.next")
        lit = [b for b in seen.buttons if not b.get("disabled") and b["label"] not in not_answers]
        named = (b for b in lit if fold(b["label"]) == fold(wanted))
        seen = await ann.tap(seen, next(named, lit[0]))
    raise AssertionError(f"the lesson never ended:\n{seen.text}")


async def test_the_other_screens(club, no_english):
    await club.restrict()
    mo = await speaker(club, "Mo", CYRILLIC, moderator=True)
    for name in ("help", "preferences", "settings", "tables", "moderate log", "swing cards"):
        await explore(mo, await mo.command(name), depth=1)
    for name in ("privacy", "puzzle", "swing puzzle"):
        await mo.command(name)
    shelf = await mo.command("swing deck")
    deck = await mo.pick(shelf, shelf.menus[0]["options"][0]["value"])
    await tap(mo, await tap(mo, deck, "swing_deck.button.change"), "swing_builder.button.add")
    await mo.command("challenge", player=(ann := await speaker(club, "Ann", "en-GB")).actor)
    await club.restart()
    await club.wait(3600)
    assert ann.screen[-1].text == label(CYRILLIC, "challenge.closed.expired")


async def test_commands_are_described_in_every_language_under_their_english_names(club):
    tree, translator = club.bot.tree, CommandTranslator()
    commands = [await each.get_translated_payload(tree, translator) for each in tree.get_commands()]
    assert list(command_problems(commands)) == []
    parts = [command for command in commands if command["type"] == 1]
    for part in parts:
        parts += part.get("options", ())
        assert not part.get("name_localizations")
        assert CYRILLIC in part["description_localizations"], part["description"]
        for choice in part.get("choices", ()):
            if UNTRANSLATED.sub("", str(choice["name"])).strip("0123456789"):
                assert CYRILLIC in choice["name_localizations"], choice
    play = next(
        command for command in club.env.backend.commands[None].values() if command["name"] == "play"
    )
    pace = next(option for option in play["options"] if option["name"] == "pace")
    assert pace["choices"][2]["name_localizations"][CYRILLIC].endswith(" (day)")
    play = {**commands[0], "description_localizations": {"de": "x" * 101, "xx": "x"}}
    assert len(list(command_problems([play]))) == 2
