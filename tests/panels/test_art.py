import io
import re
import tracemalloc
from itertools import combinations

import pytest
from PIL import Image, ImageChops, ImageDraw, ImageStat

from bot.games.shedding.art.emoji import card_emoji, color_emoji, emoji_images
from bot.games.shedding.art.table import shedding_picture
from bot.games.shedding.rules.deck import load_deck
from bot.games.shedding.rules.state import Rules, View
from bot.games.swing.art import card_picture, room_picture
from bot.games.swing.rules import state as swing
from bot.games.swing.rules.cards import catalogue
from bot.panels.art.colors import SLATE, WHITE, accent
from bot.panels.art.emoji import use_emoji
from bot.panels.art.lettering import font, name_tags
from bot.panels.art.sprites import indexed, write
from bot.screens.club.chart import rating_chart

GAMES = ("swap", "switchedup")
NAMES = ("Ann", "Bo", "Cy", "Di", "Ed", "Flo", "Gus", "Hal", "Ida", "Jo")


def view(players=4, **changes):
    fields = dict.fromkeys(View._fields) | {
        "game": "swap",
        "rules": Rules(),
        "counts": (7,) * players,
        "draw_count": 50,
        "discard": ("red",),
        "color": "red",
        "seating": tuple(range(players)),
        "active": 0,
        "phase": "play",
    }
    return View(**fields | changes)


def opened(png):
    return Image.open(io.BytesIO(png)).convert("RGBA")


def table(shown, names=NAMES):
    return shedding_picture(shown, names[: len(shown.counts)])


@pytest.fixture(autouse=True)
def stand_ins():
    use_emoji({})
    yield
    use_emoji({})


@pytest.mark.parametrize("game", GAMES)
def test_each_colour_has_its_own_outline_and_stand_in(game):
    colors = load_deck(game).colors
    assert len({color_emoji(color) for color in colors}) == len(colors)
    assert len({accent(color) for color in colors}) == len(colors)
    images = emoji_images()
    use_emoji(dict.fromkeys(images, 1))
    names = [color_emoji(color).split(":")[1] for color in colors]
    outlines = [opened(images[name]()).getchannel("A") for name in names]
    for first, second in combinations(outlines, 2):
        assert ImageStat.Stat(ImageChops.difference(first, second)).mean[0] > 0.08 * 255


def test_every_emoji_is_one_that_discord_accepts():
    for name, draw in emoji_images().items():
        png = draw()
        assert re.fullmatch(r"[a-z0-9_]{2,32}", name)
        assert opened(png).size == (128, 128)
        assert len(png) < 256 * 1024


@pytest.mark.parametrize("game", GAMES)
def test_every_kind_of_card_has_an_emoji_that_differs_in_greyscale(game):
    images = emoji_images()
    use_emoji(dict.fromkeys(images, 1))
    kinds = load_deck(game).kinds
    names = [card_emoji(game, kind).split(":")[1] for kind in kinds]
    # Only light against dark is left, so the colours themselves cannot tell them apart.
    shapes = [
        opened(images[name]()).convert("L").point(lambda v: 255 * (v > 170)) for name in names
    ]
    for first, second in combinations(shapes, 2):
        assert ImageStat.Stat(ImageChops.difference(first, second)).mean[0] > 2


def test_an_emoji_that_was_not_uploaded_keeps_its_stand_in():
    use_emoji({"red_slap_v1": 42})
    assert card_emoji("swap", "red-slap") == "<:red_slap_v1:42>"
    assert card_emoji("swap", "red") == "🔺"


@pytest.mark.parametrize("game", GAMES)
def test_every_card_looks_different_on_the_pile(game):
    deck = load_deck(game)
    pictures = [table(view(2, game=game, discard=(card,), color=None)) for card in deck.kind_of]
    assert len({picture.draw() for picture in pictures}) == len(deck.kind_of)


@pytest.mark.parametrize("players", range(2, 11))
def test_every_seat_shows_its_turn_and_its_count(players):
    views = [view(players, active=player) for player in range(players)]
    views += [
        view(players, counts=(7,) * n + (45,) + (7,) * (players - n - 1)) for n in range(players)
    ]
    assert len({table(shown).draw() for shown in views}) == 2 * players


