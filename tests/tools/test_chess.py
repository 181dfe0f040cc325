"""Seeded positions with `safe_for` and `captures`, against python-chess."""

import random
from collections import Counter
from collections.abc import Iterator
from typing import Any

import chess
import httpx
import pytest

from chess_referee import Drill, safe_moves
from conftest import Replica

Json = dict[str, Any]
DRILLS_PER_PIECE = 100


def random_drill(rng: random.Random, letter: str) -> Drill:
    """The piece is often pinned. A side has at most one king, as python-chess knows no more."""
    piece = chess.Piece.from_symbol(letter)
    board = chess.BaseBoard.empty()
    source, *squares = rng.sample(chess.SQUARES, 10)
    enemies = rng.choices("qrrbbnnpppp", k=rng.randint(1, 5)) + rng.choices(["k", "p"])
    others = enemies + rng.choices("NPP", k=rng.randint(0, 2))
    for other, square in zip(others, squares, strict=False):
        board.set_piece_at(square, chess.Piece.from_symbol(other if piece.color else other.swapcase()))
    if piece.piece_type != chess.KING and rng.random() < 0.6:
        behind = [
            square
            for square in chess.SQUARES
            for enemy in chess.SquareSet(board.occupied_co[not piece.color])
            if source in chess.SquareSet.between(enemy, square) and square in board.attacks(enemy)
        ]
        board.set_piece_at(rng.choice([*behind, squares[-1]]), chess.Piece(chess.KING, piece.color))
    board.set_piece_at(source, piece)
    on_other_side = list(chess.SquareSet(board.occupied_co[not piece.color]))
    count = rng.choice([0, len(on_other_side), rng.randint(0, len(on_other_side))])
    return Drill(board.board_fen(), source, frozenset(rng.sample(on_other_side, count)))


class Asker:
    def __init__(self, client: httpx.Client, drill: Drill) -> None:
        self.client = client
        self.source = chess.square_name(drill.source)
        self.board = {"fen": drill.fen, "safe_for": self.source, "captures": names(drill.captures)}

    def __call__(self, route: str, **fields: object) -> Json:
        answer: Json = self.client.post(f"/knight/{route}", json={"board": self.board, **fields}).json()
        return answer


def names(squares: list[chess.Square] | frozenset[chess.Square]) -> list[str]:
    return [chess.square_name(square) for square in squares]


def drills(service: Replica, letter: str) -> Iterator[tuple[random.Random, Drill, Asker]]:
    """Those in which the piece has a move, or no king to blame for having none."""
    rng = random.Random(letter)
    with httpx.Client(base_url=service.url) as client:
        for _ in range(DRILLS_PER_PIECE):
            drill = random_drill(rng, rng.choice([letter, letter.lower()]))
            ask = Asker(client, drill)
            if "detail" in (answer := ask("map", source=ask.source)):
                assert "its king on" in answer["detail"], drill
                assert not drill.legal_moves(drill.start), drill
            else:
                yield rng, drill, ask


@pytest.mark.parametrize("letter", "NBRQK")
def test_every_route_plays_by_the_rules(service: Replica, letter: str) -> None:
    seen: Counter[str] = Counter()
    for rng, drill, ask in drills(service, letter):
        best = drill.best_paths()
        check_every_square(drill, ask, best)
        for destination in rng.sample(chess.SQUARES, 3) + sorted(drill.captures):
            check_pair(drill, ask, destination, best)
        seen["trips"] += check_trips(rng, drill, ask, list(best))
        seen["king at stake"] += drill.board(drill.start).is_check() or is_pinned(drill)
        seen["defender first"] += any(it in best and is_defended(drill, it) for it in drill.captures)
    assert seen["trips"] > DRILLS_PER_PIECE
    assert seen["defender first"] > 0
    assert seen["king at stake"] > 0 or letter == "N"


def is_pinned(drill: Drill) -> bool:
    board = drill.board(drill.start)
    return board.is_pinned(board.turn, drill.source)


def is_defended(drill: Drill, square: chess.Square) -> bool:
    board = drill.board(drill.start)
    return board.is_attacked_by(not board.turn, square)


def check_every_square(drill: Drill, ask: Asker, best: dict[chess.Square, tuple[int, int]]) -> None:
    distances = [best.get(square, (-1, 0))[0] for square in chess.SQUARES]
    answer = ask("map", source=ask.source, count_paths=True)
    assert [cell for row in answer["distances"] for cell in row] == distances, drill
    counts = [best.get(square, (-1, 0))[1] for square in chess.SQUARES]
    assert [int(cell) for row in answer["path_counts"] for cell in row] == counts, drill
    assert ask("table", sources=[ask.source], destinations=chess.SQUARE_NAMES)["distances"] == [distances]
    within = sorted((it for it in best if best[it][0] <= 2), key=lambda it: (best[it][0], it))
    reach = ask("reach", sources=[ask.source], max_distance=2)
    assert reach["results"][0]["squares_algebraic"] == names(within), drill

    pairs = [{"source": ask.source, "destination": name} for name in chess.SQUARE_NAMES]
    batch = ask("batch", pairs=pairs, include_path=True, count_paths=True, include_closest=True)
    for square, result in zip(chess.SQUARES, batch["results"], strict=True):
        assert (result["distance"], int(result["path_count"])) == best.get(square, (-1, 0)), (drill, square)
        closest = min((squared_distance(it, square), best[it][0]) for it in best)
        way = result.get("closest", result)
        drill.play(way["path_algebraic"])
        end = chess.parse_square(way["path_algebraic"][-1])
        assert (squared_distance(end, square), len(way["path"]) - 1) == closest, (drill, square)


