"""Triggers and pay-offs: in the rules, the previews, the story, the computers and their hints."""

from random import Random

import pytest
from pydantic import ValidationError

from bot.engine import seen_by
from bot.games.swing.computers import COMPUTERS
from bot.games.swing.rules import SWING, Rules, catalogue, newest_set, rules_text
from bot.games.swing.screens import SCREENS
from bot.games.swing.screens.preview import forecast
from bot.wording import say
from tests.games.swing.positions import Game, host
from tests.games.swing.screens.support import NAMES
from tests.games.swing.test_cards import BOTH, BUFF, DRAW, card
from tests.games.swing.test_computers import THINKERS, plan
from tests.support.card_sets import later_set

GROW = '{ do = "grow", prowess = 1 }'
PLEASE = '{ do = "pleasure", points = 2, who = "opponents" }'


def when(on, of, effect):
    return f'when = {{ on = "{on}", {f"of = {of!r}, " if of else ""}effects = [{effect}] }}'


def tables(numbers, **cards):
    return "\n".join(
        f'[{key}]\nname = "{key.title()}"\nflavour = "x"\n{numbers}\n{does}'
        for key, does in cards.items()
    )


@pytest.fixture(scope="module", autouse=True)
def cards(tmp_path_factory):
    per = '{ of = "guest", among = "laundry", every = 2, most = 2 }'
    with later_set(
        tmp_path_factory.mktemp("triggers"),
        guests=tables(
            "cost = 1\nprowess = 1\nendurance = 2",
            fan=when("arrival", "tease", GROW),
            rover=when("arrival", "location", GROW),
            crier=when("arrival", "buff_move", PLEASE),
            gossip=when("laundry", "guest", PLEASE),
            mourner=when("laundry", "guest", GROW),
            diarist=f'arrives = [{{ do = "grow", prowess = 2, per = {per} }}]',
            finder='arrives = [{ do = "recover", of = "surprise" }]',
        ),
        objects=tables("cost = 1", lamp=when("seduce", "tease", '{ do = "buff", endurance = 2 }')),
        locations=tables(
            "inspiration = 1",
            spa=when("turn", None, '{ do = "grow", endurance = 1, who = "newest" }'),
        ),
    ):
        yield


def foreplay(*room, **more):
    return Game(host(*room, inspiration=3, **more), host(), phase="foreplay")


def story(game):
    return SCREENS.story(seen_by(game.events, 0), NAMES[:2], 0)


def test_growth_shows_in_the_plan_is_undone_with_it_and_then_lasts():
    game = foreplay("fan", hand="cheeky-barista locksmith").play(0, "introduce cheeky-barista")
    assert game.view(0).seats[0].room[0].prowess == 2
    assert game.view(1).seats[0].room[0].prowess == 1
    assert "Sets off your Fan (+1P)" in forecast(game.view(0), NAMES)
    assert game.play(0, "undo; introduce locksmith").view(0).seats[0].room[0].prowess == 1
    game.play(0, "introduce cheeky-barista; done; done")
    assert (game.state.top, game.room(0)[0]) == (1, "2/2")
    assert story(game)[:2] == [
        "You Introduced Locksmith and Cheeky Barista.",
        "✨ Set off: your Fan (+1P).",
    ]


def test_pleasure_from_a_trigger_is_previewed_and_only_its_kind_sets_it_off():
    game = foreplay("crier", hand="lip-bite cold-shower").play(0, "introduce cold-shower")
    assert game.view(0).preview is None
    assert game.play(0, "introduce lip-bite").view(0).preview.meters == (0, 2)
    assert game.play(0, "done").meters == [0, 2]


def test_a_laundry_trigger_needs_its_card_to_stay_and_can_win_for_a_bottom():
    hosts = host("5/9", "5/9", received={1: 22}), host("gossip", "1/1")
    game = Game(*hosts).play(0, "all 1; done").play(1, "resist 21 10")
    assert game.view(1).preview.meters[0] == 24
    assert game.play(1, "resist 11 20").view(1).preview.meters[0] == 22
    assert game.play(1, "undo; done").result == ((1,), "orgasm")
    assert "✨ Set off: Bo's Gossip (2 Pleasure)." in story(game)


def test_making_space_sets_off_a_laundry_trigger():
    game = foreplay("mourner", *["1/1"] * 5, hand="locksmith").play(0, "replace locksmith 20; done")
    assert game.room(0)[0] == "2/2"


