"""When the scripts install, with pip and venv replaced by a notebook."""

import runpy
import shutil

import pytest

from tests.wire.process import REPOSITORY


class Clone:
    def __init__(self, root):
        self.root, self.online = root, True
        for folder in ("scripts", "requirements"):
            shutil.copytree(REPOSITORY / folder, root / folder)
        shutil.copy(REPOSITORY / "pyproject.toml", root)

    def installs(self, lock):
        """Whether preparing that lock file runs pip on it."""
        venv, commands = self.root / ".venv", []

        def succeeds(*command, quiet=False):
            commands.append(command)
            if "venv" in command:
                venv.mkdir()
            return venv.exists() and (self.online or "install" not in command)

        prepare = runpy.run_path(str(self.root / "scripts/_venv.py"))["prepare"]
        prepare.__globals__["_succeeds"] = succeeds
        prepare(lock)
        return any(self.root / "requirements" / lock in command for command in commands)


def test_it_installs_once_and_again_when_the_lock_changes(tmp_path):
    clone = Clone(tmp_path)
    locks = ("start.txt", "start.txt", "test.txt", "start.txt", "test.txt")
    assert [clone.installs(lock) for lock in locks] == [True, False, True, False, False]
    (tmp_path / "requirements/start.txt").write_text("typer==1.0\n")
    assert clone.installs("start.txt")


def test_a_failed_install_is_tried_again(tmp_path):
    clone = Clone(tmp_path)
    clone.online = False
    with pytest.raises(SystemExit, match="check the connection"):
        clone.installs("start.txt")
    clone.online = True
    assert clone.installs("start.txt")
