"""One tick of a game as its developer would write it in Python: with the service, python-tcod and SciPy.

Usage: python benches/tick.py BINARY. It needs the packages in tests/tools/requirements.txt.
"""

import base64
import statistics
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Protocol

import numpy as np
import scipy.ndimage
import scipy.sparse.csgraph
import tcod.path
from numpy.typing import NDArray

from served import Client, milliseconds, service

SIDE = 512
UNITS = 200
TEAM = 25
RANGE_COST = 100
RUNS = 21
OFFSETS = np.array([(x, y) for y in (-1, 0, 1) for x in (-1, 0, 1) if x or y])
MOVE_COSTS = np.where(OFFSETS.all(axis=1), 14, 10)
UNREACHED = np.iinfo(np.int32).max

Numbers = NDArray[Any]


@dataclass
class World:
    """`costs[y, x]` is 0 for a wall. Squares are rows of `[x, y]`."""

    costs: Numbers
    player: Numbers
    units: Numbers
    exits: Numbers


def generate(seed: int) -> World:
    """A plain with patches of forest, swamp and water."""
    rng = np.random.default_rng(seed)
    height, growth = (scipy.ndimage.gaussian_filter(rng.random((SIDE, SIDE)), 9) for _ in range(2))
    costs = np.where(growth > np.quantile(growth, 0.7), 3, 1).astype(np.int8)
    costs[height < np.quantile(height, 0.25)] = 5
    costs[height < np.quantile(height, 0.15)] = 0
    squares = rng.permutation(np.argwhere(costs.T))
    return World(costs, squares[0], squares[1 : UNITS + 1], squares[-3:])


class Engine(Protocol):
    def chase(self) -> Numbers:
        """The next square of each unit, towards the player."""

    def ranges(self) -> list[int]:
        """Finds each unit's squares and their costs, and returns how many each has."""

    def flow_field(self) -> Numbers:
        """For each square, the number of the move towards an exit."""

    def influence(self) -> Numbers:
        """For each square, whether the second of two teams gets there first."""


def unpack(layer: dict[str, Any]) -> Numbers:
    numbers: Numbers = np.frombuffer(base64.b64decode(layer["bdata"]), "<" + layer["dtype"])
    return numbers.reshape(layer["shape"])


class Service:
    def __init__(self, world: World, client: Client) -> None:
        self.world = world
        self.client = client
        rows = ["".join(map(str, row)) for row in world.costs]
        moves = [
            {"by": by, "cost": cost} for by, cost in zip(OFFSETS.tolist(), MOVE_COSTS.tolist(), strict=True)
        ]
        self.setup = {"board": {"grid": rows, "walls": "0", "costs": "cells"}, "moves": moves}

    def ask(self, route: str, request: dict[str, object]) -> dict[str, Any]:
        return self.client.ask(route, self.setup | request)

    def layer(self, name: str, request: dict[str, object]) -> Numbers:
        options = {f"include_{name}": True, "include_distances": False, "packed": True}
        return unpack(self.ask("map", request | options)["packed"][name])

    def chase(self) -> Numbers:
        player = self.world.player.tolist()
        pairs = [{"source": unit, "destination": player} for unit in self.world.units.tolist()]
        results = self.ask("batch", {"pairs": pairs, "include_first_moves": True})["results"]
        return np.array([result["first_moves"][0] for result in results if result["reachable"]])

    def ranges(self) -> list[int]:
        request = {"sources": self.world.units.tolist(), "max_cost": RANGE_COST, "packed": True}
        layers = {name: unpack(layer) for name, layer in self.ask("reach", request)["packed"].items()}
        counts: list[int] = np.diff(layers["starts"]).tolist()
        return counts

    def flow_field(self) -> Numbers:
        return self.layer("steps", {"destinations": self.world.exits.tolist()})

    def influence(self) -> Numbers:
        return self.layer("indexes", {"sources": self.world.units[: 2 * TEAM].tolist()}) >= TEAM


