"""Taking a lesson by what is on the screen."""

import re

NOT_ANSWERS = ("Skip", "Refresh", "Back", "Undo", "Room", "Your cards")


def pointed_at(text):
    found = re.search(r"👉 Tap \*\*(.+)\*\*", text)
    return found and re.sub("[\\\\\u200b]", "", found[1]).replace("\u00a0", " ")


def next_button(seen):
    """The one that is pointed out, or Next, or else a guess."""
    lit = [b for b in seen.buttons if not b.get("disabled") and b["label"] not in NOT_ANSWERS]
    by_label = {button["label"].replace("\u00a0", " "): button for button in seen.buttons}
    return by_label.get(pointed_at(seen.text) or "Next") or lit[0]


async def follow_lesson(person, seen):
    for _ in range(60):
        if "You win" in seen.text:
            return seen
        seen = await person.tap(seen, next_button(seen))
    raise AssertionError(f"the lesson never ended:\n{seen.text}")
