#!/usr/bin/env python3
"""How a game's default word list fares in an app that has another list.

Games are played without lookahead on the app's list. At each turn the engine gives its best move
from its own list. If the app refuses a word, that word is banned for the turn, and it tries again.
"""

from __future__ import annotations

import argparse
import re
from dataclasses import dataclass
from statistics import fmean, stdev

from searches import Engine


@dataclass(frozen=True)
class Turn:
    is_refused: bool
    lost: float
    lost_after_tries: float
    offered: int
    accepted: int


class App:
    """Knows the app's list, and plays by it."""

    def __init__(self, engine: Engine) -> None:
        self.engine = engine

    def refused_words(self, move: str) -> list[str]:
        said = self.engine.ask(f"check {move}", b"\n")[1]
        illegal = said.partition(" illegal ")[2].partition(" not in ")[0]
        return [word.upper() for word in re.findall(r"\w+", illegal) if not word.islower()]

    def equity(self, move: str) -> float:
        return best(self.engine, f"searchmoves {move}")[1]


def best(engine: Engine, limits: str = "") -> tuple[str, float, list[str]]:
    """The best move, its equity, and the moves that are worth a try."""
    said = engine.ask(f"go gen {limits}", b"bestmove")[1]
    move, equity = re.findall(r"info gen move (\S+) score \S+ eq (\S+)", said)[0]
    return move, float(equity), re.findall(r"info try move (\S+)", said)


def judge(app: App, ours: Engine, position: str) -> Turn:
    ours.ask(f"position cgp {position}\nsetoption name Ban value <empty>\nisready", b"readyok")
    banned: list[str] = []
    move, _, tries = best(ours)
    while refused := app.refused_words(move):
        banned += refused
        ours.ask(f"setoption name Ban value {' '.join(banned)}\nisready", b"readyok")
        move = best(ours)[0]
    accepted = [one for one in tries if not app.refused_words(one)]
    most, sure = best(app.engine)[1], app.equity(move)
    tried = max([sure, *map(app.equity, accepted)])
    return Turn(bool(banned), most - sure, most - tried, len(tries), len(accepted))


def mean(samples: list[float]) -> str:
    return f"{fmean(samples):.2f} ± {1.96 * stdev(samples) / len(samples) ** 0.5:.2f}"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("yardstick", help="the app's word list, or one close to it")
    parser.add_argument("--engine", default="target/release/cazique")
    parser.add_argument("--game", default="crossplay")
    parser.add_argument("--lexicon", default="default", help="ours, if not the game's default")
    parser.add_argument("--newer", default="<empty>", help="words of the app's that it lacks")
    parser.add_argument("--games", type=int, default=200)
    parser.add_argument("--seed", type=int, default=700_001)
    args = parser.parse_args()
    options = {"Game": args.game, "Eval": "leaves", "MultiPV": 1, "Threads": 1}
    # Both value moves by the same leaves, so that only the words differ.
    options["Leaves"] = f"{args.game}-american"
    app = App(Engine(args.engine, **options, Lexicon=args.yardstick, Allow=args.newer))
    ours = Engine(args.engine, **options, Lexicon=args.lexicon)
    turns = []
    for seed in range(args.seed, args.seed + args.games):
        app.engine.ask(f"setoption name Seed value {seed}\ngame deal\nisready", b"readyok")
        while "true" not in app.engine.ask("query gameover", b"response")[1]:
            position = app.engine.ask("show", b"\n")[1].removeprefix("info position ").strip()
            turns.append(judge(app, ours, position))
            app.engine.ask(f"game move {best(app.engine)[0]}\nisready", b"readyok")
    offered = sum(turn.offered for turn in turns)
    print(f"{len(turns)} turns")
    print(f"best moves refused: {mean([100.0 * turn.is_refused for turn in turns])}%")
    print(f"points lost a turn: {mean([turn.lost for turn in turns])}")
    print(f"the same after tries: {mean([turn.lost_after_tries for turn in turns])}")
    print(f"turns with a try: {mean([100.0 * bool(turn.offered) for turn in turns])}%")
    print(f"tries accepted: {sum(turn.accepted for turn in turns)} of {offered}")


if __name__ == "__main__":
    main()