class Tcod:
    """It has only floods from squares. The chase and the flow field use those as if they led to them."""

    def __init__(self, world: World) -> None:
        self.world = world

    @staticmethod
    def flood(costs: Numbers, roots: Numbers) -> Numbers:
        totals = np.full(costs.shape, UNREACHED, np.int32)
        totals[roots[:, 1], roots[:, 0]] = 0
        tcod.path.dijkstra2d(totals, costs, 10, 14, out=totals)
        return totals

    def chase(self) -> Numbers:
        totals = np.pad(self.flood(self.world.costs, self.world.player[None]), 1, constant_values=UNREACHED)
        around = self.world.units[:, None] + OFFSETS
        best = totals[around[..., 1] + 1, around[..., 0] + 1].argmin(axis=1)
        squares: Numbers = around[np.arange(UNITS), best]
        return squares

    def ranges(self) -> list[int]:
        reach = RANGE_COST // 10
        counts = []
        for x, y in self.world.units.tolist():
            left, top = max(x - reach, 0), max(y - reach, 0)
            window = self.world.costs[top : y + reach + 1, left : x + reach + 1]
            totals = self.flood(window, np.array([[x - left, y - top]]))
            counts.append(len(np.nonzero(totals <= RANGE_COST)[0]))
        return counts

    def flow_field(self) -> Numbers:
        totals = np.pad(self.flood(self.world.costs, self.world.exits), 1, constant_values=UNREACHED)
        # With the move's number in the low bits, a running minimum finds the best neighbour.
        keys = np.minimum(totals, UNREACHED >> 4) << 3
        best = np.full((SIDE, SIDE), UNREACHED, np.int32)
        for number, (x, y) in enumerate(OFFSETS.tolist()):
            np.minimum(best, keys[1 + y : 1 + y + SIDE, 1 + x : 1 + x + SIDE] | number, out=best)
        return best & 7

    def influence(self) -> Numbers:
        first, second = (self.flood(self.world.costs, self.world.units[at : at + TEAM]) for at in (0, TEAM))
        return second < first


class SciPy:
    """Its sparse graphs are built once, outside the timing."""

    def __init__(self, world: World) -> None:
        self.world = world
        free = np.argwhere(world.costs.T)
        padded = np.pad(world.costs, 1).astype(float)
        ends = free[:, None] + OFFSETS
        weights = padded[ends[..., 1] + 1, ends[..., 0] + 1] * MOVE_COSTS
        starts = np.broadcast_to(self.index(free)[:, None], weights.shape)
        edges = (starts[weights > 0], self.index(ends)[weights > 0])
        self.forward = scipy.sparse.csr_array((weights[weights > 0], edges), shape=(SIDE**2, SIDE**2))
        self.backward = self.forward.T.tocsr()

    @staticmethod
    def index(squares: Numbers) -> Numbers:
        indexes: Numbers = (squares[..., 1] * SIDE + squares[..., 0]).astype(np.int32)
        return indexes

    def flood(self, graph: "scipy.sparse.csr_array[Any, Any]", roots: Numbers) -> tuple[Numbers, ...]:
        return scipy.sparse.csgraph.dijkstra(
            graph, indices=self.index(roots), return_predecessors=True, min_only=True
        )

    def chase(self) -> Numbers:
        following = self.flood(self.backward, self.world.player[None])[1][self.index(self.world.units)]
        return np.stack([following % SIDE, following // SIDE], axis=1)

    def ranges(self) -> list[int]:
        reach = RANGE_COST // 10
        counts = []
        # A search on the whole graph would first clear all its squares.
        for x, y in self.world.units.tolist():
            rows, columns = (np.arange(max(at - reach, 0), min(at + reach + 1, SIDE)) for at in (y, x))
            window = (rows[:, None] * SIDE + columns).ravel()
            root = int(np.searchsorted(window, y * SIDE + x))
            totals = scipy.sparse.csgraph.dijkstra(
                self.forward[window][:, window], indices=[root], limit=RANGE_COST
            )
            counts.append(len(np.nonzero(totals <= RANGE_COST)[0]))
        return counts

    def flow_field(self) -> Numbers:
        return self.flood(self.backward, self.world.exits)[1].reshape(SIDE, SIDE)

    def influence(self) -> Numbers:
        roots = self.flood(self.forward, self.world.units[: 2 * TEAM])[2]
        return np.isin(roots, self.index(self.world.units[TEAM : 2 * TEAM])).reshape(SIDE, SIDE)


def parts(engine: Engine) -> list[Callable[[], object]]:
    return [engine.chase, engine.ranges, engine.flow_field, engine.influence]


def compare(engines: list[Engine]) -> None:
    """Only a tie between the teams may be settled differently."""
    ours, *peers = engines
    for peer in peers:
        assert peer.ranges() == ours.ranges()
        assert (peer.influence() != ours.influence()).mean() < 0.002
    # The engines take turns, so that a change in the machine's speed falls on all.
    runs = [[[milliseconds(part) for part in parts(engine)] for engine in engines] for _ in range(RUNS)]
    medians = [
        [statistics.median(run[engine][part] for run in runs) for engine in range(3)] for part in range(4)
    ]
    totals = [sum(row[engine] for row in medians) for engine in range(3)]
    print("| | ours, ms | tcod | SciPy | against the faster |\n|---|--:|--:|--:|--:|")
    names = ["a chase of 200", "200 ranges", "a flow field", "an influence map", "the tick"]
    for name, (our_time, *others) in zip(names, [*medians, totals], strict=True):
        print(
            f"| {name} | {our_time:.1f} | {others[0]:.1f} | {others[1]:.1f} | {min(others) / our_time:.1f}x |"
        )


def main() -> None:
    with service() as client:
        world = generate(seed=1)
        compare([Service(world, client), Tcod(world), SciPy(world)])


if __name__ == "__main__":
    main()
