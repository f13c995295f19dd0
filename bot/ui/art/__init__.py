"""Pictures and emoji, drawn with Pillow. Nothing is drawn until a picture's `draw` is called."""

from bot.ui.art.chart import rating_chart
from bot.ui.art.colors import accent
from bot.ui.art.emoji import any_custom_emoji, card_emoji, color_emoji, emoji_images, use_emoji
from bot.ui.art.shedding import shedding_picture

__all__ = [
    "accent",
    "any_custom_emoji",
    "card_emoji",
    "color_emoji",
    "emoji_images",
    "rating_chart",
    "shedding_picture",
    "use_emoji",
]
