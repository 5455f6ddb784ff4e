#!/usr/bin/env python3
"""Times the installed module against the Rust library, and two Python threads against one."""

from __future__ import annotations

import subprocess
import time
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from statistics import median

import cazique
from searches import middle_games

TURNS, ROUNDS = 7, 50


def timed(work: Callable[[], object]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def boards(evaluation: str) -> list[cazique.Board]:
    engine = cazique.Engine(eval=evaluation)
    return [cazique.Board.from_cgp(position, engine) for position in middle_games()]


def report(name: str, ratios: list[float]) -> None:
    print(f"{name}: {median(ratios):.2f} times, from {min(ratios):.2f} to {max(ratios):.2f}")


def against_rust(evaluation: str) -> None:
    positions, ratios = boards(evaluation), []
    for _ in range(TURNS):
        said = subprocess.check_output(["cargo", "bench", "-q", "--bench", "best_move"], text=True)
        rust = next(float(line.split()[1]) for line in said.splitlines() if evaluation in line)
        times = [timed(lambda: [one.best_move() for one in positions]) for _ in range(ROUNDS)]
        ratios.append(median(times) * 1e6 / len(positions) / rust)
    report(f"the cost of the best move by {evaluation}, which takes Rust {rust:.0f} µs", ratios)


def two_threads(name: str, work: Callable[[cazique.Board], object], repeats: int) -> None:
    positions = boards("net") * repeats

    def on(threads: int) -> float:
        with ThreadPoolExecutor(threads) as pool:
            return timed(lambda: list(pool.map(lambda _: list(map(work, positions)), range(2))))

    report(f"two threads against one in {name}", [on(1) / on(2) for _ in range(TURNS)])


if __name__ == "__main__":
    against_rust("leaves")
    against_rust("net")
    two_threads("best_move", cazique.Board.best_move, 30)
    two_threads("analyse", lambda board: board.analyse(iterations=200), 1)
