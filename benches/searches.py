#!/usr/bin/env python3
"""Times searches through the protocol, so that two builds can take turns on the same work."""

from __future__ import annotations

import argparse
import json
import math
import re
import subprocess
import time
from pathlib import Path
from statistics import median

POSITIONS = Path(__file__).resolve().parents[1] / "positions"
# The network reranks only the moves that are this close to the best.
RERANKED_POINTS = 18
PLAIN_RACKS = ["AEHNOTW", "?AEIOTU", "DEILNPR", "EEGORTT"]
# Long endgames that take about a second, and pre-endgames that take a tenth of one.
BRIEF_ENDGAMES = [0, 6]
BRIEF_PRE_ENDGAMES = [2, 6, 11, 14, 18]


class Engine:
    def __init__(self, program: str, **options: object) -> None:
        pipe = subprocess.PIPE
        self.process = subprocess.Popen([program], stdin=pipe, stdout=pipe, bufsize=0)
        lines = [f"setoption name {name} value {value}\n" for name, value in options.items()]
        self.ask("".join(lines) + "isready", b"readyok")

    def ask(self, command: str, closing: bytes) -> tuple[float, str]:
        """The seconds until the closing line, and all that was said."""
        assert self.process.stdin and self.process.stdout
        start, said = time.perf_counter(), b""
        self.process.stdin.write(command.encode() + b"\n")
        while closing not in said[-100:] or not said.endswith(b"\n"):
            more = self.process.stdout.read(1 << 16)
            if not more or b"string error" in more and closing == b"bestmove":
                raise SystemExit(f"{command} failed: {more.decode()}")
            said += more
        return time.perf_counter() - start, said.decode()

    def search(self, position: str, go: str) -> tuple[float, str]:
        self.ask(f"siunewgame\nposition cgp {position}\nisready", b"readyok")
        return self.ask(f"go {go}", b"bestmove")

    def equities(self, position: str) -> dict[str, float]:
        found = re.findall(r"gen move (\S+) .* eq (\S+)", self.search(position, "gen")[1])
        return {move: float(equity) for move, equity in found}


def suite(name: str) -> list[str]:
    lines = (POSITIONS / name).read_text().splitlines()
    return [" ".join(line.split()[:4]) for line in lines if line and not line.startswith("#")]


def middle_games() -> list[str]:
    def tiles(position: str) -> int:
        return sum(map(str.isalpha, position.split()[0]))

    return [position for position in suite("plays-scrabble.cgp") if 20 <= tiles(position) <= 65]


def network(programs: list[str]) -> None:
    """What the network adds to `go gen`, where it has 100 moves to rerank."""
    pairs = [
        [Engine(program, Threads=1, MultiPV=100, Eval=kind) for kind in ("leaves", "net")]
        for program in programs
    ]
    times: list[list[float]] = [[] for _ in programs]
    error, other_choices = 0.0, 0
    for board, racks, *rest in map(str.split, middle_games()):
        for rack in [racks, *(f"{rack}/" for rack in PLAIN_RACKS)]:
            position = " ".join([board, rack, *rest])
            if (
                "string error"
                in pairs[0][0].ask(f"position cgp {position}\nisready", b"readyok")[1]
            ):
                continue  # the board has used up a tile of this rack
            by_leaves = list(pairs[0][0].equities(position).values())
            if len(by_leaves) < 100 or by_leaves[0] - by_leaves[-1] > RERANKED_POINTS:
                continue
            for (leaves, net), extras in zip(pairs, times):
                turns = [
                    [one.search(position, "gen")[0] for one in (leaves, net)] for _ in range(21)
                ]
                extras.append(median(with_net - without for without, with_net in turns))
            first, last = (pair[1].equities(position) for pair in (pairs[0], pairs[-1]))
            error = max(error, *(abs(first[move] - last[move]) for move in first))
            other_choices += next(iter(first)) != next(iter(last))
    for program, extras in zip(programs, times):
        print(f"{program}: {1000 * median(extras):.2f} ms, the median of {len(extras)} positions")
    if len(programs) > 1:
        ratio = median(last / first for first, last in zip(times[0], times[-1]))
        print(f"the first is {ratio:.2f} times as fast as the last")
        print(f"equities differ by {error:.2f} at most, and {other_choices} best moves differ")


