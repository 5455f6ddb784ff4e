"""The jobs of `interfaces.py`, each in the words of every front end that offers it."""

from __future__ import annotations

import itertools
import json
import re
import shutil
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, NamedTuple, TypeVar

from front_ends import Page, User

if TYPE_CHECKING:
    import cazique

T = TypeVar("T")
ROOT = Path(__file__).resolve().parents[1]
GAMES = 100
LETTERS, OWNERS = "CATSE RINGL OPDEM UBHKY WVEAT", "11.../1..../...../....2/...22"
Rows = list[list[str]]


class Turn(NamedTuple):
    game: str
    number: str
    position: str
    move: str


class Material:
    """Games of a player who takes the highest score, and so errs about as often as a club player."""

    def __init__(self, user: User) -> None:
        options = ["--eval", "score", "--games", str(GAMES), "--save", "played"]
        user.run([user.engine, "selfplay", *options])
        self.files = sorted(map(str, (user.home / "played").iterdir()))
        self.store, self.turns = user.home / "cazique/games", list[Turn]()

        def said(pattern: str, script: Iterable[str]) -> list[str]:
            user.run([user.engine], script)
            return re.findall(pattern, (user.home / "said").read_text())

        script = (f"position gcg {file}\ngame save {Path(file).stem}" for file in self.files)
        user.run([user.engine], script)
        asked = []
        for file in map(Path, self.files):
            events = json.loads((self.store / f"{file.stem}.json").read_text())["events"]
            moves = [event["deed"]["move"] for event in events if "move" in event["deed"]]
            asked += [(file.stem, str(number), move) for number, move in enumerate(moves, 1)]
        script = (f"game open {name}\ngame turn {number}\nshow" for name, number, _ in asked)
        for (name, number, move), position in zip(asked, said("info position (.*)", script)):
            self.turns.append(Turn(name, number, position, move))
        every = "setoption name MultiPV value 0\nposition startpos\nrack AEINRS?\ngo gen"
        self.openings = said(r"gen move (8\S+)", [every])

    def give_games(self, user: User, count: int) -> None:
        store = user.home / "cazique/games"
        store.mkdir(parents=True)
        for number, file in enumerate(repeated(sorted(self.store.glob("*.json")), count), 1):
            shutil.copy(file, store / f"game-{number:05}.json")


def repeated(items: Iterable[T], count: int) -> Iterator[T]:
    return itertools.islice(itertools.cycle(items), count)


def limits(go: str) -> dict[str, Any]:
    """A protocol's `go` as Python's arguments."""
    name, _, count = go.partition(" ")
    return {name: int(count)} if count else {"mode": name}


def bookmark(game: str, turn: str) -> dict[str, object]:
    return {"game": game, "turn": int(turn)}


def follow_new_game(page: Page) -> dict[str, object]:
    choices = {"kind": "scrabble", "list": "default", "way": "follow", "players": ["Ann", "Bob"]}
    return {"game": page.ask("new", **choices, strength=1, challenge_rule="void")["name"]}


@dataclass
class Job:
    """Its work is some rows of fields. A front end offers it if there is a method of that name.

    `command` gives the arguments of `cazique` and the lines of its input, and `protocol` only the
    lines. `python` and `page` do the work, and `library.rs` does it by the name of the class.
    """

    title: str
    size: int
    options: dict[str, str] = field(default_factory=dict)
    table_megabytes: int = field(default=0, kw_only=True)
    """The most that it can fill of the hash table."""

    def rows(self, material: Material, size: int) -> Rows:
        return []

    def prepare(self, material: Material, user: User, rows: Rows, front_end: str) -> None:
        """Does what is not timed."""

    def way(self, front_end: str) -> Any:
        return getattr(self, front_end, None)

    def is_offered(self, front_end: str) -> bool:
        return front_end == "library" or self.way(front_end) is not None

    def flags(self) -> list[str]:
        names = {"Eval": "--eval", "Game": "--game", "MultiPV": "--moves"}
        return [word for name, value in self.options.items() for word in (names[name], value)]


