"""Each of the age gate's three locks, on each route."""

import re

import pytest

from bot.club.lessons import load_lesson
from bot.games.swing.rules import catalogue, decklist, pool, starters
from bot.games.swing.screens import builder_controls
from bot.games.swing.screens.decks import key_of
from bot.screens.club.lesson import LessonTap
from tests.cogs.swing.support import arrange, seat
from tests.support.club import walk

OPEN_GAMES = ("swap", "switchedup")
COMMANDS = ("play", "deck", "cards", "rules", "leaderboard", "stats", "replay", "tournament")
COMMANDS += ("learn", "puzzle")
STARTER = next(iter(starters().values()))
ADULT_WORDS = re.compile(
    "|".join(
        [r"(?i:swing)|Seduc|Orgasm|Pleasure|Foreplay|Guest|Monogamous"]
        + [re.escape(named.name) for named in (*catalogue().values(), *starters().values())]
    )
)


def shown(seen):
    """All that a person can read in a message."""
    keys = ("content", "label", "placeholder", "description", "options", "items", "file")
    parts = [str(part.get(key, "")) for part in walk(seen.components) for key in keys]
    return " ".join([seen.content, *parts, *(file.filename for file in seen.attachments)])


def assert_clean(*messages):
    for seen in messages:
        assert not ADULT_WORDS.search(shown(seen)), shown(seen)


async def shut(club, person, lock):
    if lock == "host":
        await club.restart(games=OPEN_GAMES)
    elif lock == "channel":
        await club.restrict(on=False)
    else:
        await club.bot.db.people.delete(person.id)


async def finish(club, host):
    await arrange(club, "seduction", [["lumberjack"], []], channel=host.channel, meters=(0, 23))
    await host.tap(host.hand, "Seduce")


def suggestions(person):
    return person.actor.autocomplete(person.channel, "swing cards", "card", "")


async def test_the_group_is_age_restricted_and_for_servers_only(club):
    group = club.bot.tree.get_command("swing")
    described = group.to_dict(club.bot.tree)
    assert (described["nsfw"], described["contexts"]) == (True, [0])
    assert {command.name for command in group.commands} == {*COMMANDS, "challenge"}
    others = [c.to_dict(club.bot.tree) for c in club.bot.tree.get_commands() if c is not group]
    assert not ADULT_WORDS.search(repr(others))


@pytest.mark.parametrize("club_settings", [{}])
async def test_swing_is_off_until_the_host_lists_it(club, ada):
    assert "swing" not in {command.name for command in await club.bot.tree.fetch_commands()}
    assert_clean(await ada.command("help"))


@pytest.mark.parametrize("in_thread", [False, True])
@pytest.mark.parametrize("lock", ["channel", "player"])
async def test_commands_and_autocomplete(club, ada, lock, in_thread):
    person = ada.within(await club.thread()) if in_thread else ada
    assert len(await suggestions(person)) == 25
    await shut(club, ada, lock)
    for command in COMMANDS:
        answer = await person.command(f"swing {command}")
        assert answer.ephemeral
        assert ("age-restricted" if lock == "channel" else "Confirm your age") in answer.text
        assert_clean(answer)
    assert await suggestions(person) == []
    assert len(club.bot.tables) == 0


@pytest.mark.parametrize(
    ("command", "words"),
    [("play", "Monogamous"), ("deck", "Your decks"), ("cards", "cards"), ("rules", "How to play")],
)
async def test_confirming_once_carries_on_with_the_command(club, command, words):
    await club.restrict()
    bo = await club.member("Bo")
    assert words in (await bo.tap(await bo.command(f"swing {command}"), "I am 18 or older")).text
    await club.restart()
    assert "How to play" in (await bo.command("swing rules")).text


async def test_nobody_is_seated_before_confirming(club, ada):
    bo = await club.member("Bo")
    await ada.command("swing play")
    asked = await bo.tap(club.table(), "Join")
    assert len(club.live().table.seats) == 1
    await bo.tap(asked, "I am 18 or older")
    assert len(club.live().table.seats) == 2


