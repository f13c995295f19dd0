"""`slapdeck run`: the bot, from its checks to its clean stop."""

import asyncio
import logging
from collections.abc import AsyncIterator, Coroutine
from contextlib import AsyncExitStack, asynccontextmanager, suppress
from typing import Any

from bot import __version__
from bot.client import Slapdeck
from bot.delivery.token_requests import token_requests
from bot.host import endpoints
from bot.host.backups import backups_of, keep_backing_up
from bot.host.doctor import check_data_files, examine_database
from bot.host.heartbeat import Heartbeat
from bot.host.runlock import sole_host
from bot.host.settings import Settings
from bot.storage import Database, DatabaseUnusable, heartbeats
from bot.storage.database import link_to
from bot.storage.integrity import mend_totals

log = logging.getLogger(__name__)


async def serve(settings: Settings) -> None:
    token = endpoints.token_of(settings)
    check_data_files()
    await examine_database(settings)
    # Before the database is opened, so that a refused start migrates nothing.
    async with sole_host(settings), AsyncExitStack() as running:
        # A new database has no heartbeats.
        with suppress(DatabaseUnusable):
            async with link_to(settings.database) as link:
                await heartbeats.forget(link, settings.shards)
        async with endpoints.signed_in(settings) as client:
            gateway = await endpoints.find_gateway(client, settings)
        backups = backups_of(settings)
        db = await Database.open(
            settings.database, backups.before_upgrade if settings.backups else None
        )
        running.push_async_callback(db.close)
        log.info("Starting for %s, with the database %s", settings.shards, db.link.name)
        log.info("This is Slapdeck %s", __version__)
        bot = Slapdeck(settings, db)
        await running.enter_async_context(token_requests(bot.http.user_agent, bot.timing.patience))
        await running.enter_async_context(bot)
        heartbeat = Heartbeat(bot)
        if settings.metrics_port:
            from bot.host.metrics import serving

            await running.enter_async_context(
                serving(settings.metrics_host, settings.metrics_port, bot, heartbeat, backups)
            )
        jobs = [
            mend_totals(db.link, settings.shards),
            heartbeat.keep_beating(),
            keep_backing_up(settings),
        ]
        if settings.monitor_url:
            jobs.append(heartbeat.keep_pinging(settings.monitor_url))
        for job in jobs:
            await running.enter_async_context(_in_background(job))
        endpoints.retry_sign_in(bot)
        endpoints.pin_gateway(bot, gateway)
        with endpoints.explained():
            await bot.start(token)


@asynccontextmanager
async def _in_background(job: Coroutine[Any, Any, None]) -> AsyncIterator[None]:
    def report(ended: asyncio.Task[None]) -> None:
        if not ended.cancelled() and (error := ended.exception()):
            log.error("A background job failed", exc_info=error)

    task = asyncio.create_task(job)
    task.add_done_callback(report)
    try:
        yield
    finally:
        task.cancel()
        await asyncio.wait([task])
