"""Drives Cazique through its protocol, as a bot or a GUI does: it plays one game against itself.

python3 examples/protocol_client.py [PROGRAM [GAME]]
"""

from __future__ import annotations

import json
import subprocess
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from typing import IO, TypedDict


class View(TypedDict):
    """The fields of `view` that are used here."""

    mover: int
    scores: list[int]
    over: bool


class Refusal(Exception):
    """The engine's error code, and then the cause."""


class Engine:
    def __init__(self, commands: IO[str], replies: IO[str]) -> None:
        self.commands, self.replies = commands, replies

    def ask(self, command: str, closing: str) -> str:
        """Sends a command, and returns what follows the words that close its answer."""
        print(command, file=self.commands, flush=True)
        for line in self.replies:
            if line.startswith("info string error "):
                raise Refusal(line.removeprefix("info string error ").strip())
            if line.startswith(closing):
                return line.removeprefix(closing).strip()
            # A GUI would show the other `info` lines here, as the search goes on.
        raise EOFError("the engine has exited")

    def tell(self, command: str) -> None:
        """A command with no answer of its own is followed by `isready`, to learn of a refusal."""
        try:
            self.ask(f"{command}\nisready", "readyok")
        except Refusal:
            next(line for line in self.replies if line.startswith("readyok"))
            raise

    def view(self) -> View:
        view: View = json.loads(self.ask("view", "info view"))
        return view


@contextmanager
def started(program: str) -> Iterator[Engine]:
    pipe = subprocess.PIPE
    # The engine exits when its input is closed.
    with subprocess.Popen([program], stdin=pipe, stdout=pipe, encoding="utf-8") as process:
        assert process.stdin and process.stdout
        engine = Engine(process.stdin, process.stdout)
        engine.ask("siu", "siuok")
        yield engine


def main(program: str = "cazique", game: str = "scrabble") -> None:
    with started(program) as engine:
        engine.tell(f"setoption name Game value {game}")
        # A bot at someone else's table sends `position cgp …` before each `go` instead.
        engine.tell("game deal")
        while not (view := engine.view())["over"]:
            move = engine.ask("go movetime 50", "bestmove")
            print(f"player {view['mover'] + 1}: {move}")
            engine.tell(f"game move {move}")
        print("final score: {} to {}".format(*view["scores"]))


if __name__ == "__main__":
    try:
        main(*sys.argv[1:])
    except (Refusal, OSError, EOFError) as error:
        sys.exit(f"error: {error}")
