"""Seeded positions, with `safe_for` and `captures`, against python-chess."""

import random

import chess
import httpx

from conftest import Replica


def random_position(rng: random.Random) -> chess.BaseBoard:
    """It has at most one king a side, as python-chess knows no more."""
    board = chess.BaseBoard.empty()
    letters = rng.choices("QRBNNPPPqrbnnppp", k=rng.randint(2, 10)) + rng.sample("Kk", rng.randint(0, 2))
    for letter, square in zip(letters, rng.sample(chess.SQUARES, len(letters)), strict=True):
        board.set_piece_at(square, chess.Piece.from_symbol(letter))
    return board


def knight_distances(source: chess.Square, free: set[chess.Square]) -> list[list[int]]:
    distances = {source: 0}
    queue = [source]
    for square in queue:
        for target in chess.SquareSet(chess.BB_KNIGHT_ATTACKS[square]):
            if target in free and target not in distances:
                distances[target] = distances[square] + 1
                queue.append(target)
    return [[distances.get(chess.square(file, rank), -1) for file in range(8)] for rank in range(8)]


def test_the_safe_squares_are_those_of_python_chess(service: Replica) -> None:
    rng = random.Random(31)
    outcomes = []
    with httpx.Client(base_url=service.url) as client:
        for _ in range(600):
            board = random_position(rng)
            source, *others = rng.sample(list(board.piece_map()), len(board.piece_map()))
            captures = others[: rng.randint(0, 3)]
            name = chess.square_name(source)
            position = {"fen": board.board_fen(), "safe_for": name}
            request = {
                "board": {**position, "captures": [chess.square_name(it) for it in captures]},
                "piece": "knight",
                "source": name,
            }
            reply = client.post("/knight/map", json=request)

            traveller = board.remove_piece_at(source)
            assert traveller is not None
            attacked = {it for it in chess.SQUARES if board.is_attacked_by(not traveller.color, it)}
            if board.king(traveller.color) in attacked:
                assert "its king on" in reply.json()["detail"], request
            else:
                free = (set(chess.SQUARES) - set(others) | set(captures)) - attacked
                assert reply.json()["distances"] == knight_distances(source, free), request
            outcomes.append(reply.status_code)
    assert outcomes.count(200) > 400
    assert outcomes.count(422) > 20
