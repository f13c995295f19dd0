"""Many games, shared among the cores and handed back in order."""

from collections import deque
from collections.abc import Generator
from concurrent.futures import Future

from bot.host.simulate.match import Match, Result, play
from bot.tables.workers import worker_pool

# Games sent to a worker at once: enough to pay for the trip, few enough for Ctrl-C to be prompt.
_BATCH = 50
_BATCH_WITH_SEARCH = 1
_QUEUED_PER_WORKER = 8


def results(match: Match, games: int, workers: int) -> Generator[Result, None, None]:
    size = _BATCH_WITH_SEARCH if "hard" in match.levels else _BATCH
    starts = range(0, games, size)
    workers = len(starts[:workers])
    if workers <= 1:
        yield from (play(match, number) for number in range(games))
        return
    pool = worker_pool(workers)
    queued: deque[Future[list[Result]]] = deque()
    try:
        for start in starts:
            queued.append(pool.submit(_play_all, match, range(start, min(start + size, games))))
            if len(queued) >= workers * _QUEUED_PER_WORKER:
                yield from queued.popleft().result()
        while queued:
            yield from queued.popleft().result()
    finally:
        pool.shutdown(cancel_futures=True)


def _play_all(match: Match, numbers: range) -> list[Result]:
    return [play(match, number) for number in numbers]