@pytest.mark.parametrize(
    "change",
    [
        {"color": "blue"},
        {"discard": ("swap",)},
        {"draw_count": 49},
        {"seating": (1, 0, 2, 3)},
        {"counts": (7, 7, 0, 7), "phase": "over"},
    ],
)
def test_the_name_changes_with_the_picture(change):
    before, after = table(view()), table(view(**change))
    assert before.name != after.name
    assert before.draw() != after.draw()


def test_the_name_tells_nothing_that_the_picture_does_not():
    private = view(player=1, hand=("swap",), drawn="swap", turn=9, discard=("blue", "red"))
    assert table(private) == table(view())
    assert table(view()).alt == (
        "The table. Top card: Red. Colour in force: Red. Cards held, in seat order: 7, 7, 7, 7."
    )


def test_names_are_cut_down_to_what_the_font_can_draw():
    labels = (
        "🤖 Pip",
        "中文名字",
        "𝓕𝓪𝓷𝓬𝔂",
        "Женя",
        "😀" * 32,
        "Ann 😀",
        "Ann 😎",
        "Z\u0337\u0338ed",
        "",
    )
    assert name_tags(labels, 24, 146) == (
        *("Pip", "Player 2", "Fancy", "Женя", "Player 5", "6. Ann", "7. Ann", "Zed", "Player 9"),
    )


def test_long_names_fit_and_stay_apart():
    tags = name_tags(("W" * 31 + "a", "W" * 31 + "b"), 24, 146)
    assert tags[0] != tags[1]
    assert all(font(24).getlength(tag) <= 146 for tag in tags)


@pytest.mark.parametrize("ratings", [[1000], [0, 0], [-40, 12], [1000, 1000, 1001], range(5000)])
def test_a_chart_draws_any_history(ratings):
    chart = rating_chart(ratings)
    assert f"to {ratings[-1]} now" in chart.alt
    plot = opened(chart.draw()).crop((80, 20, 505, 196))
    assert (252, 204, 80, 255) in {ink for _, ink in plot.getcolors(100_000)}


def room(*seats, top=0):
    fields = dict.fromkeys(swing.View._fields) | {"seats": seats, "top": top}
    return room_picture(swing.View(**fields), NAMES[: len(seats)])


def test_the_room_shows_each_change():
    guest = next(card for card in catalogue().values() if card.type == "guest")
    piece = swing.Piece(10, guest.id, 2, 3)
    empty, full = swing.Seat(), swing.Seat(room=(piece,) * 12)
    rooms = [
        room(empty, empty),
        room(empty, empty, top=1),
        room(empty, empty._replace(meter=24)),
        room(empty, empty._replace(left=1, inspiration=2)),
        room(empty, full),
        room(empty, full._replace(room=(*full.room[1:], piece._replace(tag="seduce")))),
        room(empty, full._replace(room=(*full.room[1:], piece._replace(extra_prowess=1)))),
        room(*[full] * 6),
    ]
    assert len({r.name for r in rooms}) == len({r.draw() for r in rooms}) == len(rooms)


def test_a_swing_card_of_each_type_is_drawn():
    cards = {card.type: card for card in catalogue().values()}.values()
    assert len({card_picture(card).draw() for card in cards}) == 4
    assert all(card.name in card_picture(card).alt for card in cards)


@pytest.mark.parametrize("words", ["AVATAR To.", "jiffy fjord", "Zoë Ångström…", "ÏîjTfj", "12/14"])
def test_words_put_together_from_letters_look_as_the_font_draws_them(words):
    whole = Image.new("RGB", (300, 50), SLATE)
    by_letter = indexed(whole)
    write(by_letter, words, (10, 25), 24, (WHITE, SLATE))
    left = font(24).getbbox(words, anchor="lm")[0]
    ImageDraw.Draw(whole).text((10 - left, 25), words, WHITE, font(24), "lm")
    difference = ImageChops.difference(by_letter.convert("RGB"), whole).convert("L")
    # The palette has a dozen shades between the two inks.
    assert difference.getextrema()[1] < 16


def test_writing_a_name_keeps_nothing_of_it():
    image = indexed(Image.new("RGB", (300, 50), SLATE))
    write(image, "Ann 0123456789", (10, 25), 24, (WHITE, SLATE))
    tracemalloc.start()
    for number in range(200):
        write(image, f"Ann {number}", (10, 25), 24, (WHITE, SLATE))
    kept = tracemalloc.take_snapshot().filter_traces([tracemalloc.Filter(True, "*/PIL/*")])
    tracemalloc.stop()
    assert sum(trace.size for trace in kept.traces) < 20_000
