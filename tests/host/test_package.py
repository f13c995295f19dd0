import os
import shutil
import subprocess
import sys
import tarfile
import tomllib
import zipfile

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

from tests.wire.party import play_one_game
from tests.wire.process import REPOSITORY

PACKAGES = ("bot", "cogs", "data")
STRAYS = (".env", "bot/.env", "data/slapdeck.db", "data/backup", "docs/token.txt")


def test_the_archives_hold_all_the_code_and_data_and_no_stray_file(tmp_path):
    for folder in (*PACKAGES, "docs"):
        ignore = shutil.ignore_patterns("__pycache__", ".*")
        shutil.copytree(REPOSITORY / folder, tmp_path / folder, ignore=ignore)
    for file in (REPOSITORY / "pyproject.toml", REPOSITORY / "LICENSE", *REPOSITORY.glob("*.md")):
        shutil.copy(file, tmp_path)
    files = (file for name in PACKAGES for file in (tmp_path / name).rglob("*") if file.is_file())
    wanted = {file.relative_to(tmp_path).as_posix() for file in files}
    for stray in STRAYS:
        (tmp_path / stray).write_text("secret")
    subprocess.run([sys.executable, "-m", "hatchling", "build"], check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("dist/*.whl"))) as wheel:
        assert {name for name in wheel.namelist() if ".dist-info/" not in name} == wanted
    with tarfile.open(next(tmp_path.glob("dist/*.tar.gz"))) as sdist:
        packed = {name.partition("/")[2] for name in sdist.getnames()}
    assert wanted <= packed
    assert not packed & set(STRAYS)


def locked(name):
    lines = (REPOSITORY / "requirements" / name).read_text().splitlines()
    pins = [Requirement(line) for line in lines if not line.startswith("#")]
    return {canonicalize_name(pin.name): next(iter(pin.specifier)).version for pin in pins}


def test_the_lock_files_agree_with_each_other_and_with_pyproject():
    project = tomllib.loads((REPOSITORY / "pyproject.toml").read_text())
    extras = project["project"]["optional-dependencies"]
    assert locked("start.txt").items() <= locked("demo.txt").items() <= locked("test.txt").items()
    assert "simcord" not in locked("start.txt")
    for name, lines in (
        ("start.txt", [*project["project"]["dependencies"], *extras["postgres"]]),
        ("demo.txt", extras["demo"]),
        ("test.txt", project["dependency-groups"]["dev"]),
    ):
        for wanted in map(Requirement, lines):
            assert locked(name)[canonicalize_name(wanted.name)] in wanted.specifier


@pytest.mark.parametrize("arguments", [["--help"], ["simulate", "--help"]])
def test_help_and_simulate_load_neither_discord_nor_the_database(arguments):
    command = [sys.executable, "-X", "importtime", "-m", "bot.cli", *arguments]
    ended = subprocess.run(command, cwd=REPOSITORY, check=True, capture_output=True, text=True)
    imported = {line.rpartition("|")[2].strip() for line in ended.stderr.splitlines()}
    assert "typer" in imported
    assert not imported & {"discord", "sqlalchemy"}


async def test_the_installed_wheel_hosts_a_game(tmp_path):
    program = os.environ.get("SLAPDECK_TEST_INSTALLED")
    if not program:
        pytest.skip("SLAPDECK_TEST_INSTALLED names no installed slapdeck; .ci/run installs one")
    assert "wins" in await play_one_game([program], tmp_path)
