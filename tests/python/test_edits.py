"""Random edits give the same game as in the protocol, and none loses or invents a move."""

import json
import random
import subprocess
import sys
import unittest
import warnings
from pathlib import Path

import cazique

CLUB = Path(__file__).resolve().parents[1] / "samples/club.gcg"


def random_edit(game, turn, rng):
    """An edit at the turn in view: as the protocol has it, and as a call."""
    seat, points = rng.randrange(2), rng.randrange(40)
    rack = "".join(rng.choices("AAEEIORSTNLD", k=7))
    try:
        move = str(rng.choice(game.moves()[:10]))
    except (cazique.UnknownRack, IndexError):
        move = "pass"
    count = rng.choice(["doubled", "transferred"])
    edits = {
        f"move {move}": lambda: game.enter(move),
        f"correct {turn} {move}": lambda: game.correct(turn, move),
        f"insert {turn} {move}": lambda: game.insert_turn(turn, move),
        f"explore {move}": lambda: game.edit("explore", moves=[move]),
        f"remove {turn}": lambda: game.remove_turn(turn),
        "undo": game.undo,
        f"rack {turn} {rack}": lambda: game.set_rack(turn, rack),
        f"score {turn} {points}": lambda: game.set_score(turn, points),
        f"total {seat + 1} {points}": lambda: game.set_total(seat, points),
        f"penalty {seat + 1} {points}": lambda: game.set_time_penalty(seat, points),
        "withdraw": game.withdraw,
        f"bonus {points}": lambda: game.award_bonus(points),
        f"note {rack}": lambda: game.add_note(rack),
        f"name {seat + 1} {rack}": lambda: game.set_name(seat, rack),
        f"count {count}": lambda: game.set_leftover_count(count),
        "revert": game.revert,
    }
    return rng.choice(list(edits.items()))


def moves_in(game):
    main = game.copy()
    main.go_to_variation(0)
    return main.turns + sum(len(line.moves) for line in game.variations())


def through_the_protocol(lines):
    script = "".join(f"game {line}\n" for line in [*lines, "export json"])
    command = [sys.executable, "-m", "cazique", "protocol"]
    said = subprocess.check_output(command, input=f"position gcg {CLUB}\n{script}", text=True)
    return json.loads(said.rsplit("info export ", 1)[1])


class RandomEdits(unittest.TestCase):
    def edit_at_random(self, game, rng):
        """Returns the edits as the protocol has them."""
        lines, earlier = [], []
        for _ in range(25):
            game.go_to_variation(0)
            turn = rng.randint(1, game.turns + 1)
            game.go_to(turn)
            text, edit = random_edit(game, turn, rng)
            lines += ['edit {"do": "variation", "number": 0}', f"turn {turn}", text]
            old, moves = game.to_json(), moves_in(game)
            try:
                edit()
            except cazique.Error:
                self.assertEqual(game.to_json(), old, text)
                continue
            new, word = game.to_json(), text.split()[0]
            self.assertEqual(cazique.Game.from_gcg(new).to_json(), new, text)
            if word == "revert":
                self.assertEqual(new, earlier.pop(), text)
                continue
            earlier += [old] if new != old else []
            self.assertGreaterEqual(moves_in(game), moves, text)
            if word not in ("move", "explore", "insert", "remove"):
                self.assertEqual(moves_in(game), moves, text)
        return lines

    def test_they_give_the_same_game_as_in_the_protocol(self):
        for seed in range(6):
            with self.subTest(seed=seed), warnings.catch_warnings():
                warnings.simplefilter("ignore", cazique.Remark)
                game = cazique.Game.load(CLUB)
                first = game.to_json()
                lines = self.edit_at_random(game, random.Random(seed))
                self.assertNotEqual(game.to_json(), first)
                self.assertEqual(through_the_protocol(lines), game.to_json())
