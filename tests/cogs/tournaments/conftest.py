import discord
import pytest
from simcord.builders import ChannelHandle

from tests.support.club import Seen

NAMES = ("Ann", "Ben", "Cat", "Dev", "Eve", "Fay", "Gus")


class Night:
    """One tournament in the club's channel, as its organiser and players see it."""

    def __init__(self, club, organiser):
        self.club, self.organiser, self.people = club, organiser, []

    @property
    def post(self):
        return [seen for seen in self.club.tables() if "How it works" in seen.labels][-1]

    @property
    def last(self) -> Seen:
        return [seen for seen in self.club.messages() if seen.text][-1]

    @property
    def threads(self):
        made = (c for c in self.club.env.backend.channels.values() if c.is_thread)
        return [ChannelHandle(self.club.env, self.club.guild, thread) for thread in made]

    @property
    def playing(self):
        return [thread for thread in self.threads if self.club.live(thread)]

    async def stored(self):
        return await self.club.bot.db.tournaments.latest(self.club.guild.id, self.club.channel.id)

    async def create(self, people, command="tournament create", **options):
        if command == "tournament create":
            options.setdefault("game", "switchedup")
        answer = await self.organiser.command(command, **options)
        await self.club.wait(1)
        self.people = await self.club.members(*NAMES[:people])
        for person in self.people:
            if command != "tournament create":
                await self.club.bot.db.people.confirm_adult(person.id)
            await person.tap(self.post, "Join")
        await self.club.wait(1)
        return answer

    async def start(self, people=None, **options):
        if people:
            await self.create(people, **options)
        await self.organiser.tap(self.post, "Start")
        await self.club.wait(1)

    def seated(self, thread):
        """Better seed first."""
        by_id = {person.id: person for person in self.people}
        return [by_id[s.user_id].within(thread) for s in self.club.live(thread).table.seats]

    async def sit(self, thread):
        people = self.seated(thread)
        for person in people:
            await person.tap(self.club.table(thread), "My hand")
        return people

    async def win(self, thread, player=0):
        """Everyone comes, and this seat sheds its last card."""
        people = await self.sit(thread)

        def shed(state):
            hands = list(state.hands)
            hands[player] = ()
            return state._replace(hands=tuple(hands), phase="over", active=player)

        await self.club.rig(shed, thread)
        await self.club.wait(1)
        return people[player]

    async def play_round(self):
        for thread in self.playing:
            await self.win(thread)

    async def play_to_the_end(self):
        for _ in range(8):
            await self.play_round()
            if "Withdraw" not in self.post.labels:
                return
            await self.club.wait(31)
        raise AssertionError(self.post.text)

    async def grant_events(self):
        role = self.club.guild.create_role(
            "events", permissions=discord.Permissions(create_events=True)
        )
        self.club.env.backend.add_member_role(self.club.guild.id, self.club.bot.user.id, role.id)
        await self.club.env.settle()


@pytest.fixture
async def night(club):
    return Night(club, await club.member("Mo", moderator=True))