async def builder_panels(club, ada):
    draft = await club.bot.db.drafts.begin(ada.id, "Half", {})
    panels = []
    await club.bot.db.drafts.change(ada.id, draft.draft_id, lambda same: same)
    for label in ("Fill the rest", "Discard", "Undo fill", "Add cards"):
        shelf = await ada.command("swing deck")
        panels.append(await ada.tap(await ada.pick(shelf, draft.draft_id, menu="draft"), label))
    await ada.pick(panels[-1], next(iter(pool())), menu="draft_card")
    mine = await ada.pick(await ada.command("swing deck"), key_of("Mine"))
    return [*panels, await ada.tap(mine, "Show channel"), await ada.command("swing deck")]


async def every_panel(club, ada):
    """One of each message that SWING! sends, with a game still on."""
    bo, *_ = (await seat(club, ada, 1))[1:]
    await finish(club, ada)
    panels = [club.table()]
    await club.bot.db.decks.save(ada.id, "Mine", STARTER.cards)
    panels += [await ada.command(f"swing {command}") for command in COMMANDS[1:7]]
    panels.append(await ada.command("swing cards", card="Swoon"))
    replays = await ada.command("swing replay")
    panels.append(await ada.pick(replays, replays.menus[0]["options"][0]["value"]))
    for label in (None, "Delete", "Edit"):
        deck = await ada.pick(await ada.command("swing deck"), key_of("Mine"))
        if label:
            await ada.tap(deck, label)
        if label == "Edit":
            await ada.actor.submit_modal(ada.last, {"name": "Mine", "cards": "4 Swon"})
        panels.append(deck)
    panels += await builder_panels(club, ada)
    panels.append(await ada.tap(await ada.command("swing learn"), "Next"))
    panels.append(await ada.command("swing puzzle"))
    won = LessonTap("swing", str(len(load_lesson("swing").steps)), "")
    lesson = await ada.command("swing learn")
    panels.append(await ada.tap_stale(lesson, {**lesson.button("Next"), "custom_id": str(won)}))
    await ada.command("swing play")
    await bo.tap(club.table(), "Join")
    panels += [club.table(), *[await ada.tap(club.table(), b) for b in ("Deck", "House rules")]]
    controls = [(panel, panel.buttons, panel.menus) for panel in panels]
    await ada.tap(club.table(), "Start")
    await arrange(club, "foreplay", [[], []], [["lumberjack"], []])
    controls += [(panel, panel.buttons, panel.menus) for panel in (club.table(), ada.hand)]
    controls.append((ada.hand, [bo.hand.button("Ask only")], []))
    return controls


async def use(person, panel, control):
    """As a phone that still shows the old message would."""
    stored = person.club.env.backend.messages[person.channel.id][panel.id] = panel._message
    stored.components = [{"type": 1, "components": [{**control, "disabled": False}]}]
    if control["type"] == 2:
        return await person.tap(panel, control)
    value = control["options"][0]["value"] if "options" in control else person.actor
    return await person.pick(panel, value)


@pytest.mark.parametrize("lock", ["host", "channel", "player"])
async def test_every_button_and_menu(club, ada, lock):
    controls = await every_panel(club, ada)
    hand = ada.hand
    await shut(club, ada, lock)
    held, tried = await club.bot.db.people.holdings(ada.id), set()
    decks = await club.bot.db.decks.names(ada.id)
    for panel, buttons, menus in controls:
        for control in (*buttons, *menus):
            action = control["custom_id"].split(":")[0]
            # Confirming is how the third lock opens.
            if (action, panel.id) in tried or (action, lock) == ("adult", "player"):
                continue
            tried.add((action, panel.id))
            answer = await use(ada, panel, control)
            assert answer is not None, action
            assert answer.ephemeral, action
            assert_clean(answer)
    actions = {action for action, _ in tried}
    assert actions >= {"move", "rematch", "deck_erase", "deck_fix", "deck_choose", "cards_open"}
    assert actions >= {"rules", "replay", "replay_file", "start", "hint", "look", "quiet"}
    assert actions >= {"lesson", "lesson_skip", "lesson_play"}
    building = {getattr(kind, "action", "") for kind in vars(builder_controls).values()}
    # A form's own control has the next test.
    assert actions >= building - {"", "draft_name"}
    now = await club.bot.db.people.holdings(ada.id)
    assert all(now.rows[table] == held.rows[table] for table in ("drafts", "shown_decks"))
    assert hand.id in {panel_id for _, panel_id in tried}
    assert await club.bot.db.decks.names(ada.id) == decks


