"""Searches that go on from others, and decisions."""

import pickle
import unittest

import cazique

QUIZ = "15/15/15/15/15/15/15/6QUIZ5/15/15/15/15/15/15/15 AEINRST/ 0/44 0"


class Searching(unittest.TestCase):
    def test_a_search_goes_on_from_one_of_the_same_position(self):
        board = cazique.Board.from_cgp(QUIZ)
        first = board.analyse(iterations=200)
        second = board.analyse(iterations=200, after=first, also=["J8 ZA"])
        self.assertIn("J8.ZA", map(str, second.candidates))
        worlds = [max(one.worlds for one in found.candidates) for found in (first, second)]
        self.assertLess(*worlds)
        self.assertEqual(pickle.loads(pickle.dumps(second)), second)
        board.rack = "AEINRSS"
        self.assertRaises(cazique.BadOption, board.analyse, after=first)

    def test_a_challenge_and_a_risk_are_weighed(self):
        game = cazique.Game()
        game.play("8G QUIZ")
        game.rack = "AEINRST"
        challenge = game.weigh_challenge("double", iterations=100)
        self.assertLess(challenge.if_wrong, challenge.if_right)
        self.assertIn("ZANTIERS", str(game.weigh_risk("J8 ZANTIERS", "double", iterations=100)))

    def test_a_leave_has_a_value(self):
        board = cazique.Board()
        self.assertLess(board.leave_value("QV"), board.leave_value("S?"))
