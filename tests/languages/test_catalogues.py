"""Every catalogue is whole, and each kind of fault in one is found."""

from datetime import datetime

import pytest
import typer

from bot.host.translations import checks, files
from bot.host.translations.__main__ import main
from bot.host.translations.phrases import Phrase
from bot.wording import closest, in_language, languages, listed, say, speaking, spoken
from bot.wording.translation import translation
from tests.support import pseudo
from tests.support.pseudo import every_phrase

CARDS = ("1 card", "{count} cards")


def catalogue_of(tmp_path, code, english, forms, **rules):
    """One phrase, saved and read again."""
    wanted = {"common.cards": Phrase(english, ("Note.",), None, None, None)._replace(**rules)}
    catalog = files.read(file := tmp_path / f"{code}.po")
    files.update(catalog, wanted)
    files.entries(catalog)["common.cards"].string = forms
    files.write(file, catalog)
    return files.read(file), wanted


@pytest.mark.slow
def test_every_catalogue_is_whole_and_up_to_date(pseudo_folder):
    shipped = [files.read(spoken.FOLDER / f"{code}.po") for code in languages()[1:]]
    catalogs = [*shipped, files.read(pseudo_folder / f"{pseudo.CYRILLIC}.po")]
    found = {str(each.locale): list(checks.faults(each, every_phrase())) for each in catalogs}
    assert {code: faults for code, faults in found.items() if faults} == {}
    assert list(checks.clashes(catalogs, every_phrase())) == []


def test_a_misnamed_catalogue_is_ignored_with_advice(tmp_path, caplog):
    for name in ("pt-BR", "de copy", "de"):
        (tmp_path / f"{name}.po").touch()
    with pseudo.catalogues_in(tmp_path):
        assert languages() == ("en", "de")
    assert "pt-BR.po is ignored" in caplog.text
    caplog.clear()


def test_limits_are_found_in_the_code():
    found = {key: every_phrase()[key].most for key in ("lobby.join", "help.command.play")}
    assert found == {"lobby.join": 80, "help.command.play": 100}


@pytest.mark.parametrize(
    ("english", "forms", "rules", "fault"),
    [
        ("Hi {name}", "", {}, "missing"),
        ("Hi {name}", "Привет", {}, "lacks {name}"),
        ("Hi", "Привет {name}", {}, "has {name}"),
        ("Hi {name}", "Привет {name", {}, "stray"),
        ("{n:.2f} s", "{n:d} с", {}, "as the English does"),
        ("{n} days", "{n} {n:день|дня}", {}, "needs 3 plural forms"),
        ("{date:%B}", "{date:%B}", {}, "date pattern"),
        ("Type `/play`", "Введи `/играть`", {}, "must keep /play"),
        ("**Hi**", "**Привет", {}, "unclosed"),
        ("Join", "Присоединиться", {"most": 10}, "limit is 10"),
        ("Spa", "Спа, 2", {"pattern": r"\w+"}, "note"),
        (CARDS, ("{count} карта", "{count} карты", ""), {}, "needs 3 plural forms"),
        (CARDS, ("1 карта", "{count} карты", "{count} карт"), {}, "lacks {count}"),
    ],
)
def test_a_fault_is_reported(tmp_path, english, forms, rules, fault):
    [found] = checks.faults(*catalogue_of(tmp_path, "ru", english, forms, **rules))
    assert fault in found.text


def test_a_phrase_whose_english_changed_is_out_of_date_and_gives_way_to_english(tmp_path):
    catalog, wanted = catalogue_of(tmp_path, "de", ("1 old", "{count} old"), ("alt", "{count} alt"))
    wanted["common.cards"] = wanted["common.cards"]._replace(english=CARDS)
    for _ in ("before an update", "after it"):
        assert ["out of date" in fault.text for fault in checks.faults(catalog, wanted)] == [True]
        with pseudo.catalogues_in(tmp_path):
            assert in_language("de", say, "common.cards", count=2) == "2 cards"
        files.update(catalog, wanted)
        files.write(tmp_path / "de.po", catalog)
    assert files.forms_of(files.entries(catalog)["common.cards"]) == ["alt", "{count} alt"]
    assert list(checks.faults(catalog, {})) == [("common.cards", "unused")]


def test_a_faulty_or_missing_phrase_gives_way_to_english(tmp_path):
    catalogue_of(tmp_path, "de", CARDS, ("{nonsense}", "{nonsense}"))
    with pseudo.catalogues_in(tmp_path), speaking("de"):
        assert (say("common.cards", count=1), say("lobby.join")) == ("1 card", "Join")


def test_two_cards_may_not_share_a_name_even_across_languages(tmp_path):
    catalog, wanted = catalogue_of(tmp_path, "de", "Hot Tub", "Spa", group="cards")
    wanted["other"] = wanted["common.cards"]._replace(english="SPA")
    assert len(list(checks.clashes([catalog], wanted))) == 1


def test_plurals_numbers_dates_and_lists_follow_the_language(tmp_path):
    catalogue_of(tmp_path, "ru", CARDS, ("{count} карта", "{count} карты", "{count} карт"))
    with pseudo.catalogues_in(tmp_path), speaking("ru"):
        counted = [say("common.cards", count=count) for count in (1, 3, 11, 21)]
        assert counted == ["1 карта", "3 карты", "11 карт", "21 карта"]
        assert (listed("АБВ"), listed("АБ", "common.or")) == ("А, Б и В", "А или Б")
        text = "{0:,} {1:.2f} {2:LLLL y} {3:день|дня|дней}"
        written = translation("ru").format(text, 12345, 0.5, datetime(2026, 5, 1), 22)
        assert written == "12\u00a0345 0,50 май 2026 дня"


@pytest.mark.slow
def test_a_language_is_added_by_its_file_alone(tmp_path, capsys, monkeypatch):
    monkeypatch.setattr("bot.host.translations.__main__.phrases", every_phrase)
    with pseudo.catalogues_in(tmp_path):
        with pytest.raises(typer.Exit):
            main(["pt-BR"])
        with pytest.raises(typer.BadParameter, match="no language"):
            main(["klingon"])
    assert f"pt_BR: {len(every_phrase())} to do" in capsys.readouterr().out
    with pseudo.catalogues_in(tmp_path):
        assert [closest(code) for code in ("pt-BR", "pt", "en-GB", "ja")] == [
            *("pt_BR", "pt_BR", "en", None)
        ]
