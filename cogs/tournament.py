"""/tournament, and the buttons of a tournament's post. /swing borrows them for its own game."""

from contextlib import suppress
from functools import partial
from typing import Literal

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import Slapdeck
from bot.club.tournaments import entry, rounds
from bot.club.tournaments.starts import LONGEST_TEXT, Question, read_start
from bot.club.tournaments.state import (
    BREAK_SECONDS,
    ID_LENGTH,
    MOST_ROUNDS,
    ROUND_SECONDS,
    Entrant,
    Plan,
    Tournament,
)
from bot.delivery.invite import lacking
from bot.delivery.languages import public_language
from bot.delivery.server_rules import check_allowed
from bot.delivery.tournaments.post import drawn
from bot.delivery.tournaments.tables import PERMISSIONS
from bot.engine.capabilities import DeckBuilding
from bot.panels.controls import Control
from bot.panels.panel import Button, Menu, Note, Option, panel
from bot.panels.text import lines
from bot.screens.club.tournament import rules_panel, starts_text
from bot.screens.club.tournament_controls import (
    CreateTournament,
    JoinTournament,
    OfferEntryDecks,
    OfTournament,
    ShowTournament,
    StartTournament,
    TournamentRules,
    Withdraw,
)
from bot.storage import StorageFailure
from bot.tables.records import PaceName
from bot.tables.workers import slow_work
from bot.wording import Refusal, say
from cogs import gate, guards
from cogs.play import OPEN_GAMES, chosen_game
from cogs.routing import Cog, Prompt, Reply, follow, guarded, on_control

Format = Literal["swiss", "knockout"]
Rounds = app_commands.Range[int, 1, MOST_ROUNDS]
Starts = app_commands.Range[str, 1, LONGEST_TEXT]
OPTIONS = {
    name: say(f"tournament.option.{name}")
    for name in ("kind", "rounds", "pace", "starts", "repeat")
}
# Of a game that seats more than two.
TABLE_SIZES = (3, 5)


def _organises(reply: Reply) -> bool:
    can = reply.interaction.permissions
    return can.manage_events or can.manage_guild or can.administrator


async def organisers(bot: Slapdeck, reply: Reply, tap: Control | None) -> None:
    await guards.with_bot(bot, reply, tap)
    if not _organises(reply):
        raise Refusal("tournament.not_allowed")


async def organisers_of_game(bot: Slapdeck, reply: Reply, tap: CreateTournament) -> None:
    await guards.by_game(bot, reply, tap)
    await organisers(bot, reply, tap)


async def by_tournament(bot: Slapdeck, reply: Reply, tap: OfTournament) -> Tournament:
    """The stored game decides whether the gate applies, never the control."""
    stored = await bot.db.tournaments.get(tap.tournament_id)
    if stored is None or stored.tournament.guild_id != reply.guild_id:
        raise Refusal("tournament.gone")
    t = stored.tournament
    if t.plan.game not in bot.games:
        raise Refusal("refusal.game_off")
    if bot.games[t.plan.game].game.adults_only:
        await gate.check(bot, reply, tap)
    return t


