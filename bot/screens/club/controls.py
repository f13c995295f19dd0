"""The controls of boards, replays, settings and privacy."""

from typing import Literal

from bot.club.periods import Span
from bot.panels.controls import AtTable, Control, DiscordId, OfGame, Position, picked
from bot.storage.stats import Order


class ShowBoard(OfGame, action="board"):
    order: Order
    span: Span
    page: Position
    # No two ids of one message may be alike.
    changed: str


class ShowSeason(OfGame, action="season"):
    # As YYYYMM. One that the server has not had stands for its newest.
    month: Position = 0
    page: Position = 0


class PickSeason(OfGame, action="season_pick"):
    month: Position = picked()


class ShowStats(OfGame, action="stats"):
    user_id: DiscordId


class ListReplays(OfGame, action="replays"):
    page: Position


class PickReplay(Control, action="replay_pick"):
    table_id: str = picked()


class JumpToStep(AtTable, action="replay_jump"):
    step: Position = picked()


class ShowStep(AtTable, action="replay"):
    step: Position
    button: str = ""


class ShowMoment(AtTable, action="replay_moment"):
    frame: Position


class HintAtStep(AtTable, action="replay_hint"):
    step: Position


class DownloadReplay(AtTable, action="replay_file"): ...


class ShowSettings(Control, action="settings"): ...


class SetTimer(Control, action="set_timer"):
    seconds: int | Literal["default"] = picked()


class SetPings(Control, action="set_pings"):
    to: Literal["on", "off"]


class SetThreads(Control, action="set_threads"):
    to: Literal["on", "off"]


class SetLanguage(Control, action="set_language"):
    language: str = picked()


class SetChannels(Control, action="set_channels"):
    button: Literal["", "clear"] = ""
    channels: tuple[DiscordId, ...] = picked()


class SetGames(Control, action="set_games"):
    games: tuple[str, ...] = picked()


class ServerRules(OfGame, action="settings_rules"): ...


class SetServerRule(OfGame, action="set_rule"):
    rule: str
    value: str = picked()


class SeasonSettings(Control, action="settings_seasons"): ...


class SetSeasonChannel(Control, action="set_season_channel"):
    button: Literal["", "clear"] = ""
    channels: tuple[DiscordId, ...] = picked()


class ListOffBoard(Control, action="settings_board"):
    page: Position = 0


class ListOnBoard(Control, action="settings_players"):
    page: Position


class TakeOffBoard(Control, action="take_off_board"):
    user_id: DiscordId = picked()


class PutOnBoard(Control, action="put_on_board"):
    user_id: DiscordId = picked()


class ListToVoid(Control, action="void_list"):
    # Whose games, or 0 for everyone's.
    user_id: DiscordId
    page: Position


class PickToVoid(Control, action="void_pick"):
    table_id: str = picked()


class VoidGame(AtTable, action="void"): ...


class ShowModeratorLog(Control, action="moderator_log"):
    page: Position


class ShowPrivacy(Control, action="privacy"): ...


class ExportData(Control, action="privacy_export"): ...


class AskToDeleteData(Control, action="privacy_ask"): ...


class DeleteData(Control, action="privacy_delete"): ...


class RunCheckup(Control, action="checkup"): ...
