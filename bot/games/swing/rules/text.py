"""A card's rules text, generated from its effects so that the two cannot disagree."""

from bot.games.swing.rules.cards import HASHTAGS, Card, Count, Effect, Hashtag, Kind, TableEdit
from bot.wording import listed, say


def numbers(prowess: int, endurance: int) -> str:
    """As in 2P/1E."""
    return say("swing.text.numbers", prowess=prowess, endurance=endurance)


def hashtag_name(hashtag: Hashtag) -> str:
    return say(f"swing.hashtag.{hashtag}.name")


def hashtag_text(hashtag: Hashtag) -> str:
    return say(f"swing.hashtag.{hashtag}.text")


def type_name(card: Card) -> str:
    return say(f"swing.type.{card.type}")


def rules_text(card: Card, reminders: bool = False) -> str:
    """All that a card does, but not its name, type or cost. Reminders explain its Hashtags."""
    hashtags = [hashtag_name(hashtag) for hashtag in card.hashtags]
    parts = []
    if card.inspiration:
        parts.append(say("swing.text.inspiration", count=card.inspiration))
    if card.equips:
        gains = [signed("+", card.prowess, card.endurance), *hashtags]
        parts.append(say("swing.text.equips", gains=listed(filter(None, gains))))
    if card.seduces:
        body = " ".join([numbers(card.prowess, card.endurance), *hashtags])
        parts.append(say(f"swing.text.body.{card.type}", body=body))
    if card.arrives:
        parts.append(say("swing.text.arrives", effects=_effects(card, card.arrives)))
    if card.tagged:
        parts.append(say(f"swing.text.tagged.{card.type}", effects=_effects(card, card.tagged)))
    if card.when:
        parts.append(trigger_text(card))
    if reminders:
        parts += [
            say("swing.text.reminder", name=hashtag_name(hashtag), text=hashtag_text(hashtag))
            for hashtag in card.hashtags
        ]
    return " ".join(parts)


def trigger_text(card: Card) -> str:
    if not (when := card.when):
        return ""
    moment = "place" if when.of == "location" else when.on
    use = "arrives" if when.on == "arrival" else "yours"
    which = f"{use}_other" if when.of in card.kinds else use
    return say(
        f"swing.text.when.{moment}",
        card=_kind(when.of, which) if when.of else "",
        effects=say(
            "swing.text.buff_it",
            change=listed(
                signed("+", e.prowess, e.endurance) for e in when.effects if e.do == "buff"
            ),
        )
        if when.on in ("seduce", "resist")
        else _effects(card, when.effects),
    )


def _kind(kind: Kind, use: str, count: int = 1) -> str:
    """A kind of card, in the form that one sentence needs: other languages inflect it."""
    if kind in HASHTAGS:
        return say(
            f"swing.text.kind.hashtag.{use}", name=say(f"swing.hashtag.{kind}.name"), count=count
        )
    return say(f"swing.text.kind.{kind}.{use}", count=count)


def _counted(card: Card, effect: str, per: Count | None, most: str) -> str:
    if per is None:
        return effect
    besides = per.among == "room" and per.of in card.kinds and not card.when
    cards = _kind(per.of, "per_other" if besides else "per", per.every)
    return say(f"swing.text.per.{per.among}", effect=effect, cards=cards, most=most)


def signed(sign: str, prowess: int, endurance: int) -> str:
    parts = [
        prowess and say("swing.text.prowess", amount=f"{sign}{prowess}"),
        endurance and say("swing.text.endurance", amount=f"{sign}{endurance}"),
    ]
    return "/".join(part for part in parts if part)


def _effects(card: Card, effects: tuple[Effect, ...]) -> str:
    return listed(_effect(card, effect) for effect in effects)


def _effect(card: Card, effect: Effect) -> str:
    if isinstance(effect, TableEdit):
        change = signed("−" if effect.do == "debuff" else "+", effect.prowess, effect.endurance)
        return say(f"swing.text.change.{effect.do}", change=change)
    if effect.do == "draw":
        return say(f"swing.text.draw.{effect.who}", count=effect.cards)
    if effect.do == "recover":
        return _kind(effect.of, "recover")
    if effect.do == "grow":
        change = signed("+", effect.prowess, effect.endurance)
        times = effect.per.most if effect.per else 1
        most = signed("+", effect.prowess * times, effect.endurance * times)
        return _counted(card, say(f"swing.text.grow.{effect.who}", change=change), effect.per, most)
    its_host = card.aim == "their_card" and effect.who in ("them", "both")
    gift = say(f"swing.text.pleasure.{effect.who}{'_its_host' * its_host}", points=effect.points)
    return _counted(
        card, gift, effect.per, str(effect.points * (effect.per.most if effect.per else 1))
    )
