"""Opening a lobby, for any game: the server's say, a thread if wanted, and the first post."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace

from bot.client import Slapdeck
from bot.delivery.errors import Undelivered
from bot.delivery.invite import invite_link
from bot.delivery.languages import public_language
from bot.delivery.places import check_can_post, in_private_thread, open_thread, thread_problem
from bot.delivery.server_rules import check_allowed, table_options
from bot.delivery.throttle import Urgency
from bot.engine.computers import Level
from bot.panels.panel import Button, Note
from bot.panels.text import plain
from bot.screens.table.calls import hand_button, next_game_button
from bot.screens.table.controls import Join, PingMe, PlayHere, RuleChoices
from bot.storage import StorageFailure
from bot.tables import limits, lobby
from bot.tables.edit import TableEdit
from bot.tables.place import Place
from bot.tables.records import PaceName
from bot.tables.runner import TableRunner
from bot.tables.shards import TIMESTAMP_SHIFT
from bot.wording import Refusal, in_language, say, speaking
from cogs import guards
from cogs.routing import Prompt, Reply

ANNOUNCE_MINUTES = 10
USUAL_COMPUTERS = 3
# As many mentions as fit in one message.
MOST_PINGED = 80
_LEASES = 1_000_003


async def open_table(
    bot: Slapdeck,
    reply: Reply,
    game: str,
    rules: Mapping[str, str] | None = None,
    computers: int = 0,
    level: Level = "normal",
    thread: bool | None = None,
    best_of: int | None = None,
    pace: PaceName = "live",
) -> None:
    """Seat the caller in a new lobby. `thread` None follows the pace and the server."""
    slow = None if pace == "live" else pace
    most = bot.games[game].game.seats(rules or {})[-1] - 1
    if reply.place.alone and not computers:
        alone = PlayHere(game, min(most, USUAL_COMPUTERS), level, best_of or 0, RuleChoices(), slow)
        link = invite_link(bot.application_id or 0)
        raise Prompt(
            "refusal.only_you", Button(say("lobby.play_alone"), alone, "primary"), link=link
        )
    if reply.interaction.context.dm_channel and not computers:
        # Nobody else can come into the bot's own DM.
        computers = min(most, USUAL_COMPUTERS)
    await guards.not_banned(bot, reply)
    server = await bot.db.servers.settings(reply.guild_id)
    check_allowed(bot, server, reply.place, game)
    seconds, spoken = bot.settings.turn_seconds, public_language(server, reply)
    options = table_options(server, bot.games[game].game, seconds, pace, spoken)
    draft = bot.tables.draft(
        reply.place, game, reply.person, options, rules or {}, computers, level, best_of
    )
    # A preference for threads gives way where there can be none.
    usual = (server.threads or slow) and not thread_problem(reply.interaction)
    if not reply.place.parent_id and (usual if thread is None else thread):
        chosen = RuleChoices((rules or {}).items())
        here = PlayHere(game, computers, level, best_of or 0, chosen, slow)
        runner = await _open_in_thread(bot, reply, draft, Button(say("lobby.play_here"), here))
    else:
        runner = await open_here(bot, reply, draft)
    private = reply.place.private or in_private_thread(reply.interaction)
    if options.pings and not (computers or private or runner.game.adults_only):
        with suppress(Undelivered, StorageFailure), speaking(spoken):
            await _announce(bot, reply, runner)


async def open_here(bot: Slapdeck, reply: Reply, draft: TableEdit) -> TableRunner:
    if other := await bot.tables.here(reply.place):
        if other.table.place.private:
            # Its clock may have stopped for want of a token, and a deserted table must end.
            bot.presenter.display(other).tapped(reply)
        raise _busy(other, reply)
    if not reply.place.private:
        await check_can_post(bot, bot.api, reply.interaction)
    await limits.check_host(bot.tables.ports, reply.user_id)
    runner = await bot.tables.open(draft)
    if not await bot.presenter.display(runner).open(reply):
        await reply.update(Note(say("lobby.opened")))
    return runner


def _busy(other: TableRunner, reply: Reply) -> Prompt:
    """Offers only a way in that would work."""
    table, where = (
        other.table,
        "_private" if reply.place.private else "_thread" if reply.place.parent_id else "",
    )
    if table.player(reply.user_id) is not None:
        return Prompt(f"refusal.busy{where}", hand_button(table))
    try:
        lobby.join(TableEdit(table, other.game), reply.person)
    except Refusal as refusal:
        if table.started:
            spare = lobby.seats_to_spare(table, other.game) and reply.user_id not in table.barred
            return Prompt(f"refusal.playing{where}", *([next_game_button(table)] if spare else []))
        return Prompt(refusal.reason, **refusal.facts)
    return Prompt(f"refusal.busy{where}", Button(say("lobby.join"), Join(table.id)))


async def _open_in_thread(
    bot: Slapdeck, reply: Reply, draft: TableEdit, instead: Button
) -> TableRunner:
    here, name, spoken = reply.place, reply.person.name, draft.table.options.language
    title = in_language(spoken, say, "lobby.thread_name", game=draft.game.title, name=name)
    # Before the thread, so that a refusal leaves no empty one behind.
    await limits.check_host(bot.tables.ports, reply.user_id)
    await limits.check_server(bot.tables.ports, draft.table)
    try:
        thread_id = await open_thread(bot.api, reply.interaction, title, draft.table.slow)
    except Refusal as refusal:
        raise Prompt(refusal.reason, instead, **refusal.facts) from None
    draft.table = replace(draft.table, place=Place(here.guild_id, thread_id, here.channel_id))
    runner = await bot.tables.open(draft)
    with speaking(spoken):
        await reply.public(Note(say("lobby.opened_in_thread", name=plain(name), thread=thread_id)))
    return runner


async def _announce(bot: Slapdeck, reply: Reply, runner: TableRunner) -> None:
    subscribers = await bot.db.servers.subscribers(reply.guild_id)
    people = [user for user in subscribers if user != reply.user_id][:MOST_PINGED]
    # A lease for each of a fixed set of slots, so that no server's id is kept for this.
    lease = f"announce/{(reply.guild_id >> TIMESTAMP_SHIFT) % _LEASES}"
    if people and await bot.db.meta.claim(lease, bot.clock.now(), ANNOUNCE_MINUTES * 60):
        channel, who = runner.table.place.channel_id, " ".join(f"<@{user}>" for user in people)
        name = plain(reply.person.name)
        text = say("lobby.announce", name=name, game=runner.game.title, channel=channel, who=who)
        stop = Button(say("lobby.stop_pings"), PingMe("off"), emoji="🔕")
        note = Note(text, (stop,), tuple(people))
        await bot.api.send(reply.place.channel_id, note, f"open{runner.table.id}", Urgency.POST)
