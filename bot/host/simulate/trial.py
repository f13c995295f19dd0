"""One deck against several others, with `normal` computers on both sides."""

from collections.abc import Sequence

from bot.host.simulate.match import Match, play


def wins_against(
    game: str, deck: Sequence[str], rivals: Sequence[Sequence[str]], games: int, seed: str
) -> list[int]:
    """How many of `games` games the deck wins against each rival. They swap seats every game."""

    def won(rival: int, number: int) -> bool:
        seat = number % 2
        decks = (rivals[rival], deck) if seat else (deck, rivals[rival])
        match = Match(game, ("normal", "normal"), f"{seed}/{rival}", decks=decks)
        return tuple(play(match, number).outcome.winners) == (seat,)

    return [sum(won(rival, number) for number in range(games)) for rival in range(len(rivals))]
