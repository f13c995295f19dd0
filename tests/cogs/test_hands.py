"""What a player sees and taps."""

import json

import pytest

from bot.games.shedding.rules.swap import SWAP
from tests.tables.room import position

REDS = "red red red red"


@pytest.fixture
async def trio(club):
    people = await club.members("alice", "bob", "cy")
    await club.start(*people)
    return people


async def test_a_swap_is_three_taps_and_tells_each_reader_the_right_story(club, trio):
    alice, bob, cy = trio
    await club.rig(position("swap blue blue blue", "blue green", REDS + " green"))
    await alice.tap(alice.hand, "SWAP")
    assert alice.hand.labels[:3] == ["bob · 2 cards", "cy · 5 cards", "Back"]
    await alice.tap(alice.hand, "Back")
    assert "played" not in club.table().text
    await alice.tap(alice.hand, "SWAP")
    await alice.tap(alice.hand, "cy")
    assert "You now hold cy's hand: 5 cards" in alice.hand.text
    assert "You now hold alice's hand: 3 cards" in cy.hand.text
    assert "alice swapped with cy" in bob.hand.text
    await alice.tap(alice.hand, "Green (you hold 1)")
    assert "Your turn on 🟩 Green" in bob.hand.text


async def test_my_hand_returns_to_the_choice_and_deletes_the_old_hand(club, trio):
    alice = trio[0]
    await club.rig(position("red-switch blue", REDS, REDS))
    await alice.tap(alice.hand, "Red SWITCH")
    reopened = await alice.tap(club.table(), "My hand")
    assert "name a different colour" in reopened.text
    assert [seen.id for seen in alice.screen if seen.ephemeral] == [reopened.id]


async def test_a_super_swap_says_whose_hand_you_get(club, trio):
    alice, bob, _ = trio
    await club.rig(position("red-super red red", "red blue green", REDS))
    await alice.tap(alice.hand, "Red SUPER")
    await alice.tap(alice.hand, "Left: get cy's 4 cards")
    assert "You now hold cy's hand: 4 cards" in alice.hand.text
    assert "You now hold alice's hand: 2 cards" in bob.hand.text


async def test_forced_draws_take_no_tap_and_only_the_drawer_sees_the_card(club, trio):
    alice, bob, cy = trio
    await club.rig(position(REDS, "blue", "green", draw="purple-slap purple"))
    await alice.tap(alice.hand, "Red")
    assert "You had to draw **Purple SLAP**." in bob.hand.text
    assert "You had to draw **Purple**." in cy.hand.text
    assert "Purple SLAP" not in cy.hand.text + alice.hand.text
    assert "bob and cy drew.\n" in club.table().text
    assert alice.hand.moves


async def test_switched_up_offers_play_or_keep_without_telling_the_opponent(club):
    alice, bob = await club.members("alice", "bob")
    await club.start(alice, bob, game="switchedup")
    lay_out = position("5S 6S", "5H 6H", top="7H", draw="7D 10S")
    await club.rig(lambda state: lay_out(state)._replace(color="red"))
    assert alice.hand.labels[:2] == ["Play", "Keep"]
    await alice.tap(alice.hand, "Keep")
    assert "-# alice drew\n" in bob.hand.text


async def test_words_alone_say_whose_turn_it_is_and_what_can_be_played(club, trio):
    alice, bob, _ = trio
    await club.rig(position("red red-slap blue swap", REDS, REDS))
    assert "Your turn" in alice.hand.text
    assert "You can play: Red, Red SLAP or SWAP." in alice.hand.text
    assert "alice's turn" in bob.hand.text
    assert "Tap a lit card" in alice.hand.text
    await alice.tap(alice.hand, "Red")
    assert "Tap a lit card" not in alice.hand.text


@pytest.mark.parametrize("size", [21, 26, 45])
async def test_every_card_of_a_big_hand_can_be_reached(club, trio, size):
    alice = trio[0]
    cards = [*SWAP.deck.kinds, *["blue"] * (size - 17)]
    await club.rig(position(" ".join(cards), REDS, REDS))
    runner = club.live()
    offered = {button["custom_id"].split(":")[-1] for button in alice.hand.moves}
    assert offered == set(map(str, SWAP.legal_moves(runner.table.state, 0)))
    unlit = alice.hand.text.split("Also in your hand: ")[1].splitlines()[0].split(", ")
    assert len(alice.hand.moves) + len(unlit) == 17
    assert len(alice.hand.buttons) == len(offered) + 4


async def test_awkward_names_ping_nobody_and_can_be_told_apart(club):
    nicks = ["@everyone", "@everyone", "`a` ||b|| https://x.y", "😀" * 32, "שלום\u202e"] * 2
    people = [await club.member(f"user{at}", nick=nick) for at, nick in enumerate(nicks)]
    await club.start(*people)
    await club.rig(position("swap red", *[REDS] * 9))
    targets = (await people[0].tap(people[0].hand, "SWAP")).labels[:9]
    assert len({label.split(" · ")[0] for label in targets}) == 9
    for seen in people[0].screen:
        assert not seen.pinged
        assert not any(raw in seen.text for raw in ("@everyone", "||b", "https://", "\u202e"))


