"""Finds 1,000 boards that have a unique knight's path of six moves: with `ask --lines`, and with a plain BFS.

Usage: python benches/puzzles.py BINARY.
"""

import json
import random
import statistics
import subprocess
import sys
import tempfile
from collections.abc import Callable
from typing import Any

from served import milliseconds

PUZZLES = 1000
MOVES = 6
WALLS = 24
RUNS = 5
SQUARES = [(x, y) for y in range(8) for x in range(8)]
NAMES = {(x, y): "abcdefgh"[x] + str(y + 1) for x, y in SQUARES}
LEAPS = [(x, y) for x in (-2, -1, 1, 2) for y in (-2, -1, 1, 2) if abs(x) != abs(y)]

Square = tuple[int, int]
# The source, and then the walls.
Board = list[Square]
# For each board, the squares that have one best path of `MOVES`.
Solver = Callable[[list[Board]], list[set[Square]]]


def by_service(boards: list[Board]) -> list[set[Square]]:
    with tempfile.TemporaryFile("w+") as requests:
        for source, *walls in boards:
            board = {"blocked": [NAMES[wall] for wall in walls]}
            print(json.dumps({"board": board, "source": source, "count_paths": True}), file=requests)
        requests.seek(0)
        command = [sys.argv[1], "ask", "map", "--lines"]
        with subprocess.Popen(command, stdin=requests, stdout=subprocess.PIPE, text=True) as process:
            assert process.stdout
            return [goals_in(json.loads(line)) for line in process.stdout]


def goals_in(answer: dict[str, Any]) -> set[Square]:
    rows = [(y, row) for y, row in enumerate(answer["distances"]) if MOVES in row]
    far = [(x, y) for y, row in rows for x in range(8) if row[x] == MOVES]
    return {(x, y) for x, y in far if answer["path_counts"][y][x] == "1"}


def unique_goals(board: Board) -> set[Square]:
    seen = set(board)
    layer = {board[0]: 1}
    for _ in range(MOVES):
        following: dict[Square, int] = {}
        for (x, y), count in layer.items():
            for dx, dy in LEAPS:
                square = (x + dx, y + dy)
                if 0 <= square[0] < 8 and 0 <= square[1] < 8 and square not in seen:
                    following[square] = following.get(square, 0) + count
        seen.update(following)
        layer = following
    return {square for square, count in layer.items() if count == 1}


def by_python(boards: list[Board]) -> list[set[Square]]:
    return [unique_goals(board) for board in boards]


def main() -> None:
    rng = random.Random(1)
    boards: list[Board] = []
    found = 0
    while found < PUZZLES:
        boards.append(rng.sample(SQUARES, 1 + WALLS))
        found += bool(unique_goals(boards[-1]))
    assert by_service(boards) == by_python(boards)

    def time(solver: Solver) -> float:
        return milliseconds(lambda: solver(boards))

    runs = [(time(by_service), time(by_python)) for _ in range(RUNS)]
    ours, peer = map(statistics.median, zip(*runs, strict=True))
    print(f"{len(boards)} boards: {ours:.0f} ms, against {peer:.0f} ms for the BFS: {peer / ours:.1f}x")


if __name__ == "__main__":
    main()
