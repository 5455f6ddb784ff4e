#!/usr/bin/env python3
"""Times each job through every front end, at two sizes, against what it needs in the library.

It needs `cargo build --release --bin cazique --bench library`, and the Python module installed.
A `!` marks a cost of over twice the library's, one that grows faster, or too much memory.
"""

from __future__ import annotations

import argparse
import resource
import shutil
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass, replace
from importlib import import_module
from pathlib import Path
from statistics import median

from front_ends import Cost, User
from jobs import JOBS, ROOT, START, Index, Job, Material, Selfplay
from searches import middle_games

FRONT_ENDS = ["library", "command", "protocol", "python", "page"]
MOST_RATIO, MOST_MEGABYTES = 2, 64
# A job of ten times the size may take this many times as long, which allows for noise.
MOST_GROWTH = 15
# The growth of a job that is quicker than this cannot be told from noise.
LEAST_SECONDS = 0.02


@dataclass
class Bench:
    first_user: User
    library: str
    material: Material

    def once(self, job: Job, size: int, front_end: str) -> Cost:
        home = Path(tempfile.mkdtemp(dir=self.first_user.home))
        user, rows = replace(self.first_user, home=home), job.rows(self.material, size)
        job.prepare(self.material, user, rows, front_end)
        (home / "rows").write_text("".join("\t".join(row) + "\n" for row in rows))
        options = {"Threads": "1", **job.options}.items()
        way = job.way(front_end)
        if front_end == "library":
            name, values = type(job).__name__.lower(), map("=".join, options)
            cost = user.run([self.library, name, "rows", *values])
        elif front_end == "command":
            arguments, script = way(rows)
            cost = user.run([user.engine, *arguments, "--threads", "1"], script)
        elif front_end == "protocol":
            lines = [f"setoption name {name} value {value}" for name, value in options]
            cost = user.run([user.engine], [*lines, *way(rows)])
        elif front_end == "python":
            cost = user.run([sys.executable, str(Path(__file__).resolve()), "--child", job.title])
            seconds, megabytes = map(float, (home / "imports").read_text().split())
            cost = Cost(cost.seconds - seconds, cost.megabytes - megabytes)
        else:
            cost = user.browse(lambda page: way(rows, page))
        shutil.rmtree(home)
        return cost

    def costs(self, job: Job, size: int, rounds: int) -> dict[str, Cost]:
        """The front ends take turns, and each keeps its least time."""
        offered = list(filter(job.is_offered, FRONT_ENDS))
        runs = [{one: self.once(job, size, one) for one in offered} for _ in range(rounds)]
        return {one: min((run[one] for run in runs), key=lambda it: it.seconds) for one in offered}


def report(bench: Bench, jobs: list[Job], rounds: int) -> None:
    starts = bench.costs(START, 0, 5)
    print("A start, which is taken out of the times below:")
    print(", ".join(f"{one} {1e3 * cost.seconds:.0f} ms" for one, cost in starts.items()))
    print(f"\n{'':12}{'ms':>8}{'ms for 10x':>12}{'of library':>12}{'growth':>9}{'MB':>6}")
    for job in jobs:
        usual, large = (bench.costs(job, size, rounds) for size in (job.size, 10 * job.size))
        print(f"{job.size} {job.title}")
        # To index a list is itself a start.
        base = {one: 0 if isinstance(job, Index) else starts[one].seconds for one in usual}
        needed = large["library"].seconds - base["library"]
        for one in usual:
            few, many = (costs[one].seconds - base[one] for costs in (usual, large))
            ratio, growth = many / needed, many / max(few, 1e-3)
            marks = [
                ratio > MOST_RATIO,
                growth > MOST_GROWTH and many > MOST_GROWTH * LEAST_SECONDS,
                large[one].megabytes > MOST_MEGABYTES + job.table_megabytes,
            ]
            slow, grows, big = ("!" if mark else " " for mark in marks)
            figures = f"{1e3 * few:8.0f}{1e3 * many:12.0f}{ratio:11.1f}{slow}{growth:8.1f}{grows}"
            print(f"  {one:10}{figures}{large[one].megabytes:5.0f}{big}", flush=True)


def work_in_python(title: str) -> None:
    """First notes what the interpreter and its imports have cost, which is not counted."""
    # A child starts with its parent's peak of memory, so the parent imports neither.
    import cazique

    job = next(job for job in [START, *JOBS] if job.title == title)
    if isinstance(job, Selfplay):
        import_module("numpy")
    megabytes = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024
    Path("imports").write_text(f"{time.process_time()} {megabytes}")
    options = {name.lower(): value for name, value in job.options.items()}
    engine = cazique.Engine(options.pop("game", None), **options)
    rows = [line.split("\t") for line in Path("rows").read_text().splitlines()]
    job.way("python")(rows, engine)


def report_python_threads() -> None:
    import cazique

    boards = [cazique.Board.from_cgp(position) for position in middle_games()]

    def seconds_on(threads: int) -> float:
        start = time.perf_counter()
        with ThreadPoolExecutor(threads) as pool:
            list(pool.map(lambda board: board.analyse(iterations=100), boards))
        return time.perf_counter() - start

    gain = median(seconds_on(1) / seconds_on(2) for _ in range(5))
    print(f"\nTwo threads of Python make {gain:.1f} times the searches of one.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("words", nargs="*", help="only the jobs with one of these in their title")
    parser.add_argument("--engine", type=Path, default=ROOT / "target/release/cazique")
    parser.add_argument("--rounds", type=int, default=2)
    parser.add_argument("--child", help=argparse.SUPPRESS)
    arguments = parser.parse_args()
    if arguments.child:
        return work_in_python(arguments.child)
    engine = arguments.engine.resolve()
    built = [path for path in engine.parent.glob("deps/library-*") if not path.suffix]
    if not built:
        parser.error("first run cargo build --release --bin cazique --bench library")
    library = max(built, key=lambda path: path.stat().st_mtime)
    jobs = [job for job in JOBS if any(word in job.title for word in arguments.words or [""])]
    with tempfile.TemporaryDirectory() as folder:
        user = User(str(engine), Path(folder), Path(folder) / "cache")
        report(Bench(user, str(library), Material(user)), jobs, arguments.rounds)
    if not arguments.words:
        report_python_threads()


if __name__ == "__main__":
    main()