@pytest.mark.parametrize(("guests", "figures"), [(1, "1/2"), (3, "3/2"), (4, "5/2"), (9, "5/2")])
def test_a_count_rounds_down_and_has_a_limit(guests, figures):
    game = foreplay(hand="diarist", laundry=["swoon", *["locksmith"] * guests])
    assert game.play(0, "introduce diarist; done").room(0) == [figures]


def test_a_card_taken_back_can_be_played_at_once_and_survives_a_restart():
    game = foreplay(hand="finder", laundry=["masked-stranger", "night-owl", "locksmith"])
    game.play(0, "introduce finder")
    game.state = SWING.load(SWING.dump(game.state._replace(rules=Rules(card_set=newest_set()))))
    game.play(0, "introduce night-owl; done")
    assert game.state.seats[0].laundry == ("masked-stranger", "locksmith")
    assert "✨ Set off: your Finder (takes back Night Owl)." in story(game)


def test_a_location_acts_as_each_of_its_hosts_turns_begins():
    game = foreplay("1/1", "2/2", hand="spa").play(0, "place spa; done; done")
    assert (game.state.top, game.room(0)) == (1, ["1/1", "2/2"])
    assert game.play(1, "done").room(0) == ["1/1", "2/3"]
    assert not catalogue()["spa"].basic


def test_a_triggers_buff_takes_no_tag_and_ends_with_the_turn():
    game = Game(host("lamp", "1/1 tease", "1/1"), host("2/9", "2/9"))
    assert "use 10" not in game.moves(0)
    game.play(0, "all 1; done").play(1, "resist 11 20; resist 21 30; done")
    assert game.room(0) == ["0/0", "1/1"]


@pytest.mark.parametrize("level", THINKERS)
@pytest.mark.parametrize(
    ("hand", "moves"),
    [
        ("fan fan-dancer", ["introduce fan", "introduce fan-dancer"]),
        ("rover hot-tub", ["introduce rover", "place hot-tub"]),
    ],
)
def test_a_trigger_is_introduced_before_what_sets_it_off(level, hand, moves):
    game = foreplay(hand=hand)
    assert COMPUTERS[level](game.sight(0), Random(0)).reason == "swing.advice.first"
    assert plan(level, game, 0) == moves


@pytest.mark.parametrize("level", THINKERS)
def test_a_guest_is_given_up_to_win_by_a_trigger(level):
    game = Game(host("2/9", received={1: 22}), host("gossip", "0/1")).play(0, "seduce 10 1; done")
    advice = COMPUTERS[level](game.sight(1), Random(0))
    assert "sets off Gossip" in say(advice.reason, **advice.facts)
    plan(level, game, 1)
    assert game.result == ((1,), "orgasm")


@pytest.mark.parametrize(
    ("key", "text"),
    [
        ("fan", "1P/2E. When you Introduce a #Tease card: gain +1P."),
        ("mourner", "1P/2E. When another Guest of yours goes to the Laundry: gain +1P."),
        ("diarist", "1P/2E. On arrival: gain +2P per 2 Guests in your Laundry (max +4P)."),
        ("finder", "1P/2E. On arrival: take back the last #Surprise card in your Laundry."),
        (
            "contortionist",
            "1P/3E #Tease. On arrival: gain +1P per other #Tease card you have (max +3P).",
        ),
        ("lamp", "When a #Tease card of yours Seduces: Buff it +2E."),
        ("spa", "Gives 1 Inspiration. As your turn begins: your newest Guest gains +1E."),
    ],
)
def test_their_text_is_generated(key, text):
    assert rules_text(catalogue()[key]) == text


@pytest.mark.parametrize(
    ("kind", "trigger", "fault"),
    [
        ("object", {"on": "arrival", "effects": [DRAW]}, "needs `of`"),
        ("object", {"on": "turn", "effects": [BUFF]}, "and only then"),
        ("object", {"on": "seduce", "of": "guest", "effects": [DRAW]}, "and only then"),
        ("object", {"on": "turn", "effects": [BOTH]}, "names no Host"),
        ("object", {"on": "turn", "effects": [{"do": "grow", "prowess": 1}]}, "must Seduce"),
        (
            "object",
            {"on": "laundry", "of": "guest", "effects": [{"do": "recover", "of": "guest"}]},
            "cannot count or recover",
        ),
        ("move", {"on": "turn", "effects": [DRAW]}, "have no trigger"),
        ("location", {"on": "laundry", "of": "guest", "effects": [DRAW]}, "triggers only on"),
    ],
)
def test_a_trigger_that_could_not_work_is_refused(kind, trigger, fault):
    with pytest.raises(ValidationError, match=fault):
        card(kind, when=trigger)
