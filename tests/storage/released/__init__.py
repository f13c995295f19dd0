"""A database as each released schema left it. `python -m tests.storage.released` adds today's."""
