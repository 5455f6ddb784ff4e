"""Reads a folder of labelled pictures with `cazique scan`, and counts how many come out right."""

import argparse
import json
import subprocess
from collections import Counter
from pathlib import Path
from typing import Any

Fields = dict[str, Any]
POSITION = ("game", "board", "rack", "layout", "owners")
NUMBERS = ("scores", "bag")


def wrong_squares(read: Fields, label: Fields) -> set[str]:
    return {
        f"{chr(ord('A') + column)}{row}"
        for row, rows in enumerate(zip(read["board"], label["board"], strict=False), 1)
        for column, (found, wanted) in enumerate(zip(*rows, strict=False))
        if found != wanted
    }


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", help="the cazique program")
    parser.add_argument("folder", type=Path, help="pictures, with a labels.jsonl")
    parser.add_argument(
        "--misses", type=int, default=0, help="how many may differ from their label"
    )
    arguments = parser.parse_args()
    tally: Counter[str] = Counter()
    for line in (arguments.folder / "labels.jsonl").read_text(encoding="utf-8").splitlines():
        label = json.loads(line)
        command = [arguments.engine, "scan", "--json", arguments.folder / label["file"]]
        done = subprocess.run(command, capture_output=True, encoding="utf-8", check=False)
        if "refuse" in label or done.returncode != 0:
            is_right = "refuse" in label and done.returncode == 2
            tally["refused" if is_right else "wrong"] += 1
            if not is_right:
                print(label["file"], done.stderr.strip() or "is not refused")
            continue
        read = json.loads(done.stdout)
        wrong = [name for name in POSITION if read[name] != label.get(name)]
        missed = [name for name in NUMBERS if label.get(name) not in (None, read[name])]
        squares = wrong_squares(read, label)
        tally["wrong" if wrong else "right"] += 1
        tally["with a wrong number"] += bool(missed)
        tally["doubtful squares"] += len(read["doubtful"])
        tally["wrong squares not marked"] += len(squares - set(read["doubtful"]))
        if wrong or missed:
            print(label["file"], "differs in", *wrong, *missed, *sorted(squares))
    print(", ".join(f"{count} {name}" for name, count in tally.items()))
    return int(tally["wrong"] + tally["with a wrong number"] > arguments.misses)


if __name__ == "__main__":
    raise SystemExit(main())