async def test_an_open_menu_is_left_alone_until_it_is_your_turn(club, trio):
    alice, bob, cy = trio
    await club.rig(position(REDS, REDS, REDS))
    menu = (await cy.tap(cy.hand, "More")).components
    await alice.tap(alice.hand, "Red")
    assert cy.hand.components == menu
    await bob.tap(bob.hand, "Red")
    assert "Your turn" in cy.hand.text


async def test_a_hint_warns_first_then_marks_the_seat_and_gives_a_reason(club, trio):
    alice = trio[0]
    await club.rig(position("swap red " + "blue " * 9, "green", REDS))
    assert "**gain nothing**" in (await alice.tap(alice.hand, "Hint")).text
    await alice.tap(alice.hand, "Back")
    assert not club.live().table.seats[0].helped
    await alice.tap(alice.hand, "Hint")
    hinted = await alice.tap(alice.hand, "Hint, and gain nothing")
    (advice,) = [line for line in hinted.text.splitlines() if line.startswith("💡 **Play")]
    assert len(advice.split(".** ")[1]) > 10
    assert "took a hint" in club.table().text
    assert "💡 **" not in club.table().text


async def test_leaving_confirms_and_there_is_no_way_back(club, trio):
    _, bob, _ = trio
    lobby_join = {"type": 2, "style": 1, "label": "Join"}
    lobby_join["custom_id"] = f"join:{club.live().table.id}"
    hand, refresh = bob.hand, bob.hand.button("Refresh")
    warning = await bob.command("leave")
    assert "loss" in warning.text
    assert club.live().table.player(bob.id) == 1
    await bob.tap(warning, "Leave")
    assert "bob left" in club.table().text
    assert not hand.buttons
    assert "You left" in (await bob.tap_stale(club.table(), lobby_join)).text
    assert "You left" in (await bob.tap_stale(hand, refresh)).text


async def test_the_host_removes_someone_from_the_lobby_and_they_stay_out(club):
    alice, bob = await club.members("alice", "bob")
    await alice.command("play", computers=1)
    await bob.tap(club.table(), "Join")
    house = await alice.tap(club.table(), "House rules")
    for key in (str(bob.id), "Pip"):
        await alice.pick(house, key, menu="remove")
    assert "(1 of 10)" in club.table().text
    assert "removed" in bob.hand.text
    assert "removed" in (await bob.tap(club.table(), "Join")).text


async def test_a_majority_votes_someone_out_from_their_hands(club, trio):
    for voter in trio[:2]:
        await voter.pick(await voter.tap(voter.hand, "More"), "2")
    assert "cy was voted out" in club.table().text
    assert "removed" in trio[2].hand.text


async def test_someone_who_leaves_the_server_keeps_their_seat_and_name(club, trio):
    club.guild.remove_member(trio[1].actor)
    await club.env.settle()
    await club.rig(position(REDS, REDS, REDS, active=1))
    await club.wait(60)
    assert "bob ran out of time" in club.table().text


async def test_nothing_that_others_are_sent_changes_with_hidden_cards(club, trio, caplog):
    caplog.set_level("DEBUG", logger="bot")
    shown = []
    for hand, draw in (("blue green-slap", "purple swap"), ("purple-super swap", "green blue")):
        lay_out = position(REDS, hand, REDS, draw=draw)
        await club.rig(lay_out)
        others = [club.table().components, trio[2].hand.components]
        shown.append(json.dumps(others))
    assert shown[0] == shown[1]
    sent = "".join(str(request.json) for request in club.env.http_requests)
    assert club.live().table.state.luck.seed not in sent + caplog.text


async def test_a_timeout_stays_on_the_hand_and_a_lone_player_gets_a_last_chance(club):
    alice = await club.member("alice")
    await club.start(alice, computers=1)
    await club.rig(position("red " * 9, "red " * 9))
    await club.wait(61)
    assert "You ran out of time" in alice.hand.text
    await club.wait(100)
    assert "A computer is keeping your seat" in alice.hand.text
    assert (await alice.tap(alice.hand, "Refresh")).moves


async def test_the_last_person_is_told_where_they_stand(club, trio):
    for person in trio[1:]:
        await person.tap(await person.command("leave"), "Leave")
    assert "leave at no cost" in trio[0].hand.text
    assert "left the table" in (await trio[0].command("leave")).text


@pytest.mark.parametrize("club_settings", [{"games": ("swing",)}])
async def test_friends_can_be_partners(club):
    alice, bob = await club.members("alice", "bob")
    await club.restrict()
    await club.bot.db.people.confirm_adult(alice.id)
    await alice.command("swing play", mode="couples", computers=2)
    await bob.tap(club.table(), "I am 18 or older")
    await alice.pick(await alice.tap(club.table(), "House rules"), str(bob.id), menu="partner")
    assert "alice and bob against 🤖 Pip and 🤖 Riffle" in club.table().text
