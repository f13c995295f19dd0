"""The table in its channel: races, pings, chat, deletions, permissions and restarts."""

import pytest

from tests.tables.room import position

REDS = "red red red red"
SLAP = position("red-slap " + REDS, REDS, REDS)


@pytest.fixture
async def trio(club):
    people = await club.members("alice", "bob", "cy")
    await club.start(*people)
    await club.rig(position(REDS, REDS, REDS))
    return people


def notes(club):
    return [seen for seen in club.messages() if seen.content and not seen.flags.components_v2]


def table_route(club):
    """Where the table's next edit goes: through the token that it holds."""
    handle = club.bot.presenter.display(club.live())._table._handle
    return f"*/{handle.token.secret}/messages/@original"


def sent(club, method, path):
    return [r for r in club.env.http_requests if r.method == method and r.path.startswith(path)]


async def test_a_reaction_race_counts_only_the_hand_in_any_skin_tone(club, trio):
    alice, bob, cy = trio
    outsider = await club.member("dee")
    await club.rig(SLAP)
    await alice.tap(alice.hand, "Red SLAP")
    assert "SLAP!" in bob.hand.text
    await bob.slap(emoji="👋")
    await outsider.slap()
    await club.wait(0.75)
    await cy.slap(emoji="✋🏾")
    assert "✋ cy 0.75 s\n> bob lost the slap and got a card from alice." in club.table().text
    assert "and got alice's **" in bob.hand.text
    assert "alice's **" not in cy.hand.text
    assert "It was" not in club.table().text
    assert club.race() is None


async def test_false_slaps_on_the_table_are_penalised(club):
    alice, bob, cy = await club.members("alice", "bob", "cy")
    await club.start(alice, bob, cy, rules={"false_slap": "skip"})
    await club.rig(position(REDS, REDS, REDS))
    assert [reaction.emoji for reaction in club.table()._message.reactions] == ["✋"]
    assert "House rules: False slap: miss a turn\n-# Careful" in club.table().text
    await bob.slap(club.table())
    await alice.tap(alice.hand, "Red")
    assert "bob missed a turn" in club.table().text
    assert cy.hand.moves


async def test_a_slow_player_is_pinged_once_and_the_ping_is_tidied_away(club, trio):
    alice = trio[0]
    await club.wait(14)
    assert not notes(club)
    await club.wait(30)
    (ping,) = notes(club)
    assert ping.pinged == [alice.id]
    deadline = club.live().view.clock.deadline
    await alice.tap(ping, "More time")
    assert club.live().view.clock.deadline == deadline + 60
    await club.wait(30)
    assert not notes(club)


async def test_an_expired_hand_blocks_nothing_and_its_player_is_pinged_at_once(club):
    alice, bob = await club.members("alice", "bob")
    await alice.command("play")
    await bob.tap(club.table(), "Join")
    old = bob.hand
    await club.wait(14 * 60)
    await alice.tap(await alice.tap(club.table(), "Start"), "Refresh")
    for _ in range(3):
        await club.rig(position("swap blue green", "red purple"))
        await club.wait(40)
    await alice.tap(alice.hand, "SWAP")
    await alice.tap(alice.hand, "Blue")
    assert notes(club)[-1].pinged == [bob.id]
    assert "Red" in old.labels
    assert (await bob.tap(old, "Refresh")).labels[:2] == ["Blue", "Green"]


async def test_a_buried_table_comes_back_once(club, trio):
    alice, bob, _ = trio
    first = club.table().id
    for _ in range(30):
        await bob.actor.send(club.channel, "chat")
    assert club.table().id == first
    await alice.tap(alice.hand, "Red")
    second = club.messages()[-1].id
    await bob.tap(bob.hand, "Red")
    assert [table.id for table in club.tables()] == [second]
    assert "cy's turn" in club.table().text


@pytest.mark.parametrize("club_settings", [{"turn_seconds": 7200}])
async def test_a_table_is_reposted_before_it_is_an_hour_old(club, trio):
    first = club.table().id
    await club.wait(51 * 60)
    await trio[0].tap(trio[0].hand, "Red")
    assert [table.id > first for table in club.tables()] == [True]


@pytest.mark.parametrize("noticed", [True, False])
async def test_a_deleted_table_gets_one_replacement(club, trio, noticed):
    if noticed:
        await (await club.member("mod", moderator=True)).actor.delete(club.table())
    else:
        del club.env.backend.messages[club.channel.id][club.table().id]
    await trio[0].tap(trio[0].hand, "Red")
    assert ["bob's turn" in table.text for table in club.tables()] == [True]


