import asyncio
import shutil
import socket

import pytest
from sqlalchemy import text

from tests.storage.test_opening import age, refusal
from tests.support.postgres import PASSWORD, postgres_server
from tests.support.tls import self_signed


@pytest.fixture(autouse=True)
def looked_up(monkeypatch, tmp_path):
    """The names that were to be resolved. None is, and the developer's own roots are hidden."""
    names = []

    def resolve(host, *_, **__):
        names.append(host)
        raise socket.gaierror

    monkeypatch.setattr(socket, "getaddrinfo", resolve)
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in ("PGSSLROOTCERT", "PGSSLMODE"):
        monkeypatch.delenv(name, raising=False)
    return names


@pytest.fixture(scope="module")
def secured():
    with postgres_server() as server:
        server.stop()
        server.certificate, key = self_signed(server._data)
        if server._user:
            shutil.chown(key, server._user)
        with (server._data / "postgresql.conf").open("a") as conf:
            conf.write("ssl = on\n")
        server.start()
        yield server


@pytest.mark.parametrize(
    ("number", "password"), list(enumerate(["pa@ss", "@a@b:c@", "p[a]ss", "é ＠&=+"]))
)
async def test_punctuation_in_a_password_works(postgres, looked_up, number, password):
    url = postgres.url("postgres")
    postgres.execute(url, f"CREATE USER \"me@{number}\" SUPERUSER PASSWORD '{password}'")
    assert await age(url.replace(f"slapdeck:{PASSWORD}", f"me@{number}:{password}")) == "empty"
    assert looked_up == []


@pytest.mark.parametrize(
    "login", ["me:qq@zz/yy@", "me:qq@zz?yy@", "me:qq@zz#yy@", "me:12/zz@", "me:zz:", "me:zz"]
)
async def test_a_password_that_cannot_be_told_from_the_host_goes_nowhere(
    postgres, looked_up, login
):
    said = await refusal(f"postgresql://{login}127.0.0.1:{postgres.port}/postgres")
    assert "malformed" in said
    assert "zz" not in said
    assert looked_up == []


async def test_an_unknown_host_is_named_alone(looked_up):
    assert "name cannot be found" in await refusal(f"postgresql://me:a@{PASSWORD}@db.invalid/x")
    assert set(looked_up) == {"db.invalid"}


@pytest.mark.parametrize(
    "query",
    [
        "connect_timeout=10",
        "schema=public",
        "channel_binding=prefer&gssencmode=disable",
        "keepalives=1&keepalives_idle=30&connection_limit=5&pool_timeout=0",
        "ssl=false&application_name=my+cards",
    ],
)
async def test_other_drivers_options_work(postgres, query):
    assert await age(f"{postgres.url('postgres')}?{query}") == "empty"


async def test_the_schema_named_is_the_one_used(postgres, opened):
    postgres.execute(postgres.url("postgres"), "CREATE SCHEMA cards")
    db = await opened(f"{postgres.url('postgres')}?schema=cards")
    async with db.link.read() as sql:
        assert await sql.scalar(text("SELECT count(*) FROM cards.results")) == 0


async def test_connect_timeout_ends_the_wait_for_a_silent_server():
    with socket.create_server(("127.0.0.1", 0)) as silent:
        url = f"postgresql://me@127.0.0.1:{silent.getsockname()[1]}/x?connect_timeout=1"
        assert "cannot be reached" in await asyncio.wait_for(refusal(url), 8)


@pytest.mark.parametrize(
    ("query", "words"),
    [
        ("pgbouncer=true", "option pgbouncer"),
        ("statement_timeout=soon", "option statement_timeout"),
        ("connect_timeout=soon", "connect_timeout must be"),
        ("sslmode=yes", "sslmode must be one of"),
        ("sslmode=verify-ca", "sslrootcert must name"),
        ("sslmode=verify-full&sslrootcert=absent.crt", "sslrootcert names a file"),
        ("sslmode=require", "does not offer TLS"),
        ("channel_binding=require", "channel_binding=require counts as"),
        ("gssencmode=require", "gssencmode is not supported"),
        (f"password=a&{PASSWORD}=b", "Cannot use"),
    ],
)
async def test_an_option_that_cannot_work_is_named(postgres, query, words):
    assert words in await refusal(f"{postgres.url('postgres')}?{query}")


@pytest.mark.parametrize(
    "query",
    ["sslmode=verify-full", "sslrootcert=system", "sslmode=require&channel_binding=require"],
)
async def test_a_certificate_is_checked_against_the_systems_roots(secured, monkeypatch, query):
    url = f"{secured.url('postgres')}?{query}"
    assert "certificate is not trusted" in await refusal(url)
    monkeypatch.setenv("SSL_CERT_FILE", str(secured.certificate))
    assert await age(url) == "empty"


async def test_the_hosts_own_root_still_counts(secured, tmp_path):
    url = f"{secured.url('postgres')}?sslmode=verify-full"
    assert await age(f"{url}&sslrootcert={secured.certificate}") == "empty"
    (tmp_path / ".postgresql").mkdir()
    shutil.copy(secured.certificate, tmp_path / ".postgresql/root.crt")
    assert await age(url) == "empty"
