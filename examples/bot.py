#!/usr/bin/env python3
"""A Battleship bot that places at random and shoots round its hits.

cannonade check-bot "python3 examples/bot.py"
cannonade naval --bot mine="python3 examples/bot.py"
"""

import random
import sys

Cell = tuple[int, int]  # column and row, from 0


def read(name: str) -> Cell:
    return ord(name[0]) - ord("A"), int(name[1:]) - 1


def write(cell: Cell) -> str:
    return f"{chr(ord('A') + cell[0])}{cell[1] + 1}"


class Game:
    def __init__(self, settings: dict[str, str]) -> None:
        # All luck comes from the game's seed, so that a game can be replayed.
        self.luck = random.Random(int(settings["seed"]))
        self.fleet = [int(length) for length in settings["fleet"].split(",")]
        self.gap = 0 if settings["touching"] == "true" else 1
        width, height = int(settings["width"]), int(settings["height"])
        self.queue = [(x, y) for y in range(height) for x in range(width)]
        self.open = set(self.queue)
        self.luck.shuffle(self.queue)

    def place(self) -> str:
        free, ships = set(self.open), []
        for length in self.fleet:
            runs = (
                [(x + step * dx, y + step * (1 - dx)) for step in range(length)]
                for x, y in self.queue
                for dx in (0, 1)
            )
            spots = [run for run in runs if free.issuperset(run)]
            if not spots:
                return self.place()
            ship = self.luck.choice(spots)
            near = range(-self.gap, self.gap + 1)
            free -= {(x + dx, y + dy) for x, y in ship for dx in near for dy in near}
            ships.append(f"{write(ship[0])}-{write(ship[-1])}")
        return " ".join(ships)

    def shoot(self) -> str:
        while (cell := self.queue.pop()) not in self.open:
            pass
        self.open.remove(cell)
        return write(cell)

    def follow_up(self, hit: Cell) -> None:
        x, y = hit
        self.queue += [(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)]


def main() -> None:
    game: Game
    for line in sys.stdin:
        word, *rest = line.split()
        if word == "cannonade":
            print("ready place shoot salvo unannounced", flush=True)
        elif word == "game":
            game = Game(dict(setting.split("=") for setting in rest))
        elif word == "place":
            print(game.place(), flush=True)
        elif word == "shoot":
            print(game.shoot(), flush=True)
        elif word == "salvo":
            print(*(game.shoot() for _ in range(int(rest[0]))), flush=True)
        elif word in ("miss", "hit", "sunk"):
            game.open.discard(read(rest[0]))
            if word == "hit":
                game.follow_up(read(rest[0]))
        elif word == "water":
            game.open -= {read(name) for name in rest}
        # Other lines need no answer, and later versions may add some.


if __name__ == "__main__":
    main()
