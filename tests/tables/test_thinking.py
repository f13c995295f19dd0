"""A search never holds up a table, and its workers never outlive the bot."""

import asyncio
import multiprocessing
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest

from bot.engine import Move
from bot.engine.computers import Advice, Sight
from bot.games.shedding.computers import COMPUTERS
from bot.games.shedding.rules.swap import SWAP
from bot.tables.thinking import Thinker
from bot.tables.workers import worker_pool
from tests.support.shedding import Scene

A, B = Move("a"), Move("b")
posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs signals and niceness")


def simple(sight, random):
    return Advice(A, "normal", {"pid": os.getpid()})


def searching(sight, random):
    """Does what its view says."""
    if sight.view == "die":
        os._exit(1)
    if sight.view == "fail":
        raise KeyError("a hidden card")
    while isinstance(sight.view, Path) and not sight.view.exists():
        time.sleep(0.01)
    return Advice(B, "hard", {"pid": os.getpid()})


def ask(thinker, view=None, level="hard", moves=(A, B)):
    computers = {"easy": simple, "normal": simple, "hard": searching}
    return thinker.advise(computers, level, Sight(view, moves, ()), "seed")


@pytest.fixture
def thinker():
    thinker = Thinker(workers=1, patience=60)
    yield thinker
    thinker.close()


async def test_only_hard_leaves_the_process_and_only_when_it_has_a_choice(thinker):
    for inline in (
        ask(thinker, level="easy"),
        ask(thinker, level="normal"),
        ask(thinker, moves=[A]),
    ):
        assert (await inline).facts["pid"] == os.getpid()
    assert (await ask(thinker)).facts["pid"] != os.getpid()


async def test_with_no_workers_hard_runs_inline():
    assert await ask(Thinker(workers=0)) == Advice(B, "hard", {"pid": os.getpid()})


async def test_a_worker_gives_the_same_advice_as_thinking_inline(thinker):
    sight = Scene(SWAP, "red swap red-switch", "blue", "green green", top="red").sight()
    inline = await Thinker(workers=0).advise(COMPUTERS, "hard", sight, "seed")
    assert await thinker.advise(COMPUTERS, "hard", sight, "seed") == inline


async def test_a_late_search_gives_way_to_normal(tmp_path):
    thinker = Thinker(workers=1, patience=0.05)
    try:
        assert (await ask(thinker, tmp_path / "go")).reason == "normal"
    finally:
        (tmp_path / "go").touch()
        thinker.close()


async def test_a_busy_machine_answers_as_normal_at_once_and_searches_again_later(thinker, tmp_path):
    queued = [asyncio.create_task(ask(thinker, tmp_path / "go")) for _ in range(8)]
    await asyncio.sleep(0)
    extra = await ask(thinker)
    (tmp_path / "go").touch()
    assert extra.reason == "normal"
    assert {advice.reason for advice in await asyncio.gather(*queued)} == {"hard"}
    assert (await ask(thinker)).reason == "hard"


async def test_a_broken_pool_is_rebuilt(thinker):
    assert (await ask(thinker, "die")).reason == "normal"
    assert (await ask(thinker)).reason == "hard"


async def test_a_failed_search_is_logged_without_its_message(thinker, caplog):
    assert (await ask(thinker, "fail")).reason == "normal"
    assert "KeyError" in caplog.text
    assert "hidden card" not in caplog.text


async def test_a_closed_thinker_starts_no_workers(thinker):
    thinker.close()
    assert (await ask(thinker)).reason == "normal"


@posix_only
async def test_workers_have_low_priority_and_ignore_ctrl_c(thinker):
    worker = (await ask(thinker)).facts["pid"]
    assert os.getpriority(os.PRIO_PROCESS, worker) == min(19, os.nice(0) + 10)
    os.kill(worker, signal.SIGINT)
    assert (await ask(thinker)).facts.get("pid") == worker


@posix_only
def test_a_worker_that_is_still_starting_ignores_ctrl_c_too():
    others = set(multiprocessing.active_children())
    with worker_pool(1) as pool:
        job = pool.submit(os.getpid)
        (worker,) = set(multiprocessing.active_children()) - others
        os.kill(worker.pid, signal.SIGINT)
        assert job.result() == worker.pid


@posix_only
def test_workers_end_when_their_parent_is_killed():
    program = (
        "import os; from bot.tables.workers import worker_pool; pool = worker_pool(1);"
        "print(pool.submit(os.getpid).result(), flush=True); input()"
    )
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    root = Path(__file__).parent.parent
    with subprocess.Popen([sys.executable, "-c", program], cwd=root, **pipes) as parent:
        assert int(parent.stdout.readline()) != parent.pid
        parent.kill()
        # The worker shares these pipes, so they close only when it has ended too.
        parent.communicate(timeout=30)


async def test_another_search_runs_in_a_worker_or_else_here():
    thinker = Thinker(workers=1)
    try:
        assert await thinker.run(os.getpid) != os.getpid()
    finally:
        thinker.close()
    assert await thinker.run(os.getpid) == os.getpid()
