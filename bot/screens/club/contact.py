"""Where players find the host's privacy policy, and report a problem."""

from bot.panels.text import lines
from bot.wording import say


def contact_lines(privacy: str | None, support: str | None) -> str | None:
    """A line for each address that the host has set. None if there is neither."""
    if support:
        key = "help.contact.support" if "://" in support else "help.contact.email"
        support = say(key, address=support)
    return lines(privacy and say("help.contact.privacy", address=privacy), support) or None
