"""Keeping the translations in step with the English. `scripts/translations` runs it."""
