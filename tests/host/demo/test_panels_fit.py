"""/help and the deck builder's panels at their fullest, measured in a phone-sized browser."""

from bot.games.swing.rules import DECK_SIZE, pool, rules_text, starters
from bot.games.swing.screens.decks import NAME_LENGTH, key_of
from bot.host.demo.window import Window
from bot.storage.decks import MOST_DECKS
from cogs.swing import trials
from tests.cogs.swing.support import adult
from tests.cogs.swing.test_builder import look_at, new_draft
from tests.host.demo.browser import NEEDS_CHROMIUM, PHONE, idle, phone
from tests.support.club import open_club

NAME = "A rather long name for a deck number"[: NAME_LENGTH - 2]


async def fullest_panels(club, ada):
    cards = sorted(pool().values(), key=lambda card: -len(card.name))
    limited = [c for c in cards if c.pleases_self or (c.type == "location" and not c.basic)]
    varied = {card.id: 1 for card in [c for c in cards if c not in limited][: DECK_SIZE - 1]}
    varied[next(c.id for c in cards if c.basic and c.id not in varied)] = DECK_SIZE - len(varied)
    for number in range(MOST_DECKS):
        await club.bot.db.decks.save(ada.id, f"{NAME}{number}", varied)

    async def opened(key):
        return await ada.pick(await ada.command("swing deck"), key)

    faulty = await club.bot.db.drafts.begin(ada.id, NAME, {card.id: 4 for card in limited})
    await club.bot.db.drafts.change(ada.id, faulty.draft_id, lambda same: same)

    async def draft():
        return await ada.pick(await ada.command("swing deck"), faulty.draft_id, menu="draft")

    wordiest = max(cards, key=lambda card: len(card.name + rules_text(card)))
    mine = key_of(f"{NAME}0")
    return {
        "shelf": await ada.command("swing deck"),
        "empty": await new_draft(ada),
        "filled": await ada.tap(await new_draft(ada), "Fill the rest"),
        "faults": await draft(),
        "browsing": await ada.tap(await draft(), "Add cards"),
        "card": await look_at(ada, await draft(), wordiest),
        "deck": await opened(mine),
        "starter": await opened(max(starters().values(), key=lambda s: len(s.cards)).key),
        "shown": (shown := await ada.tap(await opened(mine), "Show channel")),
        "trial": await ada.tap(await opened(mine), "Try it"),
        "search": await ada.command("swing cards", card="debuff"),
        "copied": await ada.tap(shown, "Copy"),
    }


async def measured(club, person, panels):
    heights = {}
    async with Window(club.env, club.channel, person.actor) as window, phone() as page:
        await page.goto(window.url)
        await idle(page)
        for name, seen in panels.items():
            shown = page.locator(f'article[data-message-id="{seen.id}"]')
            await shown.scroll_into_view_if_needed()
            await page.wait_for_function(
                "shown => [...shown.querySelectorAll('img')].every(img => img.complete)",
                arg=await shown.element_handle(),
            )
            heights[name] = (await shown.bounding_box())["height"]
    return heights


@NEEDS_CHROMIUM
async def test_each_panel_fits_a_phone(tmp_path, monkeypatch):
    monkeypatch.setattr(trials, "GAMES", len(starters()))
    async with open_club(tmp_path / "club.db", games=("swing",)) as club:
        await club.restrict()
        ada = await adult(club, "Ada")
        heights = await measured(club, ada, await fullest_panels(club, ada))
    assert max(heights.values()) <= PHONE["height"], heights


@NEEDS_CHROMIUM
async def test_the_wordiest_cards_fit_a_phone(tmp_path):
    cards = sorted(pool().values(), key=lambda card: len(rules_text(card, True) + card.flavour))
    async with open_club(tmp_path / "club.db", games=("swing",)) as club:
        await club.restrict()
        ada = await adult(club, "Ada")
        panels = {c.name: await ada.command("swing cards", card=c.name) for c in cards[-3:]}
        heights = await measured(club, ada, panels)
    assert max(heights.values()) <= PHONE["height"], heights


@NEEDS_CHROMIUM
async def test_help_fits_a_phone(tmp_path):
    links = {"privacy_url": "https://example.com/privacy", "support_url": "https://example.com"}
    games = ("swap", "switchedup", "swing")
    async with open_club(tmp_path / "club.db", games=games, **links) as club:
        await club.restrict()
        ada = await adult(club, "Ada")
        heights = await measured(club, ada, {"help": await ada.command("help")})
    assert heights["help"] <= PHONE["height"]
