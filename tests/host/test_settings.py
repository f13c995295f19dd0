import os
import re
import stat
from pathlib import Path

import pytest

from bot.games.registry import GAMES
from bot.host import envfile
from bot.host.settings import FIELDS, Settings, SettingsError, load, parse

TOKEN = "MTIz.Gabc_d.ef-GHI"
CLEAN = f"# Café bot\nDISCORD_TOKEN={TOKEN}\nSLAPDECK_GAMES=swap,swing\nSLAPDECK_PACE=0.5\n"
SAVED = {
    "clean": CLEAN.encode(),
    "byte-order mark": CLEAN.partition("\n")[2].encode("utf-8-sig"),
    "utf-16": CLEAN.replace("\n", "\r\n").encode("utf-16"),
    "utf-16 big-endian": ("\ufeff" + CLEAN).encode("utf-16-be"),
    "utf-16 unmarked": CLEAN.encode("utf-16-le"),
    "utf-16 appended": b"SLAPDECK_PACE=9\r\n" + CLEAN.encode("utf-16-le"),
    "ansi": CLEAN.encode("cp1252"),
    "ansi with a stray byte": b"# \x81\x85 x\n"
    + re.sub(r"=(.*)", r"=“\1”", CLEAN).encode("cp1252"),
    "utf-16 with a newline added": (CLEAN + "# end").encode("utf-16") + b"\n",
    "old mac": CLEAN.replace("\n", "\r").encode(),
    "quotes": re.sub(r"=(.*)", r'="\1"', CLEAN).encode(),
    "single quotes": re.sub(r"=(.*)", r"='\1'", CLEAN).encode(),
    "curly quotes": re.sub(r"=(.*)", r"=“\1”", CLEAN).encode(),
    "export": re.sub(r"\n(?=.)", "\nexport ", CLEAN).encode(),
    "cmd echo": re.sub(r".*=.*", r'"\g<0>" ', CLEAN).encode(),
    "cmd set": re.sub(r".*=.*", r'set "\g<0>"', CLEAN).encode(),
    "powershell": re.sub(r"\n(?=.)", "\n$env:", CLEAN).encode(),
    "spaces": re.sub(r"(.*)=(.*)", r"  \1 = \2 \t", CLEAN).replace(",", " ,\u00a0").encode(),
    "comments": re.sub(r"=.*", r"\g<0>  # why", CLEAN).encode(),
    "case": re.sub(r".*=", lambda m: m[0].lower(), CLEAN).replace("swap", "SWAP!").encode(),
    "bot prefix": CLEAN.replace(TOKEN, f"Bot {TOKEN}").encode(),
    "blank repeat": (CLEAN + "DISCORD_TOKEN=\n").encode(),
}


def loaded(content):
    Path(".env").write_bytes(content if isinstance(content, bytes) else content.encode())
    warnings = []
    return load(warnings.append), warnings


@pytest.mark.parametrize("form", SAVED)
def test_a_file_means_the_same_however_it_was_saved(form):
    assert loaded(SAVED[form]) == (Settings(token=TOKEN, games=("swap", "swing"), pace=0.5), [])


@pytest.mark.parametrize("quote", ["", '"', "'"])
@pytest.mark.parametrize("path", [r"C:\new\table.db", r"\\nas\a b\$HOME.db", "/srv/é#1.db"])
def test_a_path_keeps_every_character(path, quote):
    assert loaded(f"SLAPDECK_DATABASE={quote}{path}{quote}")[0].database == path


@pytest.mark.skipif(os.name != "posix", reason="Windows allows no colon in a file's name")
def test_a_database_already_named_like_a_url_still_opens():
    Path("sqlite:cards.db").touch()
    assert loaded("SLAPDECK_DATABASE=sqlite:cards.db")[0].database == "sqlite:cards.db"


def test_the_environment_wins_unless_it_is_empty(monkeypatch):
    monkeypatch.setenv("SLAPDECK_PACE", "3")
    monkeypatch.setenv("DISCORD_TOKEN", "")
    settings, _ = loaded(CLEAN)
    assert (settings.pace, settings.token.get_secret_value()) == (3, TOKEN)


def test_settings_built_in_code_read_nothing(monkeypatch):
    monkeypatch.setenv("SLAPDECK_PACE", "3")
    Path(".env").write_text(CLEAN, encoding="utf-8")
    settings = Settings()
    assert (settings.token, settings.pace, settings.games) == (None, 1.5, ("swap", "switchedup"))


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("SLAPDECK_GAME", "SLAPDECK_GAMES"),
        ("SLAPDEK_PACE", "SLAPDECK_PACE"),
        ("SLAPDECK_TOKEN", "DISCORD_TOKEN"),
        ("SLAPDECK_TURN_TIME", "SLAPDECK_TURN_SECONDS"),
        ("SLAPDECK_DATABASE_URL", "SLAPDECK_DATABASE"),
        ("DISCORD_BOT_TOKEN", "DISCORD_TOKEN"),
        ("TOKEN", "DISCORD_TOKEN"),
    ],
)
def test_a_misspelt_name_is_offered_the_right_one(typed, meant):
    _, warnings = loaded(f"{typed}={TOKEN}")
    assert warnings == [f"{typed} is not a setting and is ignored. Did you mean {meant}?"]