def proofs(program: str, bag: int) -> None:
    """`go peg firstwin` on the hard pre-endgames with so many tiles in the bag."""
    positions = suite("hard/pre-endgames.cgp")
    positions, limit = (positions[:20], 10) if bag == 1 else (positions[20:], 20)
    engine, times = Engine(program, Threads=1), []
    for position in positions:
        seconds, said = engine.search(position, f"peg firstwin movetime {1000 * limit}")
        times.append(seconds if "info string proven\n" in said else math.inf)
    proven = sum(map(math.isfinite, times))
    print(f"{proven} of {len(times)} proven in {limit} s each; the median is {median(times):.2f} s")
    print(*(f"{seconds:.2f}" for seconds in times))


def endgames(programs: list[str]) -> None:
    """The long endgames, each for 10 s; and ordinary ones from self-play, each for 1 s."""
    dealer, ordinary = Engine(programs[0], Threads=1, Eval="leaves", MultiPV=1), []
    for seed in range(700_001, 700_101):
        dealer.ask(f"setoption name Seed value {seed}\ngame deal\nisready", b"readyok")
        while (view := json.loads(dealer.ask("view", b"\n")[1].split(" ", 2)[2]))["bag"]:
            move = dealer.ask("go gen", b"bestmove")[1].split()[-1]
            dealer.ask(f"game move {move}\nisready", b"readyok")
        ordinary.append(view["position"])
    engines = [Engine(program, Threads=1, MultiPV=1) for program in programs]
    for positions, limit in [(suite("hard/long-endgames.cgp"), 10), (ordinary, 1)]:
        go = f"endgame movetime {1000 * limit}"
        turns = [[engine.search(position, go) for engine in engines] for position in positions]
        for program, searches in zip(programs, zip(*turns)):
            times = [took if "info string proven\n" in said else math.inf for took, said in searches]
            proven, middle = sum(map(math.isfinite, times)), 1000 * median(times)
            print(f"{program}: {proven} of {len(times)} in {limit} s; the median is {middle:.0f} ms")


def threads(program: str) -> None:
    """One thread and two, turn and turn about, so that both meet the same noise."""
    pre_endgames = suite("hard/pre-endgames.cgp")
    for name, go, positions in [
        ("lookahead", "sim iterations 6000", middle_games()[:2]),
        ("hard endgames", "endgame", suite("hard/endgames.cgp")),
        ("long endgames", "endgame", [suite("hard/long-endgames.cgp")[n] for n in BRIEF_ENDGAMES]),
        (
            "pre-endgames",
            "peg firstwin movetime 60000",
            [pre_endgames[n] for n in BRIEF_PRE_ENDGAMES],
        ),
    ]:
        engines, ratios = [Engine(program, Threads=count, MultiPV=1) for count in (1, 2)], []
        for _ in range(9):
            turns = [
                [engine.search(position, go)[0] for engine in engines] for position in positions
            ]
            one, two = map(sum, zip(*turns))
            ratios.append(one / two)
        print(f"{name}: {median(ratios):.2f} times, from {min(ratios):.2f} to {max(ratios):.2f}")


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", choices=["network", "bag1", "bag2", "endgames", "threads"])
    parser.add_argument("--engine", default="target/release/cazique")
    parser.add_argument("--against", help="another build, whose network or endgames are timed too")
    arguments = parser.parse_args()
    builds = [arguments.engine, *filter(None, [arguments.against])]
    if arguments.work == "network":
        network(builds)
    elif arguments.work == "endgames":
        endgames(builds)
    elif arguments.work == "threads":
        threads(arguments.engine)
    else:
        proofs(arguments.engine, int(arguments.work[-1]))
