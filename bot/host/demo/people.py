"""Who is in the demo, and the places that each of them can go."""

from typing import Any, NamedTuple

from simcord import Env
from simcord.backend.access import can_access_channel, can_access_message
from simcord.builders import ChannelHandle

from bot.host.demo.private_chats import GroupChat
from bot.host.demo.typed import Known
from bot.wording import say


class Place(NamedTuple):
    kind: str
    name: str
    channel: Any
    # simcord has a different actor for a person in each server, and another in their DM.
    actor: Any


def names() -> list[str]:
    return say("demo.people").split()


class People:
    def __init__(self, env: Env, home: Any, first: Any, group: GroupChat | None) -> None:
        self._env, self._home, self._group = env, home, group
        self._members: dict[str, Any] = {}
        self._in_group: dict[str, Any] = {}
        self._add(first)
        self._first = first.name

    def _add(self, member: Any) -> None:
        self._members[member.name] = member
        if self._group:
            self._in_group[member.name] = self._group.guild.add_member(member.user)

    def _invited(self) -> list[str]:
        return [name for name in names() if name not in self._members]

    def arrive(self, name: str | None, channel_id: str | None) -> Place:
        """A friend joins the server on their first visit. A place that has gone leads home."""
        if name in self._invited():
            self._add(self._home.guild.add_member(self._env.create_user(name)))
        places = self.places(name if name in self._members else self._first)
        return next((p for p in places if str(p.channel.id) == channel_id), places[0])

    def places(self, name: str) -> list[Place]:
        env, member, guild = self._env, self._members[name], self._home.guild
        channels = [
            ChannelHandle(env, guild, channel)
            for channel in env.backend.channels.values()
            if channel.guild_id == guild.id and can_access_channel(env, channel.id, member)
        ]
        places = [
            Place("thread" if c.is_thread else "channel", c.name or "", c, member) for c in channels
        ]
        places.append(Place("dm", env.backend.bot_user.name, member.user.dm_channel, member.user))
        if self._group:
            chat = self._group.channel
            places.append(Place("group", chat.name or "", chat, self._in_group[name]))
        return places

    def known(self, actor: Any) -> Known:
        """Whoever and wherever a typed command may name."""
        guild = getattr(actor, "guild", None)
        people = self._members.values() if guild else [actor]
        users = {person.name: str(person.id) for person in people}
        places = [p for p in self.places(actor.name) if guild and p.channel.guild is guild]
        channels = {place.name: str(place.channel.id) for place in places}
        return {"user": users, "mentionable": users, "channel": channels}

    def menu(self, actor: Any) -> dict[str, Any]:
        """For the page's menu of places and people."""
        return {
            "me": actor.name,
            "others": [name for name in self._members if name != actor.name],
            "invite": next(iter(self._invited()), None),
            "places": [
                {
                    "id": str(place.channel.id),
                    "kind": place.kind,
                    "name": place.name,
                    "newest": str(self._newest(place)),
                }
                for place in self.places(actor.name)
            ],
        }

    def _newest(self, place: Place) -> int:
        env, where = self._env, place.channel.id
        latest_first = reversed(env.backend.messages.get(where, {}).values())
        seen = (m.id for m in latest_first if can_access_message(env, where, m, place.actor))
        return next(seen, 0)