@pytest.mark.parametrize("club_settings", [{"games": ("swap", "switchedup", "swing")}])
@pytest.mark.parametrize("game", ["swap", "switchedup", "swing"])
@pytest.mark.parametrize("how", ["channel", "thread", "archive", "server"])
async def test_a_table_closes_when_its_place_goes(club, game, how):
    await club.restrict()
    place = club.channel if how in ("channel", "server") else await club.thread()
    alice, bob = [person.within(place) for person in await club.members("alice", "bob")]
    for person in (alice, bob):
        await club.bot.db.people.confirm_adult(person.id)
    options = {"command": "swing play"} if game == "swing" else {"game": game}
    await club.start(alice, bob, **options)
    runner, backend = club.live(place), club.env.backend
    if how == "archive":
        backend.edit_channel(place.id, {}, thread_metadata={"archived": True})
    elif how == "server":
        backend.emit("GUILD_DELETE", {"id": str(club.guild.id)})
    else:
        backend.delete_channel(place.id)
    await club.env.settle()
    requests = len(club.env.http_requests)
    await club.wait(600)
    assert (runner.table.ending, len(club.env.http_requests)) == ("unreachable", requests)
    assert await club.bot.db.tables.result(club.guild.id, runner.table.id) is None


async def test_archiving_ones_own_thread_is_no_way_out_of_a_game(club):
    people = await club.members("alice", "bob")
    place = await club.thread(owner=people[0])
    alice, bob = [person.within(place) for person in people]
    await club.start(alice, bob)
    runner = club.live(place)
    club.env.backend.edit_channel(place.id, {}, thread_metadata={"archived": True})
    await club.env.settle()
    await club.wait(61)
    assert runner.table.ending is None
    assert any(seat.timeouts for seat in runner.table.seats)


@pytest.mark.parametrize(
    ("permission", "name"), [("send_messages", "Send Messages"), ("view_channel", "View Channel")]
)
async def test_a_table_is_not_opened_where_the_bot_cannot_post(club, permission, name):
    alice = await club.member("alice")
    await club.deny(permission)
    assert name in (await alice.command("play")).text
    assert club.live() is None


async def test_a_thread_needs_its_permission(club):
    alice = await club.member("alice")
    await club.deny("create_public_threads")
    assert "Create Public Threads" in (await alice.command("play", thread=True)).text


@pytest.mark.parametrize(
    ("permission", "name"),
    [("add_reactions", "Add Reactions"), ("read_message_history", "Read Message History")],
)
async def test_without_reactions_a_button_stands_in(club, trio, permission, name):
    alice, bob, _ = trio
    await club.deny(permission)
    await club.rig(SLAP)
    assert name in (await alice.tap(alice.hand, "Red SLAP")).text
    await bob.tap(club.race(), "Slap")
    await club.wait(0.5)
    assert "cy lost the slap and got a card" in club.table().text


async def test_without_pictures_the_text_is_complete(club, trio):
    assert club.table().attachments
    await club.deny("attach_files")
    assert "Attach Files" in (await trio[0].tap(trio[0].hand, "Red")).text
    table = club.table()
    assert not table.attachments
    for words in ("The colour is **🔺 Red**", "bob's turn", "alice · 3 cards", "alice played"):
        assert words in table.text


async def test_a_picture_is_uploaded_only_when_it_changes(club, trio):
    picture = club.table().attachments[0].id
    await trio[0].tap(await trio[0].tap(trio[0].hand, "More"), "More time")
    assert "more time" in club.table().text
    assert club.table().attachments[0].id == picture


async def test_losing_access_mid_game_is_explained_without_endless_retries(club, trio):
    alice, bob, cy = trio
    await club.restart()
    await club.deny("view_channel")
    assert "View Channel" in (await alice.tap(alice.hand, "Red")).text
    before = len(sent(club, "PATCH", "/channels"))
    await bob.tap(bob.hand, "Refresh")
    await bob.tap(bob.hand, "Red")
    await club.wait(30)
    assert len(sent(club, "PATCH", "/channels")) == before
    await club.deny()
    await cy.tap(cy.hand, "Refresh")
    assert "cy's turn" in club.table().text


@pytest.mark.parametrize(
    ("status", "code"),
    [
        *((404, 10008), (404, 10015), (401, 50027), (400, 40094), (403, 50001), (403, 50013)),
        *((400, 50083), (400, 50035), (429, 0), (500, 0), (503, 0), (400, 30046)),
    ],
)
async def test_a_failed_edit_of_the_table_is_mended(club, trio, status, code):
    club.env.inject_error("PATCH", table_route(club), status=status, code=code)
    await trio[0].tap(trio[0].hand, "Red")
    assert ["bob's turn" in table.text for table in club.tables()] == [True]


