"""Playing with a card set that is not shipped."""

import shutil
from contextlib import contextmanager
from unittest.mock import patch

from bot.games.swing.rules import card_names, catalogue, pool, sets, starters


def _forget():
    for cached in (sets.card_sets, catalogue, pool, starters, card_names._by_name):
        cached.cache_clear()


@contextmanager
def later_set(folder, **files):
    """The shipped sets, copied into `folder`, and one more with these files."""
    root = folder / "sets"
    shutil.copytree(sets.FOLDER, root)
    (new := root / str(sets.newest_set() + 1)).mkdir()
    for name, text in files.items():
        (new / f"{name}.toml").write_text(text, encoding="utf-8")
    try:
        with patch.object(sets, "FOLDER", root):
            _forget()
            yield root
    finally:
        _forget()


def dearer_locksmith(folder):
    """Changes one card and retires another. Starters that held them are listed again."""
    swaps = {"locksmith": "locksmith-2", "swoon": "weak-at-the-knees"}
    decks = ""
    for key, deck in starters().items():
        cards = {card: n for card, n in deck.cards.items() if card not in swaps}
        cards["hot-tub"] = cards.get("hot-tub", 0) + 80 - sum(cards.values())
        decks += f'[{key}]\nname = "{deck.name}"\nblurb = "New."\n[{key}.cards]\n'
        decks += "".join(f"{card} = {n}\n" for card, n in cards.items() if n)
    return later_set(
        folder,
        set="[retires]\n" + "".join(f'{old} = "{new}"\n' for old, new in swaps.items()),
        guests='[locksmith-2]\nname = "Locksmith"\ncost = 4\nendurance = 1\nflavour = "Dear."',
        starters=decks,
    )
