"""Keeps .venv in step with the lock files. It runs on any Python 3, to say when that is too old."""

import hashlib
import os
import signal
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")


def _succeeds(*command: object, quiet: bool = False) -> bool:
    output = subprocess.DEVNULL if quiet else sys.stderr
    try:
        words = [str(word) for word in command]
        return not subprocess.call(words, stdin=subprocess.DEVNULL, stdout=output, stderr=output)
    except OSError:
        return False


def _create() -> None:
    if _succeeds(sys.executable, "-m", "venv", "--clear", VENV, quiet=True):
        return
    sys.exit(
        f"Cannot create {VENV}: check that its folder is writable and, on Debian or Ubuntu, "
        "run: sudo apt install python3-venv"
    )


def prepare(lock_name: str) -> None:
    """Install a lock file and Slapdeck itself, unless that is already done."""
    if sys.version_info < (3, 11):  # noqa: UP036
        sys.exit(f"Slapdeck needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    lock, stamp = ROOT / "requirements" / lock_name, VENV / f"{lock_name}.installed"
    # The path counts because a virtual environment does not survive a move.
    inputs = lock.read_bytes() + (ROOT / "pyproject.toml").read_bytes() + os.fsencode(ROOT)
    digest = hashlib.sha256(inputs).hexdigest()
    if stamp.is_file() and stamp.read_text() == digest and _succeeds(PYTHON, "-c", "import typer"):
        return
    print(
        f"Installing what Slapdeck needs into {VENV}. This takes a minute or two.", file=sys.stderr
    )
    if not _succeeds(PYTHON, "-m", "pip", "--version", quiet=True):
        _create()
    pip = (PYTHON, "-m", "pip", "install", "--quiet", "--no-input", "--disable-pip-version-check")
    if not (
        _succeeds(*pip, "--no-deps", "--no-compile", "--requirement", lock)
        and _succeeds(*pip, "--no-deps", "--editable", ROOT)
    ):
        sys.exit("The install failed, as pip says above: check the connection, and try again.")
    stamp.write_text(digest)


def become(*arguments: str) -> None:
    """Hand over to .venv's Python, which then gets the signals and gives the exit status."""
    command = [str(PYTHON), *arguments]
    if os.name != "nt":
        os.execv(PYTHON, command)
    # Windows has no exec. The child gets Ctrl+C too, and needs time to stop cleanly.
    signal.signal(signal.SIGINT, lambda *_: None)
    sys.exit(subprocess.call(command))


if __name__ == "__main__":
    try:
        prepare(sys.argv[1])
    except KeyboardInterrupt:
        sys.exit("Stopped before the install finished. Start again to finish it.")
