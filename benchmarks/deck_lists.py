"""CPU to refuse a spreadsheet with no cards in it, against one as long that is all cards."""

import argparse
import sys
import time
from itertools import cycle
from random import Random

from bot.games.swing.rules import catalogue, decklist

TARGET = 3


def seconds(names: list[str]) -> float:
    sheet = "".join(f"{name},3,north depot,paid in March\n" for name in names).encode()
    began = time.process_time()
    decklist.read(sheet)
    return time.process_time() - began


def main() -> None:
    argparse.ArgumentParser(description=__doc__).parse_args()
    random, cards = Random(0), cycle(catalogue().values())
    stock = ["garden", "hose", "bracket", "copper", "washer", "ladder", "primer"]
    right = [next(cards).name for _ in range(decklist.MOST_LINES)]
    wrong = [" ".join(random.sample(stock, 3)) for _ in right]
    usual, worst = (min(seconds(names) for _ in range(3)) for names in (right, wrong))
    print(f"{worst * 1000:.0f} ms against {usual * 1000:.0f} ms: {worst / usual:.1f} times")
    sys.exit(worst > TARGET * usual)


if __name__ == "__main__":
    main()