def test_other_programs_names_draw_no_warning(monkeypatch):
    for name in ("GITHUB_TOKEN", "DATABASE_URL", "SLAPDECK_TEST_OPENAPI"):
        monkeypatch.setenv(name, "x")
    assert loaded("TZ=UTC")[1] == []


def test_notepads_extension_is_pointed_out():
    Path(".env.txt").write_text(CLEAN, encoding="utf-8")
    warnings = []
    load(warnings.append)
    assert "Rename it to .env" in warnings[0]


@pytest.mark.parametrize(
    "line",
    [
        "SLAPDECK_PACE=-1",
        "SLAPDECK_PACE=nan",
        "SLAPDECK_PACE=1,5",
        "SLAPDECK_TURN_SECONDS=0.5",
        "SLAPDECK_TURN_SECONDS=inf",
        "SLAPDECK_GAMES=swap,uno",
        "SLAPDECK_GAMES=,",
        "SLAPDECK_PRIVACY_URL=example.com/privacy",
        "SLAPDECK_PRIVACY_URL=help@example.com",
        "SLAPDECK_BACKUPS=31",
        "SLAPDECK_BACKUP_DIR=s3://bucket",
        "SLAPDECK_MONITOR_URL=monitor.example.com/ping",
        "SLAPDECK_METRICS_PORT=on",
        "SLAPDECK_METRICS_HOST=127.0.0.1:9464",
        "SLAPDECK_PRIVACY_URL=https://example.com/a> @everyone",
        f"SLAPDECK_PRIVACY_URL=https://example.com/{'a' * 300}",
        f"SLAPDECK_SUPPORT_URL=https://me:{TOKEN}@a.example",
        "SLAPDECK_SUPPORT_URL=@me",
        "SLAPDECK_SHARD_COUNT=0",
        "SLAPDECK_SHARD_IDS=0",
        "SLAPDECK_SHARD_IDS=2\nSLAPDECK_SHARD_COUNT=2",
        "SLAPDECK_SHARD_IDS=1,1\nSLAPDECK_SHARD_COUNT=2",
        "SLAPDECK_SHARD_IDS=a\nSLAPDECK_SHARD_COUNT=2",
        "SLAPDECK_API_URL=127.0.0.1:8080",
        "SLAPDECK_API_URL=http://127.0.0.1:port",
        "SLAPDECK_GATEWAY_URL=http://127.0.0.1",
        f"SLAPDECK_DATABASE=mysql://me:{TOKEN}@127.0.0.1/x",
        "SLAPDECK_DATABASE=sqlite:cards.db",
        "SLAPDECK_DATABASE=file:cards.db?mode=rwc",
        "SLAPDECK_DATABASE=:memory:",
        f"SLAPDECK_DATABASE=postgresql:/me:{TOKEN}@127.0.0.1/x",
        f"SLAPDECK_DATABASE=me:{TOKEN}@127.0.0.1/x",
        f"SLAPDECK_DATABASE=host=127.0.0.1 password={TOKEN}",
        f"DISCORD_TOKEN={TOKEN} oops",
    ],
)
def test_a_bad_value_is_named_in_one_line_without_secrets(line):
    with pytest.raises(SettingsError, match=f"^{line.partition('=')[0]} ") as refused:
        loaded(line)
    assert TOKEN not in str(refused.value)
    assert "\n" not in str(refused.value)


@pytest.mark.parametrize("line", [TOKEN, f"DISCORD_TOKEN: {TOKEN}", f'DISCORD_TOKEN="{TOKEN}'])
def test_a_line_that_is_no_setting_is_named_by_number(line):
    with pytest.raises(SettingsError, match=r"^Line 2 of") as refused:
        loaded(f"# mine\n{line}")
    assert TOKEN not in str(refused.value)


def test_printing_the_settings_shows_no_secret():
    settings = Settings(token=TOKEN, database=f"postgres://me:{TOKEN}@127.0.0.1/x")
    assert TOKEN not in f"{settings} {settings!r}"


def test_the_example_lists_every_setting_with_a_valid_value():
    example = (Path(__file__).parents[2] / ".env.example").read_text(encoding="utf-8")
    assert loaded(example) == (Settings(), [])
    values = dict(re.findall(r"^(?:# )?([A-Z_]+)=(.*)", example, re.MULTILINE))
    assert values.keys() == FIELDS.keys()
    assert parse(values | {"DISCORD_TOKEN": TOKEN}).shard_ids == (0, 1)


def test_every_game_can_be_switched_on():
    assert parse({"SLAPDECK_GAMES": "SWING!, Switched Up!, swap"}).games == tuple(GAMES)


def test_saving_the_token_keeps_the_rest_and_hides_the_file():
    Path(".env").write_bytes(SAVED["utf-16"])
    envfile.save(Path(".env"), "DISCORD_TOKEN", "new")
    assert Path(".env").read_text(encoding="utf-8").splitlines() == [
        "# Café bot",
        "SLAPDECK_GAMES=swap,swing",
        "SLAPDECK_PACE=0.5",
        "DISCORD_TOKEN=new",
    ]
    assert os.name != "posix" or stat.S_IMODE(Path(".env").stat().st_mode) == 0o600
