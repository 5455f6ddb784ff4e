#!/usr/bin/env python3
"""Times an explanation, the review of a season, and a batch of positions."""

from __future__ import annotations

import argparse
import itertools
import os
import subprocess
import tempfile
import time
from pathlib import Path

POSITIONS = Path(__file__).resolve().parents[1] / "positions"


def measure(name: str, command: list[str], script: str = "") -> None:
    """Runs a command, and prints its time, its CPU time and its peak memory."""
    start = time.perf_counter()
    process = subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.DEVNULL)
    assert process.stdin
    process.stdin.write(script.encode())
    process.stdin.close()
    _, status, usage = os.wait4(process.pid, 0)
    seconds, cpu = time.perf_counter() - start, usage.ru_utime + usage.ru_stime
    process.returncode = status
    if status:
        raise SystemExit(f"{' '.join(command)} failed")
    print(f"{name}: {seconds:.2f} s, {cpu:.2f} s of CPU, {usage.ru_maxrss // 1024} MB", flush=True)


def explain(engine: str) -> None:
    quiz = "position startpos moves 8G.QUIZ\n"
    for rack, move in [("ADEEITX", "J8.ZAX"), ("??AEIRS", "J8.ZAS")]:
        measure(f"explain with {rack}", [engine], f"{quiz}rack {rack}\nexplain {move}\n")


def review(engine: str, folder: Path, games: int) -> None:
    def deal(count: int, seed: int) -> None:
        # A player who takes the highest score makes about as many mistakes as a club player.
        saved = str(folder / "games" / str(seed))
        options = ["--eval", "score", "--seed", str(seed), "--games", str(count), "--save", saved]
        subprocess.run([engine, "selfplay", *options], check=True, stdout=subprocess.DEVNULL)

    command = [engine, "review", str(folder / "games"), "--movetime", "100"]
    deal(games, 1)
    measure(f"review of {games} games", command)
    measure("the same again", command)
    measure("the same as HTML", [*command, "--format", "html"])
    deal(1, 2)
    measure("with one game more", command)


def analyse(engine: str, folder: Path, positions: int) -> None:
    lines = (POSITIONS / "plays-scrabble.cgp").read_text().splitlines()
    lines = [line for line in lines if line and not line.startswith("#")]
    for count in [positions, 10 * positions]:
        file = folder / "positions.cgp"
        with file.open("w") as out:
            out.writelines(line + "\n" for line in itertools.islice(itertools.cycle(lines), count))
        command = [engine, "analyse", str(file), "--go", "sim iterations 50", "--json"]
        measure(f"analyse {count} positions", command)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("work", choices=["explain", "review", "analyse"])
    parser.add_argument("--engine", default="target/release/cazique")
    parser.add_argument("--games", type=int, default=100)
    parser.add_argument("--positions", type=int, default=1000)
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        # An empty cache holds no grades. The word list is indexed into it before anything is timed.
        os.environ["CAZIQUE_CACHE"] = str(Path(folder) / "cache")
        subprocess.run([arguments.engine], input=b"isready\n", check=True, capture_output=True)
        if arguments.work == "explain":
            explain(arguments.engine)
        elif arguments.work == "review":
            review(arguments.engine, Path(folder), arguments.games)
        else:
            analyse(arguments.engine, Path(folder), arguments.positions)


if __name__ == "__main__":
    main()
