"""One piece's safe moves by python-chess, and a plain BFS over the positions that they lead to."""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache

import chess

# The piece's square, and the squares of the pieces that it has taken.
State = tuple[chess.Square, frozenset[chess.Square]]


@dataclass(frozen=True)
class Drill:
    fen: str
    source: chess.Square
    captures: frozenset[chess.Square]

    @property
    def start(self) -> State:
        return self.source, frozenset()

    def board(self, state: State) -> chess.Board:
        square, taken = state
        board = chess.Board(f"{self.fen} w - - 0 1")
        piece = board.remove_piece_at(self.source)
        assert piece is not None
        for gone in taken:
            board.remove_piece_at(gone)
        board.set_piece_at(square, piece)
        board.turn = piece.color
        return board

    def legal_moves(self, state: State) -> list[chess.Move]:
        """Those of chess that take nothing but `captures`."""
        board = self.board(state)
        moves = board.generate_legal_moves(from_mask=chess.BB_SQUARES[state[0]])
        return [it for it in moves if not board.is_capture(it) or it.to_square in self.captures]

    def play(self, path: list[str]) -> None:
        """Plays the path on one board, and fails at a move that is illegal or not safe."""
        board = self.board(self.start)
        squares = [chess.parse_square(name) for name in path]
        assert squares[0] == self.source
        for move in map(chess.Move, squares, squares[1:]):
            assert board.is_legal(move), (self, path, move)
            assert not board.is_capture(move) or move.to_square in self.captures, (self, path, move)
            board.push(move)
            assert not board.is_attacked_by(board.turn, move.to_square), (self, path, move)
            board.turn = not board.turn

    def layers(self) -> Iterator[Counter[State]]:
        """For each number of moves, the states that first come then, with their numbers of paths."""
        layer = Counter([self.start])
        seen = set(layer)
        while layer:
            yield layer
            following: Counter[State] = Counter()
            for state, paths in layer.items():
                following.update({it: paths for it in safe_moves(self, state) if it not in seen})
            seen.update(following)
            layer = following

    def best_paths(self) -> dict[chess.Square, tuple[int, int]]:
        """For each square that is reached, its distance and its number of shortest paths."""
        best: dict[chess.Square, tuple[int, int]] = {}
        for moves, layer in enumerate(self.layers()):
            for (square, _), paths in layer.items():
                distance, count = best.get(square, (moves, 0))
                if distance == moves:
                    best[square] = moves, count + paths
        return best

    def trip(self, stops: list[chess.Square], destination: chess.Square | None, keep_order: bool) -> int:
        """The fewest moves, or -1."""

        def left_after(square: chess.Square, left: tuple[chess.Square, ...]) -> tuple[chess.Square, ...]:
            if not keep_order:
                return tuple(it for it in left if it != square)
            return left_after(square, left[1:]) if left[:1] == (square,) else left

        first = self.start, left_after(self.source, tuple(stops))
        distances = {first: 0}
        queue = [first]
        for state, left in queue:
            if not left and destination in (None, state[0]):
                return distances[state, left]
            for following in safe_moves(self, state):
                node = following, left_after(following[0], left)
                if node not in distances:
                    distances[node] = distances[state, left] + 1
                    queue.append(node)
        return -1


@cache
def safe_moves(drill: Drill, state: State) -> list[State]:
    board = drill.board(state)
    following = []
    for move in drill.legal_moves(state):
        board.push(move)
        if not board.is_attacked_by(board.turn, move.to_square):
            following.append((move.to_square, state[1] | (drill.captures & {move.to_square})))
        board.pop()
    return following
