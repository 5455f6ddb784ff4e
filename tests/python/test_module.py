"""The installed module, as a programmer uses it."""

import copy
import doctest
import multiprocessing
import os
import pickle
import random
import signal
import subprocess
import sys
import tempfile
import threading
import time
import unittest
import warnings
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from xml.etree import ElementTree

import numpy as np

import cazique

ROOT = Path(__file__).resolve().parents[2]
SAMPLES = ROOT / "tests/samples"
QUIZ = "15/15/15/15/15/15/15/6QUIZ5/15/15/15/15/15/15/15 AEINRS?/ 0/44 0"


def played_out(name="scrabble", **options):
    game = cazique.Game.deal(name, seed=3, **options)
    while best := game.best_move():
        game.play(best)
    return game


class Pictures(unittest.TestCase):
    def test_a_picture_is_read_by_its_path_or_its_bytes(self):
        path = ROOT / "tests/pictures/wwf.jpg"
        board = cazique.Board.from_picture(path)
        self.assertEqual((board.rack, board.scores, board.bag), ("ACFGHMO", (203, 187), 64))
        self.assertEqual(cazique.scan(path.read_bytes()), cazique.scan(str(path), "wwf"))
        self.assertEqual(pickle.loads(pickle.dumps(board)).to_cgp(), board.to_cgp())

    def test_doubts_are_warnings_and_a_misfit_changes_nothing(self):
        with self.assertWarnsRegex(cazique.Remark, "check L1, L2, L3"):
            game = cazique.Game.from_picture(ROOT / "tests/pictures/wwf-laid.png")
        before = game.to_json()
        for name, reason in [("crossplay.png", "does not fit"), ("covered.png", "no whole board")]:
            with self.assertRaisesRegex(cazique.BadPosition, reason):
                game.follow(ROOT / "tests/pictures" / name)
        self.assertEqual(game.to_json(), before)


class Manual(unittest.TestCase):
    def test_every_example_holds(self):
        for result in [
            doctest.testfile(str(ROOT / "README.md"), module_relative=False),
            doctest.testfile(str(ROOT / "docs/python.md"), module_relative=False),
            doctest.testmod(cazique),
        ]:
            self.assertTrue(result.attempted and not result.failed)


