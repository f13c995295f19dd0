"""The real bot on a simulated server, driven as people would: by what is on their screens."""

import asyncio
import pickle
from contextlib import asynccontextmanager
from random import Random
from types import SimpleNamespace
from unittest.mock import patch

import discord
import simcord
from simcord.backend.models import Overwrite
from simcord.builders import ChannelHandle
from simcord.enums import OverwriteType
from simcord.results import ResponseMessage

from bot.client import Slapdeck
from bot.delivery.clock import LoopClock
from bot.delivery.timing import Timing
from bot.host.demo.patches import age_flags, locales
from bot.host.settings import Settings
from bot.panels.art.emoji import use_emoji
from bot.storage import Database
from bot.tables.edit import TableEdit
from bot.tables.thinking import Thinker
from bot.wording import in_language, say
from tests.support.template import ready_made

TIMING = Timing(
    table_gap=0,
    hand_gap=0,
    requests_per_second=1e9,
    retry_after=0,
    report_every=86_400,
    card_emoji=False,
    announce=False,
)


def quick_copy(payload):
    """For simcord, which copies each message many times. `deepcopy` is ten times slower."""
    return pickle.loads(pickle.dumps(payload))


def walk(components):
    for component in components:
        yield component
        yield from walk(component.get("components", ()))


class Seen(ResponseMessage):
    """A message on someone's screen. It follows later edits."""

    @property
    def text(self):
        texts = [part["content"] for part in walk(self._message.components) if part["type"] == 10]
        return "\n".join(filter(None, [self.content, *texts])).replace("\u00a0", " ")

    @property
    def buttons(self):
        return [part for part in walk(self.components) if part["type"] == 2]

    @property
    def menus(self):
        return [part for part in walk(self.components) if part["type"] in (3, 5, 8)]

    @property
    def labels(self):
        return [button["label"] for button in self.buttons]

    @property
    def moves(self):
        """The enabled buttons that make a move, but for Back and Undo."""
        return [
            button
            for button in self.buttons
            if button["custom_id"].startswith("move:")
            and not button.get("disabled")
            and not button["custom_id"].endswith(":undo")
        ]

    @property
    def pinged(self):
        return self._message.mention_user_ids

    def button(self, label):
        exact = [button for button in self.buttons if button["label"] == label]
        found = exact or [button for button in self.buttons if button["label"].startswith(label)]
        assert found, f"no {label!r} among {self.labels} in:\n{self.text}"
        return found[0]


class Member:
    """One person. Each action gives the message that answered it, and is checked for an answer."""

    def __init__(self, club, actor, channel):
        self.club, self.actor, self.channel = club, actor, channel
        self.id, self.name = actor.id, actor.name

    def within(self, channel):
        return Member(self.club, self.actor, channel)

    async def command(self, name, /, **options):
        return self._answer(await self.actor.slash(self.channel, name, **options))

    async def tap(self, message, label):
        """`label` is the start of a button's label, or a button from `Seen.buttons`."""
        button = message.button(label) if isinstance(label, str) else label
        return self._answer(await self.actor.click(message, custom_id=button["custom_id"]))

    async def tap_stale(self, message, button):
        """Tap a button as a lagging phone still shows it, whatever the message holds by now."""
        stored = message._message
        now = stored.components
        shown = [{"type": 1, "components": [{**button, "disabled": False}]}]
        stored.components = shown
        try:
            return await self.tap(message, button)
        finally:
            if stored.components is shown:
                stored.components = now

    async def pick(self, message, *values, menu=""):
        """Pick from the first menu whose id contains `menu`."""
        found = next(part for part in message.menus if menu in part["custom_id"])
        return self._answer(await self.actor.select(message, values, custom_id=found["custom_id"]))

    async def slap(self, message=None, emoji="✋"):
        await self.actor.react(message or self.club.race(self.channel), emoji)

    @property
    def screen(self):
        return self.club.messages(self.channel, self)

    @property
    def hand(self):
        title = in_language(self.club.locales.get(self.id), say, "hand.title_private", game="\0")
        hands = [seen for seen in self.screen if seen.text.startswith(title.partition("\0")[0])]
        return hands[-1] if hands else None

    def _answer(self, result):
        assert result.acknowledged, "the tap was never answered"
        self.last = result
        shown = result.followups[-1] if result.followups else result.response
        return Seen(self.club.env, shown._message) if shown else None