class OnGames(Job):
    """The page does this job on saved games."""

    def prepare(self, material: Material, user: User, rows: Rows, front_end: str) -> None:
        if front_end == "page":
            material.give_games(user, GAMES)


class Start(OnGames):
    def command(self, rows: Rows) -> tuple[list[str], list[str]]:
        return ["repl"], ["isready"]

    def protocol(self, rows: Rows) -> list[str]:
        return ["isready"]

    def python(self, rows: Rows, engine: cazique.Engine) -> None:
        """Making the engine has done it."""

    def page(self, rows: Rows, page: Page) -> None:
        page.ask("show", bookmark=bookmark("game-00001", "1"))


@dataclass
class Search(OnGames):
    go: str = "gen"

    def rows(self, material: Material, size: int) -> Rows:
        if "Game" in self.options:
            grids = map("/".join, repeated(itertools.permutations(LETTERS.split()), size))
            return [[f"{grid} {OWNERS} 1 0 -", self.go] for grid in grids]
        turns = material.turns
        if self.go.startswith("iterations"):
            turns = [turn for turn in turns if turn.number == "6"]
        elif self.go.startswith("depth"):
            turns = [turn for turn in turns if "/ " not in turn.position]
        return [[turn.position, self.go, turn.game, turn.number] for turn in repeated(turns, size)]

    def is_offered(self, front_end: str) -> bool:
        # The page ranks twelve moves, and limits every other search by time.
        return front_end != "page" or self.options == {"MultiPV": "12"}

    def command(self, rows: Rows) -> tuple[list[str], list[str]]:
        arguments = ["analyse", "-", "--json", "--go", rows[0][1], *self.flags()]
        return arguments, [row[0] for row in rows]

    def protocol(self, rows: Rows) -> Iterable[str]:
        return (f"position fen {position}\ngo {go}" for position, go, *_ in rows)

    def python(self, rows: Rows, engine: cazique.Engine) -> None:
        from cazique import Board

        lines = self.options.get("MultiPV")
        for position, go, *_ in rows:
            board = Board.from_cgp(position, engine)
            if go == "gen" and lines in ("0", "1"):
                board.moves() if lines == "0" else board.best_move()
            else:
                board.analyse(**limits(go))

    def page(self, rows: Rows, page: Page) -> None:
        for _, _, game, turn in rows:
            page.ask("analyse", bookmark=bookmark(game, turn))


class Explain(Job):
    def rows(self, material: Material, size: int) -> Rows:
        return [[material.turns[5].position, material.turns[5].move, f"iterations {size}"]]

    def protocol(self, rows: Rows) -> Iterable[str]:
        return (f"position cgp {position}\nexplain {move} {go}" for position, move, go in rows)

    def python(self, rows: Rows, engine: cazique.Engine) -> None:
        from cazique import Board

        for position, move, go in rows:
            Board.from_cgp(position, engine).explain(move, **limits(go))


class Check(OnGames):
    def rows(self, material: Material, size: int) -> Rows:
        turns = repeated(material.turns, size)
        return [[turn.position, turn.move, turn.game, turn.number] for turn in turns]

    def protocol(self, rows: Rows) -> Iterable[str]:
        return (f"position cgp {position}\ncheck {move}" for position, move, *_ in rows)

    def python(self, rows: Rows, engine: cazique.Engine) -> None:
        from cazique import Board

        for position, move, *_ in rows:
            Board.from_cgp(position, engine).check(move)

    def page(self, rows: Rows, page: Page) -> None:
        for _, move, game, turn in rows:
            at = bookmark(game, turn)
            page.ask("try", bookmark=at, attempt={"move": move}, is_correction=False)


