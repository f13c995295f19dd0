"""Prints how many `env.step` calls a second RLCard's UNO makes. Run by RLCard's own Python."""

import random
import sys
import time

import rlcard


def main(games: int) -> None:
    env, luck = rlcard.make("uno", config={"seed": 1}), random.Random(1)
    steps, seconds = 0, 0.0
    for _ in range(games):
        state, _player = env.reset()
        while not env.is_over():
            action = luck.choice(list(state["legal_actions"]))
            began = time.perf_counter()
            state, _player = env.step(action)
            seconds += time.perf_counter() - began
            steps += 1
    print(steps / seconds)


if __name__ == "__main__":
    main(int(sys.argv[1]))
