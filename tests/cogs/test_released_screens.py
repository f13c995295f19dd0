"""An upgrade in mid-evening: the first release's database, and the buttons then on screen."""

import json
import lzma
import re
import sqlite3
from contextlib import closing
from pathlib import Path

from bot.storage import Database
from tests.cogs.swing.support import play_to_the_end

SAMPLE = Path(__file__).parents[1] / "storage" / "released" / "0001-screens.json.xz"
FAULTS = ("out of date", "went wrong", "has closed", "no table")
# These would take away what the others act on, so they are used last, in this order.
LAST = ("vote", "remove", "start", "leave", "set_games", "set_channels")


async def upgraded(club, path):
    """The sample's people and channels, on a bot that has just opened its database."""
    sample = json.loads(lzma.decompress(SAMPLE.read_bytes()))
    people = {
        name: await club.member(name, moderator=name == "Ann") for name in ("Ann", "Ben", "Cat")
    }
    names = dict.fromkeys(each["channel"] for each in sample["controls"])
    channels = {name: club.guild.create_text_channel(name) for name in names}
    for channel in channels.values():
        await club.restrict(channel)
    dump, controls = sample["database"], json.dumps(sample["controls"])
    ours = {"server": club.guild, **people, **channels}
    new_ids = {str(sample["ids"][name]): str(each.id) for name, each in ours.items()}
    dump, controls = (
        re.sub("|".join(new_ids), lambda old: new_ids[old[0]], text) for text in (dump, controls)
    )
    # The messages themselves are not on this server, and must not be taken for ones that are.
    dump = re.sub(r'"message_id":(\d+)', lambda old: f'"message_id":{int(old[1]) + 10**6}', dump)
    with closing(sqlite3.connect(path)) as old:
        old.executescript(dump)
    return people, channels, json.loads(controls)


async def use(person, control):
    """On a stand-in for the message that held it."""
    private = [seen for seen in person.screen if seen.ephemeral]
    carrier = private[-1] if private else await person.command("help")
    carrier._message.components = [{"type": 1, "components": [control]}]
    if control["type"] == 2:
        return await person.tap(carrier, control)
    picks = {5: person.actor, 8: person.channel}
    return await person.pick(carrier, picks.get(control["type"]) or control["options"][0]["value"])


async def test_every_old_button_works_and_each_game_plays_on_to_a_win(tmp_path, club):
    people, channels, controls = await upgraded(club, tmp_path / "old.db")
    db = await Database.open(tmp_path / "old.db")
    try:
        await club.restart(db=db, games=("swap", "switchedup", "swing"))
        games = ("swap", "switchedup", "swing")
        before = {name: club.live(channels[name]).table.frames for name in games}

        def action(each):
            return each["control"]["custom_id"].split(":")[0]

        async def try_all(chosen):
            for each in chosen:
                person = people[each["person"]].within(channels[each["channel"]])
                answer = await use(person, each["control"])
                assert not any(fault in (answer.text if answer else "") for fault in FAULTS), each

        await try_all(each for each in controls if action(each) not in LAST)
        assert all(club.live(channels[name]).table.frames > before[name] for name in games)
        await try_all(each for each in controls if action(each) == "vote")

        for name in games:
            runner = club.live(channels[name])
            seated = [people[seat.name].within(channels[name]) for seat in runner.table.seats]
            for person in seated:
                await person.command("hand")
            await (play_to_the_end(club, seated) if name == "swing" else club.play_out(*seated))
            assert "wins!" in club.table(channels[name]).text
        for last in LAST[1:]:
            await try_all(
                each for each in controls if action(each) == last and each["channel"] != "swap"
            )
    finally:
        await db.close()