def squared_distance(a: chess.Square, b: chess.Square) -> int:
    return (a % 8 - b % 8) ** 2 + (a // 8 - b // 8) ** 2


def check_pair(
    drill: Drill, ask: Asker, destination: chess.Square, best: dict[chess.Square, tuple[int, int]]
) -> None:
    name = chess.square_name(destination)
    distance, count = best.get(destination, (-1, 0))
    answer = ask("shortest", source=ask.source, destination=name, max_paths=20, include_first_moves=True)
    assert answer["distance"] == distance, (drill, name)
    assert ("reason" in answer) == (distance < 0)
    assert len({tuple(path) for path in answer["paths_algebraic"]}) == min(count, 20), (drill, name)
    for path in answer["paths_algebraic"]:
        drill.play(path)
        assert (len(path) - 1, path[-1]) == (distance, name)

    # The states of the shortest paths, from the last move back to the first.
    layers = list(drill.layers())[1 : distance + 1]
    states = {it for layer in layers[-1:] for it in layer if it[0] == destination}
    for layer in reversed(layers[:-1]):
        states = {it for it in layer if states.intersection(safe_moves(drill, it))}
    assert answer["first_moves_algebraic"] == names(sorted(square for square, _ in states)), (drill, name)

    nearest = ask("nearest", sources=[ask.source], destinations=[name, "a1"])
    assert nearest["distance"] == min((best[it][0] for it in (destination, 0) if it in best), default=-1)


def check_trips(rng: random.Random, drill: Drill, ask: Asker, reached: list[chess.Square]) -> int:
    """Returns how many of them exist."""
    found = 0
    for keep_order in (False, True):
        stops = rng.choices(reached, k=rng.randint(0, 2))
        stops += [it for it in sorted(drill.captures) if it in reached or rng.random() < 0.1]
        rng.shuffle(stops)
        end = rng.choice([None, None, drill.source, rng.choice(reached)])
        destination = None if end is None else chess.square_name(end)
        answer = ask(
            "trip", source=ask.source, stops=names(stops), destination=destination, keep_order=keep_order
        )
        case = drill, stops, end, keep_order
        assert answer["distance"] == drill.trip(stops, end, keep_order), case
        if not answer["reachable"]:
            assert answer["unreachable_stops"] == [at for at, it in enumerate(stops) if it not in reached]
            continue
        found += 1
        path = answer["path_algebraic"]
        drill.play(path)
        visits = names([stops[index] for index in answer["order"]] + ([] if end is None else [end]))
        assert [path[sum(answer["legs"][: at + 1])] for at in range(len(visits))] == visits, case
        assert sum(answer["legs"]) == len(path) - 1 == answer["distance"], case
    return found


def test_a_slide_passes_attacked_squares_where_nothing_changes(service: Replica) -> None:
    """Without `captures` there are costs, steps, maps to destinations and tours too."""
    tours = 0
    for rng, with_captures, ask in drills(service, "Q"):
        drill = Drill(with_captures.fen, with_captures.source, frozenset())
        ask.board["captures"] = []
        if not drill.legal_moves(drill.start):
            continue
        best = drill.best_paths()
        after = {it: [square for square, _ in safe_moves(drill, (it, frozenset()))] for it in best}
        goal = rng.choice(list(best)[1:] or [drill.source])
        field = ask("map", destinations=[chess.square_name(goal)], include_steps=True)
        distances, steps = ([cell for row in field[name] for cell in row] for name in ("distances", "steps"))
        for square in (it for it in best if distances[it] > 0):
            dx, dy = field["step_offsets"][steps[square]]
            assert square + dx + 8 * dy in after[square], (drill, square)
            assert (
                distances[square] - 1
                == distances[square + dx + 8 * dy]
                == min(distances[it] for it in after[square])
            )

        # Here a slide costs its length.
        moves = [
            {
                "by": [dx * length, dy * length],
                "via": [[dx * it, dy * it] for it in range(1, length)],
                "cost": length,
            }
            for dx, dy in field["step_offsets"][::7]
            for length in range(1, 8)
        ]
        costs = {drill.source: 0}
        for square in list(best) * len(best):
            for following in after[square] if square in costs else []:
                cost = costs[square] + chess.square_distance(square, following)
                costs[following] = min(cost, costs.get(following, cost))
        rows = ask("map", source=ask.source, moves=moves)["costs"]
        assert [cell for row in rows for cell in row] == [costs.get(it, -1) for it in chess.SQUARES], drill

        for closed in (False, True):
            tour = ask("tour", source=ask.source, closed=closed)
            if tour.get("exists"):
                drill.play(tour["path_algebraic"])
                assert set(tour["path_algebraic"]) == set(names(list(best)))
                tours += 1
    assert tours > DRILLS_PER_PIECE / 2
