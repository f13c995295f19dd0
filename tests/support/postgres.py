"""A throwaway PostgreSQL server on loopback, from the binaries installed on this machine."""

import os
import shutil
import socket
import subprocess
import tempfile
from contextlib import contextmanager
from importlib.util import find_spec
from itertools import count
from pathlib import Path

import pytest

PASSWORD = "throwaway-s3cret"


def binaries():
    """The folder that holds initdb. Debian keeps it off the PATH."""
    found = [*sorted(Path("/usr/lib/postgresql").glob("*/bin/initdb")), shutil.which("initdb")]
    return next((Path(initdb).resolve().parent for initdb in found if initdb), None)


def why_unavailable():
    if not find_spec("asyncpg"):
        return "asyncpg is not installed, so the PostgreSQL tests are skipped"
    if not binaries():
        return "no PostgreSQL server is installed, so the PostgreSQL tests are skipped"
    return None


class Postgres:
    def __init__(self, folder):
        self._data = folder / "data"
        self._folder = folder
        self._numbers = count()
        with socket.socket() as probe:
            probe.bind(("127.0.0.1", 0))
            self.port = probe.getsockname()[1]
        password = folder / "password"
        password.write_text(PASSWORD)
        # PostgreSQL refuses to run as root.
        self._user = "nobody" if os.name == "posix" and os.geteuid() == 0 else None
        if self._user:
            shutil.chown(folder, self._user)
            shutil.chown(password, self._user)
        self._run(
            *("initdb", "-D", self._data, "-U", "slapdeck", f"--pwfile={password}"),
            *("--auth=password", "--encoding=UTF8", "--locale=C", "--no-sync"),
        )
        with (self._data / "postgresql.conf").open("a") as conf:
            conf.write(
                f"port = {self.port}\nlisten_addresses = '127.0.0.1'\n"
                "unix_socket_directories = ''\nfsync = off\n"
            )

    def _run(self, program, *args):
        command = [binaries() / program, *args]
        subprocess.run(command, user=self._user, cwd=self._folder, check=True, capture_output=True)

    def start(self):
        self._run("pg_ctl", "start", "-w", "-D", self._data, "-l", self._folder / "log")

    def stop(self):
        if (self._data / "postmaster.pid").exists():
            self._run("pg_ctl", "stop", "-w", "-D", self._data, "-m", "fast")

    def url(self, name):
        return f"postgresql://slapdeck:{PASSWORD}@127.0.0.1:{self.port}/{name}"

    def execute(self, url, statement):
        self._run("psql", "-X", "-c", statement, url)

    def new_database(self):
        """The URL of a new, empty database."""
        name = f"test{next(self._numbers)}"
        self.execute(self.url("postgres"), f"CREATE DATABASE {name}")
        return self.url(name)

    def new_schema(self):
        """A URL that sees no tables. Much quicker to make and delete than a database."""
        name = f"test{next(self._numbers)}"
        self.execute(self.url("postgres"), f"CREATE SCHEMA {name}")
        return f"{self.url('postgres')}?options=-csearch_path%3D{name}"


@contextmanager
def postgres_server():
    """A running `Postgres`. Skips the test, saying why, where there can be none."""
    if reason := why_unavailable():
        pytest.skip(reason)
    # Its thousands of small files can take a minute to delete from a disk.
    memory = Path("/dev/shm")
    roomy = os.access(memory, os.W_OK) and shutil.disk_usage(memory).free > 2**30
    with tempfile.TemporaryDirectory(prefix="slapdeck-", dir=memory if roomy else None) as folder:
        server = Postgres(Path(folder))
        try:
            server.start()
            yield server
        finally:
            server.stop()
