"""The rules, in pages that each fit a phone's screen."""

from collections.abc import Sequence

from bot.games.swing.rules import HASHTAGS, hashtag_name, hashtag_text, starters
from bot.panels.game_screens import Page
from bot.panels.text import lines
from bot.wording import say

PAGES = ("start", "turn", "seduction", "winning", "glossary", "hashtags", "decks", "rulings")


def pages() -> Sequence[Page]:
    hashtags = lines(*(f"**{hashtag_name(tag)}** {hashtag_text(tag)}" for tag in HASHTAGS))
    decks = lines(*(f"- **{deck.title}**: {deck.blurb}" for deck in starters().values()))
    return [
        Page(
            say(f"swing_rules.{page}.title"),
            say(f"swing_rules.{page}.text", hashtags=hashtags, starters=decks).strip(),
        )
        for page in PAGES
    ]