class Games(unittest.TestCase):
    def test_each_kind_of_game_is_played_to_its_end_and_drawn(self):
        for name in ["scrabble", "crossplay", "wwf", "wordfeud", "superscrabble", "letterpress"]:
            with self.subTest(name):
                game = played_out(name)
                self.assertTrue(game.is_over and sum(game.scores) > 0)
                self.assertEqual(cazique.Game.from_gcg(game.to_json()).scores, game.scores)
                self.assertTrue(ElementTree.fromstring(game._repr_svg_()).tag.endswith("svg"))
                self.assertIn(str(max(game.scores)), str(game))

    def test_three_play_and_go_through_gcg(self):
        game = played_out(players=3)
        again = cazique.Game.from_gcg(game.to_gcg())
        self.assertEqual((len(game.scores), again.scores), (3, game.scores))

    def test_a_dealt_game_hides_the_other_rack(self):
        view = cazique.Game.deal(seed=1).board.view()
        self.assertEqual([len(rack) for rack in view.racks], [7, 0])

    def test_a_refused_move_changes_nothing(self):
        game = cazique.Game.from_cgp(QUIZ)
        before = game.to_json()
        for move in ["8G QUIZZED", "1A RAIN", "nonsense", "", "9G RRRR"]:
            self.assertRaises(cazique.IllegalMove, game.play, move)
            self.assertFalse(game.is_legal(move))
        self.assertRaises(TypeError, game.play, None)
        self.assertEqual(game.to_json(), before)

    def test_each_refusal_has_its_class(self):
        for kind, attempt in [
            (cazique.BadPosition, lambda: cazique.Board.from_cgp("15/15 A/ 0/0 0")),
            (cazique.BadPosition, lambda: setattr(cazique.Game(), "rack", "ZZZ")),
            (cazique.UnknownRack, lambda: cazique.Game().analyse(0.01)),
            (cazique.BadOption, lambda: cazique.Game("chess")),
            (cazique.BadOption, lambda: cazique.Engine(colour="red")),
            (cazique.Unsupported, lambda: cazique.selfplay(1, "letterpress")),
            (ValueError, lambda: cazique.Game.from_cgp(QUIZ).analyse(-1)),
            (ValueError, lambda: cazique.Game.from_cgp(QUIZ).analyse(float("nan"))),
            (IndexError, lambda: cazique.Game().set_name(2, "Cy")),
            (cazique.Error, lambda: cazique.Game.load("no-such-file.gcg")),
            (cazique.Error, lambda: cazique.selfplay(10**9)),
        ]:
            self.assertRaises(kind, attempt)

    def test_a_bad_record_names_its_line_and_a_wrong_score_warns(self):
        with self.assertRaises(cazique.BadPosition) as raised:
            cazique.Game.from_gcg("#note hello\n>ann: AELMPRU 1A PLUM +24 24")
        self.assertEqual(raised.exception.line, 2)
        self.assertEqual(pickle.loads(pickle.dumps(raised.exception)).line, 2)
        with self.assertWarnsRegex(cazique.Remark, "line 1: 8G.PLUM scores 16") as warned:
            game = cazique.Game.from_gcg(">ann: AELMPRU 8G PLUM +18 18")
        self.assertEqual((game.scores[0], warned.filename), (18, __file__))

    def test_going_back_keeps_the_game_as_a_variation(self):
        game = played_out()
        scores = game.scores
        game.go_to(3)
        game.play("pass")
        self.assertEqual([line.moves for line in game.variations()], [["pass"]])
        game.go_to_variation(0)
        self.assertEqual(game.scores, scores)

    def test_saving_never_loses_another_change(self):
        with tempfile.TemporaryDirectory() as folder:
            path = Path(folder) / "game.json"
            cazique.Game.from_cgp(QUIZ).save(path)
            one, other = cazique.Game.load(path), cazique.Game.load(path)
            one.play("9G INSAnER")
            one.save(path)
            other.play("pass")
            self.assertRaises(cazique.StaleCopy, other.save, path)
            self.assertRaises(cazique.Error, played_out().save, path)
            self.assertEqual(cazique.Game.load(path).scores, one.scores)

    def test_the_records_of_the_first_release_open(self):
        for name in ["crossword-v1.json", "letterpress-v1.json", "club.gcg"]:
            self.assertGreater(cazique.Game.load(SAMPLES / name).turns, 0)

    def test_a_board_is_played_on_and_taken_back(self):
        board = cazique.Board.from_cgp(QUIZ)
        before = copy.copy(board)
        best = board.best_move()
        self.assertEqual((board.play(best), board.mover), (best.score, 1 - before.mover))
        self.assertNotEqual(board, before)
        board.undo()
        self.assertEqual((board, board.to_cgp().split()[0]), (before, QUIZ.split()[0]))
        self.assertRaises(cazique.IllegalMove, board.undo)

    def test_all_of_it_is_pickled(self):
        def again(thing):
            return pickle.loads(pickle.dumps(thing))

        game = played_out("wordfeud", ban=["QI"])
        game.go_to(5)
        twin = again(game)
        self.assertEqual((twin.turn, twin.rack, twin.events()), (5, game.rack, game.events()))
        self.assertEqual(again(game.board), game.board)
        self.assertEqual(again(game.board).moves(), game.moves())
        self.assertTrue("QI" not in again(game.lexicon) and "QI" in again(cazique.Lexicon()))
        self.assertEqual(list(again(cazique.Lexicon.from_words(["ab", "ba"]))), ["AB", "BA"])
        analysis, why = game.analyse(iterations=20), game.explain("pass", iterations=20)
        self.assertEqual((again(analysis), again(why)), (analysis, why))


