"""Figures for Prometheus. They count things, and name no server and no person."""

import logging
from collections.abc import AsyncIterator, Iterator
from contextlib import asynccontextmanager

from aiohttp import web
from prometheus_client import CollectorRegistry, Histogram, Info, ProcessCollector
from prometheus_client.aiohttp import make_aiohttp_handler
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, Metric
from prometheus_client.registry import Collector

from bot import __version__
from bot.client import Slapdeck
from bot.host import HostError
from bot.host.heartbeat import Heartbeat
from bot.storage.backups import Backups

log = logging.getLogger(__name__)

# Discord gives up on a tap after 3 seconds.
ANSWER_BUCKETS = (0.05, 0.1, 0.2, 0.3, 0.5, 1, 2, 3)


class _Readings(Collector):
    def __init__(self, bot: Slapdeck, heartbeat: Heartbeat, backups: Backups) -> None:
        self._bot, self._heartbeat, self._backups = bot, heartbeat, backups

    def collect(self) -> Iterator[Metric]:
        bot = self._bot
        backed_up = max((backup.made_at for backup in self._backups.newest_first()), default=0)
        for name, meaning, value in (
            ("healthy", "1 while players can reach the bot", int(self._heartbeat.well.is_set())),
            ("servers", "Servers of this process", len(bot.guilds)),
            ("tables", "Tables in memory", len(bot.tables)),
            ("gateway_latency_seconds", "Round trip to Discord's gateway", bot.latency),
            ("last_backup_timestamp_seconds", "When the newest backup was made", backed_up),
        ):
            yield GaugeMetricFamily(f"slapdeck_{name}", meaning, value)
        yield CounterMetricFamily(
            "slapdeck_rate_limit_wait_seconds",
            "Time that requests have waited for the global rate limit",
            bot.report.waited_in_all,
        )


@asynccontextmanager
async def serving(
    host: str, port: int, bot: Slapdeck, heartbeat: Heartbeat, backups: Backups
) -> AsyncIterator[None]:
    registry = CollectorRegistry()
    registry.register(_Readings(bot, heartbeat, backups))
    ProcessCollector(registry=registry)
    Info("slapdeck", "The release", registry=registry).info({"version": __version__})
    bot.report.on_answer = Histogram(
        "slapdeck_answer_seconds",
        "Time from a tap or command to its answer",
        buckets=ANSWER_BUCKETS,
        registry=registry,
    ).observe
    app = web.Application()
    app.router.add_get("/metrics", make_aiohttp_handler(registry))
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    site = web.TCPSite(runner, host, port)
    try:
        try:
            await site.start()
        except OSError as error:
            raise HostError(
                f"Cannot serve metrics at {site.name} ({error.strerror}): check "
                "SLAPDECK_METRICS_PORT and SLAPDECK_METRICS_HOST."
            ) from None
        log.info("Serving metrics at %s/metrics", site.name)
        yield
    finally:
        await runner.cleanup()