class Anagram(OnGames):
    def rows(self, material: Material, size: int) -> Rows:
        racks = (turn.position.split()[1].partition("/")[0] for turn in material.turns)
        return [[rack[:6] + "?"] for rack in repeated(racks, size)]

    def command(self, rows: Rows) -> tuple[list[str], Iterable[str]]:
        return ["repl"], (f"anagram {tiles}" for [tiles] in rows)

    def protocol(self, rows: Rows) -> Iterable[str]:
        return (f"words anagram {tiles}" for [tiles] in rows)

    def python(self, rows: Rows, engine: cazique.Engine) -> None:
        from cazique import Board

        words = Board(engine).lexicon
        for [tiles] in rows:
            for word in words.anagrams(tiles):
                words.hooks(word)

    def page(self, rows: Rows, page: Page) -> None:
        for [tiles] in rows:
            page.ask("words", bookmark={"game": "game-00001"}, look_up="anagram", text=tiles)


class Follow(Job):
    def rows(self, material: Material, size: int) -> Rows:
        return [[turn.game, turn.number, turn.move] for turn in repeated(material.turns, size)]

    def protocol(self, rows: Rows) -> Iterable[str]:
        for name, turn, move in rows:
            yield from ["position startpos"] * (turn == "1") + [f"game move {move}", "view"]
            yield from [f"game save {name}"] * isinstance(self, Keep)

    def python(self, rows: Rows, engine: cazique.Engine) -> None:
        from cazique import Game

        game = Game(engine)
        for name, turn, move in rows:
            game = Game(engine) if turn == "1" else game
            game.enter(move)
            game.view()
            if isinstance(self, Keep):
                game.save(f"{name}.json")


class Keep(Follow):
    def command(self, rows: Rows) -> tuple[list[str], Iterable[str]]:
        return ["repl"], ("new\n" * (turn == "1") + f"move {move}" for _, turn, move in rows)

    def page(self, rows: Rows, page: Page) -> None:
        end: dict[str, object] = {}
        for _, turn, move in rows:
            end = follow_new_game(page) if turn == "1" else end
            page.ask("edit", bookmark=end, edit={"do": "play", "attempt": {"move": move}})


class Vary(Job):
    def rows(self, material: Material, size: int) -> Rows:
        return [[move] for move in material.openings[:size]]

    def protocol(self, rows: Rows) -> Iterable[str]:
        return ["position startpos", *(f"game turn 1\ngame move {move}" for [move] in rows)]

    def python(self, rows: Rows, engine: cazique.Engine) -> None:
        from cazique import Game

        game = Game(engine)
        for [move] in rows:
            game.go_to(1)
            game.enter(move)


class Convert(Job):
    def rows(self, material: Material, size: int) -> Rows:
        return [[file] for file in repeated(material.files, size)]

    def protocol(self, rows: Rows) -> Iterable[str]:
        return (f"position gcg {file}\ngame export gcg" for [file] in rows)

    def python(self, rows: Rows, engine: cazique.Engine) -> None:
        from cazique import Game

        for [file] in rows:
            Game.load(file, engine).to_gcg()


class Import(Job):
    def rows(self, material: Material, size: int) -> Rows:
        return [[file, f"game-{at}"] for at, file in enumerate(repeated(material.files, size))]

    def command(self, rows: Rows) -> tuple[list[str], Iterable[str]]:
        return ["repl"], (f"load {file}" for file, _ in rows)

    def protocol(self, rows: Rows) -> Iterable[str]:
        return (f"position gcg {file}\ngame save {name}" for file, name in rows)

    def python(self, rows: Rows, engine: cazique.Engine) -> None:
        from cazique import Game

        for file, name in rows:
            Game.load(file, engine).save(f"{name}.json")

    def page(self, rows: Rows, page: Page) -> None:
        for file, _ in rows:
            page.ask("import", text=Path(file).read_text(), kind="scrabble", list="default")