class Edits(unittest.TestCase):
    def test_a_random_edit_is_pickled_reverted_or_refused_whole(self):
        def state(game):
            return game.to_json(), game.turn, game.turns, game.to_cgp()

        rng, game = random.Random(1), cazique.Game.load(SAMPLES / "club.gcg")
        self.enterContext(warnings.catch_warnings(action="ignore"))
        for _ in range(200):
            game.go_to_variation(rng.randrange(len(game.variations()) + 1))
            turn, seat = rng.randint(1, game.turns + 1), rng.randrange(2)
            game.go_to(turn)
            edit, *arguments = rng.choice(
                [
                    (game.enter, "pass"),
                    (game.undo,),
                    (game.withdraw,),
                    (game.correct, turn, "pass"),
                    (game.set_score, turn, rng.randrange(50)),
                    (game.set_time_penalty, seat, 10),
                    (game.set_leftover_count, "doubled"),
                    (setattr, game, "rack", "".join(rng.sample("AEIORSTN", 7))),
                ]
            )
            before = state(game)
            try:
                edit(*arguments)
            except cazique.Error:
                self.assertEqual(state(game), before)
            self.assertEqual(state(pickle.loads(pickle.dumps(game))), state(game), edit)
            if game.to_json() != before[0] and rng.random() < 0.7:
                game.revert()
                self.assertEqual(state(game), before)

    def test_a_line_that_is_cut_short_in_view_is_pickled_so(self):
        game = cazique.Game.load(SAMPLES / "club.gcg")
        game.go_to(5)
        game.undo()
        with self.assertWarnsRegex(cazique.Remark, "only tried"):
            game.rack = "AEINRST"
        twin = pickle.loads(pickle.dumps(game))
        self.assertEqual(
            (twin.to_json(), twin.events(), twin.rack), (game.to_json(), game.events(), "AEINRST")
        )

    def test_a_turn_below_one_is_our_own_error(self):
        for attempt in [cazique.Game().go_to, cazique.Game().remove_turn]:
            for turn in [-1, 0, 10**30]:
                self.assertRaises(cazique.BadPosition, attempt, turn)


class Bots(unittest.TestCase):
    def test_a_grid_is_read_as_its_cgp(self):
        rows = [[None] * 15 for _ in range(15)]
        rows[7][6:10] = "QUIZ"
        board = cazique.Board.from_grid(rows, rack="AEINRS?", scores=(0, 44))
        self.assertEqual({board: 1}[cazique.Board.from_cgp(QUIZ)], 1)
        self.assertEqual(board.placed("J8 ZAs"), [(8, 9, "A", False), (9, 9, "S", True)])
        self.assertIn("6QUIz5", cazique.Board.from_grid(rows, blanks=[(7, 9)]).to_cgp())
        for bad in [{"rows": rows[1:]}, {"rows": ["1" * 15] * 15}, {"rows": rows, "blanks": [(0, 0)]}]:
            self.assertRaises(cazique.BadPosition, cazique.Board.from_grid, **bad)

    def test_any_lexicon_can_be_played_with(self):
        few = cazique.Engine(lexicon=cazique.Lexicon.from_words(["quiz", "za"], "few"), ban=["za"])
        for engine in [few, pickle.loads(pickle.dumps(few))]:
            board = cazique.Board.from_cgp(QUIZ, engine)
            self.assertEqual((board.lexicon.name, list(board.lexicon)), ("few", ["QUIZ"]))
        words = cazique.Game("crossplay", lexicon=cazique.Lexicon(ban=["QI"]), ban=["ZA"]).lexicon
        self.assertEqual((words.name, "QI" in words, "ZA" in words), ("english", False, False))

    def test_a_clock_that_has_run_out_still_gets_a_move(self):
        self.assertIsNotNone(cazique.Board.from_cgp(QUIZ).analyse(clock=-1).best)

    def test_weak_players_score_less(self):
        weak, strong = (cazique.selfplay(4, strength=level) for level in (2, 10))
        self.assertLess(weak.final_scores.sum(), 0.8 * strong.final_scores.sum())
        tiles = (weak.board != 0).sum((1, 2)) + weak.rack.sum(1) + weak.unseen.sum(1)
        self.assertTrue((tiles == 100).all() and (weak.leave <= weak.rack).all())


