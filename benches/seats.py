#!/usr/bin/env python3
"""Seats one searching player among static ones, and counts how often it finishes first."""

from __future__ import annotations

import argparse
import json
import math
from statistics import mean, stdev

from searches import Engine


def play(engine: Engine, seed: int, seat: int, limits: str) -> tuple[float, int]:
    """The seat's share of first place in one deal, and its lead over the best of the others."""
    command = f"setoption name Seed value {seed}\ngame deal"
    while True:
        said = engine.ask(f"{command}\nview\nisready", b"readyok")[1]
        if "string error" in said:
            raise SystemExit(f"{command} failed: {said}")
        view = json.loads(said.partition("info view ")[2].splitlines()[0])
        if view["over"]:
            break
        go = f"go {limits}" if view["mover"] == seat else "go gen"
        command = "game move " + engine.ask(go, b"bestmove")[1].split()[-1]
    scores: list[int] = view["scores"]
    share = (scores[seat] == max(scores)) / scores.count(max(scores))
    return share, scores[seat] - max(scores[:seat] + scores[seat + 1 :])


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("players", type=int, choices=[3, 4])
    parser.add_argument("--games", type=int, default=1200)
    parser.add_argument("--limits", default="iterations 600")
    parser.add_argument("--game", default="scrabble")
    parser.add_argument("--seed", type=int, default=1)
    parser.add_argument("--engine", default="target/release/cazique")
    given = parser.parse_args()
    engine = Engine(given.engine, Game=given.game, Players=given.players, Threads=1, MultiPV=1)
    # The searcher takes each seat in turn, so a static player in its place would win one in so many.
    games = range(given.games - given.games % given.players)
    results = [play(engine, given.seed + n, n % given.players, given.limits) for n in games]
    shares = [100 * share for share, _ in results]
    interval = 1.96 * stdev(shares) / math.sqrt(len(shares))
    print(
        f"first in {mean(shares):.1f} ± {interval:.1f}% of {len(shares)} games, where a static",
        f"player is in {100 / given.players:.1f}%; mean lead {mean(lead for _, lead in results):+.1f}",
    )