@pytest.mark.parametrize("lock", ["channel", "player"])
async def test_a_drafts_name_form_left_open(club, ada, lock):
    await ada.tap(await ada.tap(await ada.command("swing deck"), "New deck"), "Rename")
    await shut(club, ada, lock)
    answer = ada._answer(await ada.actor.submit_modal(ada.last, {"name": "Mine"}))
    assert ("age-restricted" if lock == "channel" else "Confirm your age") in answer.text
    assert "Mine" not in [draft.name for draft in await club.bot.db.drafts.of(ada.id)]


@pytest.mark.parametrize("lock", ["channel", "player"])
async def test_a_form_left_open(club, ada, lock):
    await ada.tap(await ada.command("swing deck"), "Import")
    await shut(club, ada, lock)
    values = {"name": "Mine", "cards": decklist.write(STARTER.cards)}
    assert_clean(ada._answer(await ada.actor.submit_modal(ada.last, values)))
    assert not await club.bot.db.decks.names(ada.id)


@pytest.mark.parametrize("in_thread", [False, True])
async def test_a_table_is_taken_down_when_the_flag_goes(club, ada, in_thread):
    host = ada.within(await club.thread()) if in_thread else ada
    people = await seat(club, host, 1)
    assert ADULT_WORDS.search(shown(club.table(host.channel)))
    await club.restrict(on=False)
    assert club.live(host.channel) is None
    await club.wait(200)
    assert_clean(*(seen for person in people for seen in person.screen))
    assert not club.table(host.channel).attachments


async def test_a_lobby_is_taken_down_too(club, ada):
    await ada.command("swing play")
    await club.restrict(on=False)
    assert club.live() is None
    assert_clean(*ada.screen)


async def test_a_timer_rechecks_the_flag_though_no_event_told_of_it(club, ada):
    await seat(club, ada, 1)
    club.bot.get_channel(club.channel.id).nsfw = False
    await club.wait(61)
    assert club.live() is None
    assert_clean(*ada.screen)


async def test_a_timer_shows_nothing_new_to_someone_who_withdrew_their_word(club, ada):
    await seat(club, ada, 2, mode="triad")
    hand = ada.hand
    await ada.tap(await ada.tap(await ada.command("privacy"), "Delete"), "Delete")
    before = hand.text
    await club.wait(61)
    assert not await club.bot.db.people.is_adult(ada.id)
    assert hand.text == before
    assert not hand.moves
    assert "Inspiration" not in hand.text


async def test_a_game_resumes_while_the_locks_are_open(club, ada):
    await seat(club, ada, 1)
    await club.restart()
    assert "Meters, of 24" in (await ada.tap(club.table(), "My hand")).text


async def test_a_game_is_not_resumed_where_the_flag_went_meanwhile(club, ada):
    await seat(club, ada, 1)
    club._restricted.clear()
    await club.restart()
    await club.wait(1)
    assert club.live() is None
    assert_clean(*club.messages())


async def test_a_game_is_not_resumed_once_the_host_has_switched_it_off(club, ada):
    await seat(club, ada, 1)
    before = [seen.components for seen in club.messages()]
    await club.restart(games=OPEN_GAMES)
    await club.wait(200)
    assert club.live() is None
    assert [seen.components for seen in club.messages()] == before
    assert_clean(await ada.command("hand"))


async def test_nothing_of_it_appears_in_other_channels(club, ada):
    await seat(club, ada, 1)
    await finish(club, ada)
    await ada.command("swing play", computers=1)
    general = club.guild.create_text_channel("general")
    await club.env.settle()
    elsewhere = ada.within(general)
    for command in (
        "help",
        "rules",
        "learn",
        "puzzle",
        "leaderboard",
        "stats",
        "replay",
        "privacy",
        "hand",
        "play",
    ):
        assert_clean(await elsewhere.command(command))
    assert "/swing" in (await ada.command("help")).text
    assert_clean(await (await club.member("Cy")).command("help"))


async def test_a_moderators_settings_hold_only_its_name(club, ada):
    moderator = await club.member("Mo", moderator=True)
    await club.restrict(on=False)
    text = shown(await moderator.command("settings"))
    assert {word.lower() for word in ADULT_WORDS.findall(text)} <= {"swing"}