class List(Job):
    """The games are listed five times, as once is too quick to measure. That needs no word list, so
    one is first loaded, as it is in the start that is taken out.
    """

    def rows(self, material: Material, size: int) -> Rows:
        return [[str(size)]] * 5

    def prepare(self, material: Material, user: User, rows: Rows, front_end: str) -> None:
        material.give_games(user, int(rows[0][0]))
        if front_end == "page":
            user.browse(lambda page: page.ask("home"))

    def command(self, rows: Rows) -> tuple[list[str], list[str]]:
        return ["repl"], ["isready", *["games"] * len(rows)]

    def protocol(self, rows: Rows) -> list[str]:
        return ["isready", *["game list"] * len(rows)]

    def page(self, rows: Rows, page: Page) -> None:
        page.ask("show", bookmark={"game": "game-00001"})
        for _ in rows:
            page.ask("home")


class Review(Job):
    def rows(self, material: Material, size: int) -> Rows:
        turns = sum(turn.game == material.turns[0].game for turn in material.turns)
        return [[material.files[0], "iterations 30", str(turns)]] * size

    def command(self, rows: Rows) -> tuple[list[str], list[str]]:
        return ["review", "--fresh", "--json", "--go", rows[0][1], *(row[0] for row in rows)], []

    def protocol(self, rows: Rows) -> Iterable[str]:
        for file, go, turns in rows:
            yield f"position gcg {file}"
            yield from (f"game grade {turn + 1} {go}" for turn in range(int(turns)))

    def python(self, rows: Rows, engine: cazique.Engine) -> None:
        from cazique import Game

        for file, go, _ in rows:
            Game.load(file, engine).review(**limits(go))


class Recall(Job):
    """A review whose grades are stored, as a page. Ten games are graded, and asked for repeatedly."""

    def rows(self, material: Material, size: int) -> Rows:
        return [[file, "gen"] for file in repeated(material.files[-10:], size)]

    def prepare(self, material: Material, user: User, rows: Rows, front_end: str) -> None:
        user.run([user.engine, "review", "--go", "gen", *material.files[-10:]])

    def command(self, rows: Rows) -> tuple[list[str], list[str]]:
        return ["review", "--format", "html", "--go", "gen", *(file for file, _ in rows)], []


class Season(Job):
    """Of games that have no grades. The page asks five times, and should work it out once."""

    def rows(self, material: Material, size: int) -> Rows:
        return [[file] for file in material.files[:size]]

    def prepare(self, material: Material, user: User, rows: Rows, front_end: str) -> None:
        def sit(page: Page) -> None:
            for game in page.ask("home")["games"]:
                page.ask("sit", game=game["name"], seat=0)

        material.give_games(user, len(rows))
        user.browse(sit)

    def page(self, rows: Rows, page: Page) -> None:
        for _ in range(5):
            page.ask("season")


class Drill(Job):
    """Each question is given up, and each answer saved."""

    def rows(self, material: Material, size: int) -> Rows:
        return [[str(size)]]

    def command(self, rows: Rows) -> tuple[list[str], list[str]]:
        count = rows[0][0]
        return ["drill", "--anagrams", "7", "--count", count], ["?"] * int(count)


class Ban(OnGames):
    def rows(self, material: Material, size: int) -> Rows:
        words = {move.partition(".")[2].upper() for move in material.openings}
        return [[word] for word in sorted(words)[:size]]

    def command(self, rows: Rows) -> tuple[list[str], Iterable[str]]:
        return ["repl"], (f"ban {word}\nboard" for [word] in rows)

    def protocol(self, rows: Rows) -> Iterable[str]:
        yield "position startpos"
        for words in itertools.accumulate(word + " " for [word] in rows):
            yield f"setoption name Ban value {words}\nview"

    def python(self, rows: Rows, engine: cazique.Engine) -> None:
        from cazique import Board

        for words in itertools.accumulate(rows):
            Board(ban=words).view()

    def page(self, rows: Rows, page: Page) -> None:
        for [word] in rows:
            page.ask("judge", list="english", word=word, verdict="banned")
            page.ask("show", bookmark={"game": "game-00001"})


