"""A finished game as one player saw it: their chances, and the decisions that mattered."""

from bot.club.review.findings import Moment, Point, Review, Swing, review, review_frames

__all__ = ["Moment", "Point", "Review", "Swing", "review", "review_frames"]