class Searching(unittest.TestCase):
    def test_an_endgame_is_proven_with_its_line(self):
        game = played_out()
        game.go_to(game.turns - 1)
        analysis = game.analyse(30)
        self.assertTrue(analysis.is_proven and analysis.mode == "endgame")
        mover = game.mover
        for move in [analysis.best, *analysis.best.line]:
            game.play(move)
        self.assertEqual(game.scores[mover] - game.scores[1 - mover], analysis.best.spread)

    def test_the_parts_of_an_explanation_add_up(self):
        gap = cazique.Board.from_cgp(QUIZ).explain("J8 ZAS", iterations=50).gap
        parts = gap.parts
        whole = parts.score + parts.leave + parts.opponent + parts.next + parts.later
        self.assertAlmostEqual(whole, gap.equity, delta=0.05)

    def test_a_review_grades_the_seats_that_are_named(self):
        review = cazique.Game.load(SAMPLES / "club.gcg").review(0.01, seats=[1])
        self.assertEqual({turn.player for turn in review.turns if turn.grade}, {1})
        self.assertEqual([result.player for result in review.players], [1])

    def test_threads_share_an_engine_and_get_the_same_answer(self):
        board = cazique.Board.from_cgp(QUIZ)
        with ThreadPoolExecutor(3) as pool:
            found = pool.map(lambda _: board.analyse(iterations=30).best.equity, range(6))
        self.assertEqual(len(set(found)), 1)

    @unittest.skipIf(os.name == "nt", "it sends a signal")
    def test_another_thread_runs_during_a_search_and_ctrl_c_stops_it(self):
        board, start = cazique.Board.from_cgp(QUIZ), time.monotonic()
        previous = signal.signal(signal.SIGINT, signal.default_int_handler)
        self.addCleanup(signal.signal, signal.SIGINT, previous)
        for long_work in [lambda: board.analyse(600, mode="sim"), lambda: cazique.selfplay(100_000)]:
            threading.Timer(0.2, os.kill, [os.getpid(), signal.SIGINT]).start()
            self.assertRaises(KeyboardInterrupt, long_work)
        self.assertLess(time.monotonic() - start, 300)
        self.assertIsNotNone(board.analyse(iterations=10).best)


def work_on_threads(folder):
    """Indexes a list that is new to the cache, and searches on two threads."""
    path = Path(folder) / f"{os.getpid()}.txt"
    path.write_text("quiz\nzanies\nretains")
    board = cazique.Board.from_cgp(QUIZ)
    return len(cazique.Lexicon(path)), bool(board.analyse(iterations=200, threads=2))


@unittest.skipUnless(hasattr(os, "fork"), "there is no fork")
class Forking(unittest.TestCase):
    def test_a_child_has_threads_of_its_own(self):
        with tempfile.TemporaryDirectory() as folder:
            first = work_on_threads(folder)
            with multiprocessing.get_context("fork").Pool(1) as pool:
                self.assertEqual(pool.apply_async(work_on_threads, [folder]).get(120), first)


class Views(unittest.TestCase):
    def test_equal_squares_are_one_object_and_a_later_move_changes_no_earlier_view(self):
        game = cazique.Game()
        game.play("8G QUIz")
        first = game.view()
        game.play("J8 zOO")
        second = game.view()
        self.assertEqual(first.board[7][7], cazique.Cell(cazique.Tile("U", 1), (1, 2), fresh=True))
        self.assertEqual(second.board[7][9], cazique.Cell(cazique.Tile("z", 0, True)))
        self.assertIs(first.board[0][0], second.board[14][14])
        self.assertEqual((second.family, second.bag, second.turns_left), ("crossword", 80, None))
        self.assertIn((cazique.Tile("O", 1), 6), second.unseen)

    def test_a_square_of_letterpress_has_its_owner(self):
        text = "CATSE/RINGL/OPDEM/UBHKY/WVEAT 11.../1..../...../....2/...22 1 0 -"
        board = cazique.Board.from_cgp(text, "letterpress").view().board
        corners = [(cell.owner, cell.defended) for cell in (board[0][0], board[0][4], board[4][4])]
        self.assertEqual(corners, [(0, True), (None, False), (1, True)])


class Learning(unittest.TestCase):
    def test_the_arrays_count_every_tile_and_every_point(self):
        batch = cazique.selfplay(6, seed=2, threads=2)
        tiles = (batch.board != 0).sum((1, 2)) + batch.rack.sum(1) + batch.unseen.sum(1)
        self.assertTrue((tiles == 100).all() and (batch.leave <= batch.rack).all())
        board = cazique.Board()
        for turn in np.flatnonzero(batch.game == 0)[:10]:
            board.rack = "".join(map(str.__mul__, batch.tiles, batch.rack[turn]))
            self.assertEqual(board.scores, tuple(batch.scores[turn]))
            self.assertEqual(board.play(batch.moves[turn]), batch.score[turn])
        self.assertEqual(batch.spread[0], -batch.spread[1])
        self.assertEqual(cazique.selfplay(6, seed=2, threads=1).moves, batch.moves)


