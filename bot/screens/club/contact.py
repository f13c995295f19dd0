"""Where players find the host's privacy policy, and report a problem."""

from bot.host.settings import Settings, is_email
from bot.panels.text import lines
from bot.wording import say


def contact_lines(settings: Settings) -> str | None:
    """A line for each address that the host has set. None if there is neither."""
    privacy, support = settings.privacy_url, settings.support_url
    if support:
        key = "help.contact.email" if is_email(support) else "help.contact.support"
        support = say(key, address=support)
    return lines(privacy and say("help.contact.privacy", address=privacy), support) or None