@pytest.mark.parametrize("code", [10003, 10004, 160005])
async def test_an_edit_that_finds_the_place_gone_closes_the_table(club, trio, code):
    club.env.inject_error("PATCH", table_route(club), status=404, code=code)
    await trio[0].tap(trio[0].hand, "Red")
    assert club.live() is None


async def test_nobody_times_out_in_an_outage_and_the_table_catches_up(club, trio):
    path = table_route(club)
    club.env.inject_error("PATCH", path, status=503, times=3 * 13)
    await trio[0].tap(trio[0].hand, "Red")
    await club.wait(305)
    assert "bob's turn" in club.table().text
    assert "ran out of time" not in club.table().text


async def test_an_outage_that_never_ends_is_retried_a_bounded_number_of_times(club, trio):
    club.env.inject_error("*", "/[cw]*", status=503, times=None)
    await trio[0].tap(trio[0].hand, "Red")
    await club.wait(1800)
    tries = len(club.env.http_requests)
    await club.wait(1800)
    assert (club.live(), len(club.env.http_requests)) == (None, tries)


async def test_a_picture_that_discord_will_not_keep_is_uploaded_again(club, trio):
    more = await trio[0].tap(trio[0].hand, "More")
    club.env.inject_error("PATCH", table_route(club), status=400, code=50035)
    await trio[0].tap(more, "More time")
    assert "more time" in club.table().text
    assert club.table().attachments


async def test_a_late_answer_never_plays_the_move_again(club, trio):
    alice = trio[0]
    club.env.inject_error("POST", "/interactions/*", status=404, code=10062)
    await alice.actor.click(alice.hand, custom_id=alice.hand.button("Red")["custom_id"])
    assert "Red ×3" in alice.hand.labels


async def test_a_blocked_reaction_becomes_a_button(club, trio):
    club.env.inject_error("PUT", "*/reactions/*", status=403, code=90001)
    await club.rig(SLAP)
    await trio[0].tap(trio[0].hand, "Red SLAP")
    assert club.race().labels == ["Slap"]


async def test_a_restart_keeps_the_cards_reruns_the_race_and_old_buttons_work(club, trio):
    alice, bob, _ = trio
    await club.rig(SLAP)
    await alice.tap(alice.hand, "Red SLAP")
    state, table, race = club.live().table.state, club.table().id, club.race().id
    await club.restart()
    assert (club.live().table.state, club.table().id) == (state, table)
    assert [note.id > race for note in notes(club)] == [True]
    await bob.slap()
    await bob.tap(bob.hand, "Refresh")
    await bob.tap(bob.hand, "Red")
    assert "cy's turn" in club.table().text


async def test_a_win_that_was_never_shown_is_shown_after_a_restart(club, trio):
    await club.rig(position("red", REDS, REDS))
    club.env.inject_error("PATCH", table_route(club), status=503, times=3)
    await trio[0].tap(trio[0].hand, "Red")
    await club.wait(0.1)
    await club.restart()
    await trio[1].tap(club.table(), "My hand")
    assert "alice wins!" in club.table().text
    assert club.table().labels == ["Rematch", "Review"]


async def test_those_who_opt_in_get_one_ping_when_a_lobby_opens(club):
    alice, bob, _ = await club.members("alice", "bob", "cy")
    await alice.command("play")
    assert "I'll ping you" in (await bob.tap(club.table(), "Ping me")).text
    for _ in range(2):
        await alice.command("end")
        await alice.command("play")
    (ping,) = notes(club)
    assert ping.pinged == [bob.id]
    await bob.tap(ping, "Stop")
    await club.wait(601)
    await alice.command("end")
    await alice.command("play")
    assert len(notes(club)) == 1


async def test_a_lobby_in_a_private_thread_pings_nobody(club):
    alice, bob = await club.members("alice", "bob")
    await club.bot.db.servers.subscribe(club.guild.id, bob.id, True)
    thread = await club.thread(private=True)
    for user_id in (alice.id, club.bot.user.id):
        club.env.backend.add_thread_member(thread.id, user_id)
    await club.env.settle()
    await alice.within(thread).command("play")
    assert [seen.pinged for seen in (*club.messages(thread), *club.messages()) if seen.pinged] == []
    assert club.live(thread)


async def test_a_table_from_before_its_game_was_switched_off_gives_way_to_a_newer_one(club):
    alice = await club.member("alice")
    await alice.command("play", game="switchedup")
    await club.restart(games=("swap",))
    await club.wait(1)
    await alice.command("play")
    await club.restart()
    assert club.live().table.game == "swap"
    assert len(await club.bot.db.tables.live()) == 1