class OwnPlayers(unittest.TestCase):
    def test_a_move_as_numbers_lays_the_tiles_that_the_next_board_has(self):
        batch = cazique.selfplay(3, candidates=5)
        turns, options = np.arange(len(batch)), batch.candidates
        self.assertTrue((options.move[turns, options.choice] == batch.move).all())
        self.assertTrue((options.leave[turns, options.choice] == batch.leave).all())
        self.assertTrue(np.isnan(options.value).all())
        for turn in np.flatnonzero(batch.game[1:] == batch.game[:-1]):
            (kind, row, column, *tiles), laid = batch.move[turn], np.diff(batch.board, axis=0)[turn]
            self.assertEqual(laid[laid != 0].tolist(), [tile for tile in tiles if tile])
            if kind >= 2:
                self.assertEqual(np.argwhere(laid)[0].tolist(), [row, column])
                self.assertEqual(batch.moves[turn][0].isalpha(), kind == 3)

    def test_a_search_values_the_candidates_alike_on_any_threads(self):
        one, two = (cazique.selfplay(2, candidates=3, iterations=30, threads=n) for n in (1, 2))
        np.testing.assert_array_equal(one.candidates.value, two.candidates.value)
        self.assertFalse(np.isnan(one.candidates.value[one.candidates.count == 3]).any())
        chances = one.candidates.chance[one.bag > 7]
        self.assertTrue(((chances >= 0) & (chances <= 1)).all())

    def test_a_policy_plays_its_own_seat_on_batches(self):
        sizes = []

        def worst(turns):
            sizes.append(len(turns))
            return -turns.candidates.equity

        played = cazique.selfplay(8, candidates=30, policy=[None, worst])
        self.assertEqual(sizes[0], 8)
        last = played.candidates.count.astype(int) - 1
        chosen, least = (
            played.candidates.equity[np.arange(len(played)), places]
            for places in (played.candidates.choice, np.where(played.mover, last, 0))
        )
        np.testing.assert_array_equal(chosen, least)
        same = cazique.selfplay(8, policy=lambda turns: turns.candidates.equity)
        self.assertEqual(same.moves, cazique.selfplay(8, candidates=10).moves)

    def test_a_faulty_policy_is_told_why(self):
        for kind, text, policy in [
            (ZeroDivisionError, "division", lambda turns: 1 / 0),
            (ValueError, "shape", lambda turns: turns.score),
            (ValueError, "NaN", lambda turns: turns.candidates.value),
            (ValueError, "2 seats", [None]),
        ]:
            with self.assertRaisesRegex(kind, text):
                cazique.selfplay(2, policy=policy)

    def test_leaves_are_given_as_a_dict_or_as_arrays(self):
        by_kind, rows = np.zeros(27), np.zeros((2, 27), int)
        by_kind[[0, 19]], rows[0, 0], rows[1, 19] = (30, 8), 1, 1
        for leaves in [{"?": 30, "s": 8}, by_kind, (rows, np.array([30, 8]))]:
            batch = cazique.selfplay(2, candidates=4, leaves=leaves)
            options, is_early = batch.candidates, batch.bag > 20
            kept = (options.equity - options.score)[is_early][1:10]
            np.testing.assert_allclose(kept, (options.leave @ by_kind)[is_early][1:10], atol=0.01)
        engine = pickle.loads(pickle.dumps(cazique.Engine(leaves=by_kind)))
        self.assertEqual(cazique.selfplay(2, engine, candidates=4).moves, batch.moves)
        for leaves in [{"A1": 3}, {"A": float("nan")}, np.zeros(5)]:
            self.assertRaises(ValueError, cazique.Engine, leaves=leaves)


class Command(unittest.TestCase):
    def run_it(self, *arguments, script=""):
        command = [sys.executable, "-m", "cazique", *arguments]
        return subprocess.run(command, input=script, capture_output=True, text=True, check=False)

    def test_it_speaks_the_protocol_and_has_an_exit_status(self):
        said = self.run_it(script=f"position cgp {QUIZ}\ngo gen\n")
        self.assertIn("bestmove", said.stdout)
        self.assertEqual(self.run_it("--version").stdout.split(), ["cazique", cazique.__version__])
        self.assertEqual(self.run_it("review", "no-such-file.gcg").returncode, 2)

    def test_a_match_starts_its_engines(self):
        said = self.run_it("match", "--pairs", "1", "--go", "gen", "--fresh", "--json")
        self.assertIn('"games":2', said.stdout.replace(" ", ""), said.stderr)


if __name__ == "__main__":
    unittest.main()