class Tournaments(Cog):
    # No default permissions: anyone may use `show`.
    group = app_commands.Group(name="tournament", description=say("tournament.command.group"))

    @group.command(name="create", description=say("tournament.command.create"))
    @app_commands.describe(game=say("help.option.game"), **OPTIONS)
    @app_commands.rename(kind="format")
    @app_commands.choices(game=OPEN_GAMES)
    @guarded(organisers)
    async def create_command(
        self,
        interaction: discord.Interaction[Slapdeck],
        game: str | None = None,
        kind: Format = "swiss",
        rounds: Rounds | None = None,
        pace: PaceName = "live",
        starts: Starts | None = None,
        repeat: bool = False,
    ) -> None:
        key = chosen_game(self.bot, game)
        asked = CreateTournament(key, kind, rounds or 0, pace, repeat, starts=starts or "")
        await follow(self.bot, Reply.of(interaction), asked)

    @on_control(organisers_of_game)
    async def create(self, reply: Reply, tap: CreateTournament) -> None:
        bot, game = self.bot, self.bot.games[tap.game].game
        server = await bot.db.servers.settings(reply.guild_id)
        check_allowed(bot, server, reply.place, tap.game)
        if not isinstance(reply.interaction.channel, discord.TextChannel):
            raise Refusal("tournament.no_threads")
        if missing := lacking(reply.interaction.app_permissions, PERMISSIONS):
            raise Refusal("tournament.lacking", missing=missing)
        if tap.rounds and tap.format == "knockout":
            raise Refusal("tournament.knockout_rounds")
        starts = await slow_work.run(read_start, tap.starts, reply.began) if tap.starts else None
        if isinstance(starts, Question):
            options = tuple(Option(*choice) for choice in starts.choices)
            await reply.update(
                panel(starts.text, Menu(tap, say("tournament.starts.pick"), options))
            )
            return
        plan = Plan(
            game=tap.game,
            format=tap.format,
            sizes=TABLE_SIZES if game.seats(game.full_rules({}))[-1] > 2 else (2, 2),
            rounds=tap.rounds or None,
            pace=tap.pace,
            round_seconds=ROUND_SECONDS[tap.pace],
            break_seconds=BREAK_SECONDS[tap.pace],
            starts_at=starts,
            weekly=tap.weekly,
            language=public_language(server, reply),
        )
        t = Tournament(
            id=f"{bot.tables.ports.random.getrandbits(4 * ID_LENGTH):0{ID_LENGTH}x}",
            guild_id=reply.guild_id,
            channel_id=reply.place.channel_id,
            plan=plan,
            organiser=reply.user_id,
        )
        await bot.db.tournaments.create(t, reply.began)
        bot.tournaments.look()
        await reply.update(Note(say("tournament.created", starts=starts_text(t))))

    @group.command(name="show", description=say("tournament.command.show"))
    @guarded(guards.with_bot)
    async def show_command(self, interaction: discord.Interaction[Slapdeck]) -> None:
        reply = Reply.of(interaction)
        await follow(self.bot, reply, ShowTournament((await self._here(reply)).id, 0))

    @on_control(by_tournament)
    async def show(self, reply: Reply, tap: ShowTournament, t: Tournament) -> None:
        await reply.update(await drawn(t, tap.page, reply.preferences.pictures))

    @on_control(by_tournament)
    async def rules(self, reply: Reply, tap: TournamentRules, t: Tournament) -> None:
        await reply.private(rules_panel(t))

    @group.command(description=say("tournament.command.cancel"))
    @guarded(guards.with_bot)
    async def cancel(self, interaction: discord.Interaction[Slapdeck]) -> None:
        # No age gate: this shows nothing of the game, and a moderator must always be able to.
        reply = Reply.of(interaction)
        if (t := await self._here(reply)).over:
            raise Refusal("tournament.none")
        _check_in_charge(t, reply)
        await self.bot.tournaments.change(t, rounds.cancel)
        await reply.private(Note(say("tournament.cancelled")))

    @on_control(by_tournament)
    async def join(self, reply: Reply, tap: JoinTournament, t: Tournament) -> None:
        bot = self.bot
        await guards.not_banned(bot, reply)
        entrant = Entrant(user_id=reply.user_id, name=reply.person.name)
        t = await bot.tournaments.change(t, partial(entry.join, entrant=entrant))
        if isinstance(bot.games[t.plan.game].game, DeckBuilding):
            await follow(bot, reply, OfferEntryDecks(t.id))
        else:
            await reply.private(Note(joined_text(t, reply.user_id)))

    @on_control(by_tournament)
    async def withdraw(self, reply: Reply, tap: Withdraw, t: Tournament) -> None:
        if t.over:
            raise Refusal("tournament.over")
        if t.number_of(reply.user_id) not in t.still_in:
            raise Refusal("tournament.not_in")
        if t.phase != "sign_up" and not tap.sure:
            anyway = Button(say("tournament.withdraw_anyway"), Withdraw(t.id, "sure"), "danger")
            raise Prompt("tournament.withdraw_warning", anyway)
        leave = partial(entry.withdraw, user_id=reply.user_id, now=reply.began)
        await self.bot.tournaments.change(t, leave)
        await reply.update(Note(say("tournament.withdrawn")))

    @on_control(by_tournament)
    async def start(self, reply: Reply, tap: StartTournament, t: Tournament) -> None:
        _check_in_charge(t, reply)
        if t.phase != "sign_up":
            raise Refusal("tournament.over" if t.over else "tournament.under_way")
        t = await self.bot.tournaments.start(t)
        await reply.update(Note(say("tournament.over" if t.over else "tournament.started")))

    async def _here(self, reply: Reply) -> Tournament:
        place = reply.place
        t = await self.bot.db.tournaments.latest(
            place.guild_id, place.parent_id or place.channel_id
        )
        if t is None:
            raise Refusal("tournament.none")
        return t

    # If one of these fails, the tournament finds out when it is next due.

    @commands.Cog.listener("on_guild_channel_delete")
    @commands.Cog.listener("on_guild_channel_update")
    async def _channel_changed(self, channel: discord.abc.GuildChannel, *_: object) -> None:
        await self._wake(guild_id=channel.guild.id, channel_id=channel.id)

    @commands.Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        await self._wake(guild_id=guild.id)

    @commands.Cog.listener()
    async def on_raw_message_delete(self, event: discord.RawMessageDeleteEvent) -> None:
        if self.bot.tournaments.posts.deleted({event.message_id}):
            await self._wake(channel_id=event.channel_id)

    @commands.Cog.listener()
    async def on_raw_bulk_message_delete(self, event: discord.RawBulkMessageDeleteEvent) -> None:
        if self.bot.tournaments.posts.deleted(event.message_ids):
            await self._wake(channel_id=event.channel_id)

    async def _wake(self, **columns: int) -> None:
        with suppress(StorageFailure):
            await self.bot.tournaments.wake(**columns)


def joined_text(t: Tournament, user_id: int) -> str:
    if t.phase == "sign_up":
        return lines(say("tournament.joined"), starts_text(t))
    playing = (m.thread for m in t.live.values() if m.dealt and t.number_of(user_id) in m.seats)
    if thread := next(playing, None):
        return say("tournament.your_table", thread=thread)
    return say("tournament.joined_late")


def _check_in_charge(t: Tournament, reply: Reply) -> None:
    if reply.user_id != t.organiser and not _organises(reply):
        raise Refusal("tournament.organiser_only")


async def setup(bot: Slapdeck) -> None:
    await bot.add_cog(Tournaments(bot))
