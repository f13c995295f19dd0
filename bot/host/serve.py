"""`slapdeck run`: the bot, from its checks to its clean stop."""

import asyncio
import logging

from bot.client import Slapdeck
from bot.delivery.token_requests import token_requests
from bot.host import endpoints
from bot.host.doctor import check_data_files, examine_database
from bot.host.runlock import sole_host
from bot.host.settings import Settings
from bot.storage import Database
from bot.storage.integrity import mend_totals

log = logging.getLogger(__name__)


async def serve(settings: Settings) -> None:
    token = endpoints.token_of(settings)
    check_data_files()
    await examine_database(settings)
    # Before the database is opened, so that a refused start migrates nothing.
    async with sole_host(settings):
        async with endpoints.signed_in(settings) as client:
            gateway = await endpoints.find_gateway(client, settings)
        db = await Database.open(settings.database)
        log.info("Starting for %s, with the database %s", settings.shards, db.link.name)
        mending = asyncio.create_task(mend_totals(db.link, settings.shards))
        try:
            bot = Slapdeck(settings, db)
            async with token_requests(bot.http.user_agent, bot.timing.patience), bot:
                endpoints.retry_sign_in(bot)
                endpoints.pin_gateway(bot, gateway)
                with endpoints.explained():
                    await bot.start(token)
        finally:
            mending.cancel()
            await asyncio.wait([mending])
            await db.close()
