"""A knight takes every pawn and is never attacked: the service beside a BFS on python-chess.

Usage: python benches/drills.py BINARY. It needs the packages in tests/tools/requirements.txt.
"""

import random
import statistics
from functools import cache, partial

import chess

from served import Client, milliseconds, service

BOARDS = 12
RUNS = 5
# The BFS takes minutes for more.
MOST_PAWNS_FOR_PEER = 16


def scattered(rng: random.Random, count: int) -> chess.Bitboard:
    return chess.SquareSet(rng.sample(range(chess.A2, chess.A8), count)).mask


def undefended(rng: random.Random, count: int) -> chess.Bitboard:
    """Pawns on every second rank can be taken in any order, which is the most work."""
    return chess.SquareSet(
        rng.sample([it for it in range(chess.A3, chess.A8) if it // 8 % 2 == 0], count)
    ).mask


def by_service(client: Client, pawns: chess.Bitboard) -> int:
    board = chess.BaseBoard.empty()
    board.set_piece_map(dict.fromkeys(chess.SquareSet(pawns), chess.Piece.from_symbol("p")))
    board.set_piece_at(chess.B1, chess.Piece.from_symbol("N"))
    position = {"fen": board.board_fen(), "safe_for": "N", "captures": ["p"]}
    distance: int = client.ask("trip", {"board": position, "source": "N", "stops": ["p"]})["distance"]
    return distance


def by_python_chess(pawns: chess.Bitboard) -> int:
    """It uses the library's bitboards, works out each set's attacks once, and builds no path."""

    @cache
    def safe(left: chess.Bitboard) -> chess.Bitboard:
        return ~(chess.shift_down_left(left) | chess.shift_down_right(left))

    layer = {(chess.B1, pawns)}
    seen = set(layer)
    moves = 0
    while layer:
        if any(left == 0 for _, left in layer):
            return moves
        layer = {
            (target, left & ~chess.BB_SQUARES[target])
            for square, left in layer
            for target in chess.scan_forward(chess.BB_KNIGHT_ATTACKS[square] & safe(left))
        } - seen
        seen |= layer
        moves += 1
    return -1


def report(client: Client, name: str, boards: list[chess.Bitboard]) -> None:
    """The peer is timed on the board that takes us the longest."""

    def our_time(pawns: chess.Bitboard) -> float:
        return statistics.median(milliseconds(partial(by_service, client, pawns)) for _ in range(RUNS))

    times = sorted((our_time(pawns), pawns) for pawns in boards)
    worst, pawns = times[-1]
    against = ""
    if pawns.bit_count() <= MOST_PAWNS_FOR_PEER:
        answers = [by_service(client, pawns)]
        against = f"{milliseconds(lambda: answers.append(by_python_chess(pawns))) / worst:.0f}x"
        assert answers[0] == answers[1]
    print(f"| {name} | {times[len(times) // 2][0]:.1f} | {worst:.1f} | {against} |")


def main() -> None:
    rng = random.Random(0)
    print("| pawns | median, ms | worst, ms | the worst against python-chess |\n|---|--:|--:|--:|")
    with service() as client:
        for count in (12, 16, 20):
            for layout in (scattered, undefended):
                report(client, f"{count}, {layout.__name__}", [layout(rng, count) for _ in range(BOARDS)])


if __name__ == "__main__":
    main()
