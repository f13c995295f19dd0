"""Where players find the host's privacy policy, and report a problem."""

from bot.wording import say


def contact_line(privacy: str | None, support: str | None) -> str | None:
    """One small line with the addresses that the host has set. None if there is neither."""
    if support:
        key = "help.contact.support" if "://" in support else "help.contact.email"
        support = say(key, address=support)
    links = filter(None, (privacy and say("help.contact.privacy", address=privacy), support))
    return f"-# {' · '.join(links)}" if privacy or support else None
