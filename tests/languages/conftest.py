import re
from unittest.mock import patch

import pytest

from bot.delivery import payload
from bot.panels.panel import Button, Menu, Note, Option, Picture, Row
from bot.panels.text import length
from bot.wording import in_language, languages, say
from tests.support import pseudo

# What is the same in every language: titles, the tests' names, and what is typed or is markup.
UNTRANSLATED = re.compile(
    r"Switched Up!|SWAP!|SWING!|\b(Ann|Ben|Cat|Dev|Mo)\b|```[^`]*```|`[^`]*`|<[^>]*>|https://\S+"
)


@pytest.fixture(scope="session")
def pseudo_folder(tmp_path_factory):
    folder = tmp_path_factory.mktemp("translations")
    for code in pseudo.LETTERS:
        pseudo.write_catalogue(folder, code)
    return folder


@pytest.fixture
def made_up(pseudo_folder):
    with pseudo.catalogues_in(pseudo_folder):
        yield


@pytest.fixture(params=[*languages(), pseudo.CYRILLIC])
def code(request):
    if request.param == pseudo.CYRILLIC:
        request.getfixturevalue("made_up")
    return request.param


@pytest.fixture
def club_settings(made_up):
    return {"games": ("swap", "switchedup", "swing")}


def words_of(part):
    """All that can be read of a message, with Discord's limit on each piece."""
    match part:
        case str():
            yield part, 4000
        case Note():
            yield part.text, 2000
            yield from words_of(Row(part.buttons))
        case Button():
            yield part.label, 80
        case Option():
            yield from ((part.label, 100), (part.description or "", 100))
        case Picture():
            yield part.alt, 1024
        case Row():
            yield from (each for button in part.buttons for each in words_of(button))
        case Menu():
            yield part.placeholder, 150
            yield from (each for option in part.options for each in words_of(option))
        case _:
            yield from (each for block in getattr(part, "blocks", ()) for each in words_of(block))


@pytest.fixture
def no_english():
    """Fails the test if any message that the bot sends has English in it, or is too long."""
    with patch.object(payload, "body", wraps=payload.body) as body:
        yield
    messages = [call.args[0] for call in body.call_args_list]
    pieces = {piece for message in messages for piece in words_of(message)}
    assert len(pieces) > 20
    assert [text for text, most in pieces if length(text) > most] == []
    for blocks in (getattr(message, "blocks", ()) for message in messages):
        assert sum(length(block) for block in blocks if isinstance(block, str)) <= 4000
    lines = {line for text, _ in pieces for line in UNTRANSLATED.sub("", text).splitlines()}
    assert sorted(line for line in lines - {"English"} if re.search("[A-Za-z]", line)) == []


async def speaker(club, name, code, **more):
    person = await club.member(name, **more)
    club.locales[person.id] = code
    await club.bot.db.people.confirm_adult(person.id)
    return person


def label(code, key, **facts):
    return in_language(code, say, key, **facts)
