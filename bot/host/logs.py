"""One log, on standard error, with every secret blanked out."""

import logging
import re
import sys
from urllib.parse import quote

import discord

from bot.host.settings import Settings

HIDDEN = "[hidden]"
# An interaction's token is part of its URLs, and those appear in errors.
_IN_URLS = re.compile(
    r"(/(?:webhooks|interactions)/\d+/)[^/\s?'\"]+|(://[^/\s:@]*:)[^\s/]+(?=@)|(password=)[^\s&]+"
)


class Redactor(logging.Formatter):
    """Works on the finished text, so it covers tracebacks too."""

    def __init__(self, token: str | None) -> None:
        super().__init__("%(asctime)s %(levelname)s %(name)s: %(message)s", "%Y-%m-%d %H:%M:%S")
        self._secrets = {token, quote(token)} if token else set()

    def format(self, record: logging.LogRecord) -> str:
        text = super().format(record)
        for secret in self._secrets:
            text = text.replace(secret, HIDDEN)
        return _IN_URLS.sub(lambda found: found[found.lastindex or 0] + HIDDEN, text)


def start(settings: Settings, level: int = logging.INFO) -> None:
    handler = logging.StreamHandler()
    handler.setFormatter(Redactor(settings.token.get_secret_value() if settings.token else None))
    logging.basicConfig(level=level, handlers=[handler], force=True)
    logging.captureWarnings(True)
    for chatty in ("alembic", "discord.client"):
        logging.getLogger(chatty).setLevel(logging.WARNING)
    # Slapdeck has no use for voice, so its missing libraries deserve no warning.
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    sys.excepthook = lambda kind, error, trace: logging.getLogger("bot").critical(
        "Slapdeck crashed", exc_info=(kind, error, trace)
    )