class Scan(Job):
    def rows(self, material: Material, size: int) -> Rows:
        return [[str(ROOT / "tests/pictures/crossplay.png")]] * size

    def command(self, rows: Rows) -> tuple[list[str], list[str]]:
        return ["repl", *self.flags()], [f"new\nload {file}" for [file] in rows]

    def protocol(self, rows: Rows) -> Iterable[str]:
        return (f"position gcg {file}" for [file] in rows)

    def python(self, rows: Rows, engine: cazique.Engine) -> None:
        from cazique import Board

        for [file] in rows:
            Board.from_picture(file, engine)

    def page(self, rows: Rows, page: Page) -> None:
        for [file] in rows:
            page.upload(file)
            page.ask("import", kind="crossplay", list="default")


class Selfplay(Job):
    def rows(self, material: Material, size: int) -> Rows:
        return [[str(size)]]

    def command(self, rows: Rows) -> tuple[list[str], list[str]]:
        return ["selfplay", "--games", rows[0][0]], []

    def python(self, rows: Rows, engine: cazique.Engine) -> None:
        from cazique import selfplay

        selfplay(int(rows[0][0]), engine)


class Match(Job):
    """The library's games have no referee, and no luck is measured."""

    def rows(self, material: Material, size: int) -> Rows:
        return [[]] * size

    def command(self, rows: Rows) -> tuple[list[str], list[str]]:
        return ["match", "--go", "gen", "--luck", "0", "--pairs", str(len(rows) // 2)], []


class Index(Job):
    def rows(self, material: Material, size: int) -> Rows:
        return [[str(size)]]

    def prepare(self, material: Material, user: User, rows: Rows, front_end: str) -> None:
        self.file = str(user.home / "words.txt")
        with (ROOT / "dictionaries/english.txt").open() as words, open(self.file, "w") as own:
            own.writelines(itertools.islice(words, int(rows[0][0])))
            # A word of its own keeps it out of the cache.
            own.write(re.sub("[^a-z]", "q", user.home.name) + "\n")

    def command(self, rows: Rows) -> tuple[list[str], list[str]]:
        return ["lexicon", "add", self.file, "--fit", "0"], []

    def protocol(self, rows: Rows) -> list[str]:
        return ["isready"]

    def python(self, rows: Rows, engine: cazique.Engine) -> None:
        """Making the engine has done it."""

    def page(self, rows: Rows, page: Page) -> None:
        page.upload(self.file)
        page.ask("add_list", file="words.txt", name="words", no_names=False, fits=False)


START = Start("start", 0)
JOBS = [
    Search("best moves by leaves", 500, {"Eval": "leaves", "MultiPV": "1"}),
    Search("rankings by the network", 100, {"MultiPV": "12"}),
    Search("lists of every move", 50, {"MultiPV": "0"}),
    Search("searches of 1,000 iterations", 2, go="iterations 1000"),
    Search("endgames to two plies", 5, go="depth 2", table_megabytes=64),
    Search("searches of Letterpress", 1, {"Game": "letterpress"}, "depth 2", table_megabytes=64),
    Explain("iterations of an explanation", 500),
    Check("moves checked", 1000),
    Anagram("anagrams with their hooks", 500),
    Follow("moves entered and viewed", 250),
    Keep("moves entered, viewed and saved", 50),
    Vary("variations added", 400),
    Convert("games read and written", 100),
    Import("games imported", 20),
    List("saved games listed", 50),
    Review("games reviewed", 1, table_megabytes=64),
    Recall("stored reviews", 20),
    Season("games in a season", 3),
    Drill("anagrams drilled", 20),
    Ban("words banned", 3),
    Scan("screenshots read", 1, {"Game": "crossplay"}),
    Selfplay("games of self-play", 100),
    Match("games of a match", 4),
    Index("words in a new list", 27_000, {"Lexicon": "./words.txt"}),
]