class Club:
    def __init__(self, env, make_bot, restricted, spoken):
        self.env, self._make_bot, self._restricted = env, make_bot, restricted
        # Discord's locales, by a person's or a server's id.
        self.locales = spoken
        self.guild = env.create_guild()
        self.channel = self.guild.create_text_channel("cards")

    @property
    def bot(self):
        return self.env.bot

    async def member(self, name, *, moderator=False, nick=None):
        rights = discord.Permissions(manage_guild=True, manage_messages=True)
        roles = [self.guild.create_role("mods", permissions=rights)] if moderator else []
        actor = self.guild.add_member(self.env.create_user(name), roles=roles, nick=nick)
        await self.env.settle()
        return Member(self, actor, self.channel)

    async def members(self, *names):
        return [await self.member(name) for name in names]

    async def restrict(self, channel=None, on=True):
        """Mark a channel age-restricted, or take the mark away."""
        channel = channel or self.channel
        (self._restricted.add if on else self._restricted.discard)(channel.id)
        self.env.backend.announce_channel_update(channel.id)
        await self.env.settle()

    async def deny(self, *permissions):
        """Withhold exactly these from the bot in the main channel."""
        denied = discord.Permissions(**dict.fromkeys(permissions, True)).value
        overwrite = Overwrite(self.bot.user.id, OverwriteType.MEMBER, 0, denied)
        self.env.backend.set_overwrite(self.channel.id, overwrite)
        await self.env.settle()

    async def thread(self, parent=None, private=False, owner=None):
        parent_id, kind = (parent or self.channel).id, 12 if private else 11
        owner_id = (owner or self.bot.user).id
        made = self.env.backend.create_thread(parent_id, "side", owner_id, type=kind)
        await self.env.settle()
        return ChannelHandle(self.env, self.guild, made)

    async def wait(self, seconds):
        await self.env.advance_time(seconds)

    async def restart(self, **settings):
        """As after a kill: the old bot gets no chance to tidy up."""
        await self.env.restart_bot(self._make_bot(**settings))

    def messages(self, channel=None, viewer=None):
        stored = self.env.backend.messages.get((channel or self.channel).id, {})
        shown = [m for m in stored.values() if m.visible_to(viewer.id if viewer else None)]
        return [Seen(self.env, message) for message in sorted(shown, key=lambda m: m.id)]

    def tables(self, channel=None):
        return [seen for seen in self.messages(channel) if seen.flags.components_v2]

    def table(self, channel=None):
        """The newest public panel."""
        return self.tables(channel)[-1]

    def race(self, channel=None):
        races = [seen for seen in self.messages(channel) if seen.text.startswith("# SLAP!")]
        return races[-1] if races else None

    def live(self, channel=None):
        channel_id = (channel or self.channel).id
        return self.bot.tables.at(channel_id) or self.bot.tables.at(-channel_id)

    async def start(self, host, *others, command="play", **options):
        """Open a lobby, seat everyone and start. `rules` are picked under House rules."""
        rules = options.pop("rules", {})
        await host.command(command, **options)
        lobby = self.table(host.channel)
        for other in others:
            await other.tap(lobby, "Join")
        if rules:
            house = await host.tap(lobby, "House rules")
            for rule, value in rules.items():
                await host.pick(house, value, menu=f":{rule}")
        await host.tap(lobby, "Start")

    async def rig(self, lay_out, channel=None):
        """Replace the game's state by `lay_out(state)`, to reach a position quickly."""
        runner = self.live(channel)

        def replace_state(edit: TableEdit):
            edit.record(None, "", (lay_out(edit.table.state), ()))

        with self.env._bot_scope():
            task = asyncio.ensure_future(runner.do(replace_state))
        await self.env.settle()
        await task

    async def play_out(self, *people, seed=0, until=lambda: False):
        """Tap lit buttons at random, and slap, until the table closes."""
        random, channel = Random(seed), people[0].channel
        for _ in range(5000):
            if self.live(channel) is None or until():
                return
            if race := self.race(channel):
                await self.wait(0.3)
                for person in random.sample(people, len(people)):
                    if self.race(channel) and self.race(channel).id == race.id:
                        await (person.tap(race, "Slap") if race.buttons else person.slap(race))
            ready = [person for person in people if person.hand and person.hand.moves]
            if ready:
                await ready[0].tap(ready[0].hand, random.choice(ready[0].hand.moves))
            elif not self.race(channel) and self.live(channel):
                await self.wait(1)
        raise AssertionError("the game never ended")


@asynccontextmanager
async def open_club(database, seed=0, timing=TIMING, **settings):
    """Time passes only in `club.wait`. Computers move at once unless `pace` is given."""
    db = await Database.open(ready_made(database))
    random = Random(seed)

    def make_bot(db=db, **changes):
        chosen = {"pace": 0, "shard_count": 1, "database": str(database)} | settings | changes
        return Slapdeck(Settings(**chosen), db, timing, Thinker(workers=0), random)

    env = simcord.Env(make_bot(), check_errors=False, settle_timeout=120)
    schedule = LoopClock.later

    def later(clock, seconds, job):
        """simcord would wait out a short timer in real time, and so lose every race."""
        timer = schedule(clock, seconds, job)
        for record in env._work.callbacks[-1:] if seconds > 0 else ():
            if record.when is not None and record.real_handle:
                record.real_handle.cancel()
        return timer

    try:
        with (
            age_flags() as restricted,
            locales() as spoken,
            patch.object(LoopClock, "later", later),
            patch.dict(simcord.Env._settle_internal.__kwdefaults__, idle=0.0001),
            patch("simcord.components.deepcopy", quick_copy),
            patch("simcord.results.deepcopy", quick_copy),
            patch("simcord.gateway.copy", SimpleNamespace(deepcopy=quick_copy)),
            patch("simcord.http.router.copy", SimpleNamespace(deepcopy=quick_copy)),
        ):
            await env.start()
            try:
                club = Club(env, make_bot, restricted, spoken)
                await env.settle()
                yield club
            finally:
                await env.shutdown()
    finally:
        # The card emoji belong to the process, and would show in later tests.
        use_emoji({})
        await db.close()
