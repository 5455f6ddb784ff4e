"""Self-play as NumPy arrays."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from . import _native
from .engine import GameChoice, Option, Search, engine_for

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import ArrayLike, NDArray


@dataclass(frozen=True, eq=False, repr=False)
class Candidates:
    """The best moves without lookahead, by turn and then by place, with the best first.

    Where a turn has fewer moves than places, the rest are zeros, and their values are NaN.
    """

    count: NDArray[np.uint16]
    """By turn alone, how many places are filled, and the place of the move that was made."""
    choice: NDArray[np.int16]
    move: NDArray[np.int8]
    """These three are as in `SelfPlay`."""
    score: NDArray[np.int32]
    leave: NDArray[np.uint8]
    equity: NDArray[np.float32]
    """Its worth in points, without lookahead."""
    value: NDArray[np.float32]
    """Its worth after the search, and its chance of winning. They are NaN without `iterations`."""
    chance: NDArray[np.float32]


@dataclass(frozen=True, eq=False, repr=False)
class SelfPlay:
    """Some games. But for `tiles` and `final_scores`, each field has a row for each turn."""

    tiles: list[str]
    """The kinds of tile, which number the columns of `rack`. The first is the blank."""
    game: NDArray[np.uint32]
    """Which game the turn is of, from 0."""
    mover: NDArray[np.uint8]
    board: NDArray[np.int8]
    """Before the move, by row and column: 0, the tile's place in `tiles`, or minus that for a blank."""
    rack: NDArray[np.uint8]
    """How many of each kind the mover holds, keeps, and cannot see."""
    leave: NDArray[np.uint8]
    unseen: NDArray[np.uint16]
    bag: NDArray[np.uint16]
    scores: NDArray[np.int32]
    """Before the move, by seat."""
    moves: list[str]
    score: NDArray[np.int32]
    """What the move scored."""
    final_scores: NDArray[np.int32]
    """By game and seat."""
    move: NDArray[np.int8]
    """The move as numbers: 0 for a pass, 1 for an exchange, 2 across or 3 down; the row and the
    column of the first tile that it lays; and then those tiles, as in `board`, filled up with 0."""
    candidates: Candidates

    @property
    def spread(self) -> NDArray[np.int32]:
        """For each turn, the mover's final lead over the best of the others."""
        import numpy as np

        finals = self.final_scores[self.game]
        is_mover = np.arange(finals.shape[1]) == self.mover[:, None]
        best_other = finals.max(axis=1, where=~is_mover, initial=np.iinfo(np.int32).min)
        spread: NDArray[np.int32] = finals[is_mover] - best_other
        return spread

    def __len__(self) -> int:
        return len(self.moves)

    def __repr__(self) -> str:
        return f"<SelfPlay: {len(self.final_scores)} games, {len(self)} turns>"


Policy = Callable[[SelfPlay], "ArrayLike"]


def _arrays(found: dict[str, Any]) -> SelfPlay:
    # NumPy takes longer to import than all the rest, and the `cazique` command does not need it.
    import numpy as np

    (rows, columns, seats, rack, width), kinds = found["shape"], len(found["tiles"])

    def array(name: str, kind: str, *shape: int) -> NDArray[Any]:
        return np.frombuffer(found[name], kind).reshape(len(found["moves"]), *shape)

    return SelfPlay(
        tiles=found["tiles"],
        game=array("game", "u4"),
        mover=array("mover", "u1"),
        board=array("board", "i1", rows, columns),
        rack=array("rack", "u1", kinds),
        leave=array("leave", "u1", kinds),
        unseen=array("unseen", "u2", kinds),
        bag=array("bag", "u2"),
        scores=array("scores", "i4", seats),
        moves=found["moves"],
        score=array("score", "i4"),
        final_scores=np.frombuffer(found["final_scores"], np.int32).reshape(-1, seats),
        move=array("move", "i1", 3 + rack),
        candidates=Candidates(
            count=array("count", "u2"),
            choice=array("choice", "i2"),
            move=array("each_move", "i1", width, 3 + rack),
            score=array("each_score", "i4", width),
            leave=array("each_leave", "u1", width, kinds),
            equity=array("equity", "f4", width),
            value=array("value", "f4", width),
            chance=array("chance", "f4", width),
        ),
    )


def _choices(policy: Policy | Sequence[Policy | None], turns: SelfPlay) -> list[int]:
    """The place of the candidate that the mover's policy values most, in each turn."""
    import numpy as np

    seats = turns.scores.shape[1]
    by_seat = [policy] * seats if callable(policy) else policy
    if len(by_seat) != seats:
        raise ValueError(f"the game has {seats} seats, but there are {len(by_seat)} policies")
    places = turns.candidates.choice.astype(int)
    if (own := by_seat[int(turns.mover[0])]) is not None:
        is_filled = np.arange(turns.candidates.score.shape[1]) < turns.candidates.count[:, None]
        values = np.asarray(own(turns), float)
        if values.shape != is_filled.shape:
            raise ValueError(
                f"the policy gave values of shape {values.shape}, not {is_filled.shape}"
            )
        if np.isnan(values[is_filled]).any():
            raise ValueError("the policy gave NaN as the value of a move")
        places = np.where(is_filled, values, -np.inf).argmax(axis=1)
    return list(map(int, places))


def selfplay(
    games: int,
    game: GameChoice = None,
    *,
    seed: int = 0,
    threads: int | None = None,
    candidates: int | None = None,
    iterations: int | None = None,
    policy: Policy | Sequence[Policy | None] | None = None,
    **options: Option,
) -> SelfPlay:
    """Plays a crossword game against itself. The seed settles every turn, on any threads.

    The players go by score and leave. With `eval="net"` they are stronger, and much slower.

    `candidates` is how many of the best moves are kept for each turn: 10 if the next two need them.
    With `iterations`, a search of that length, and of at most 20 times as many nodes, values them,
    and its choice is played.

    A `policy` chooses instead. It is given one turn of each of up to 256 games, and returns a value
    for each candidate, by turn and place. The highest is played. For a match, give one for each
    seat, where `None` is the engine.
    """
    if candidates is None:
        candidates = 0 if iterations is None and policy is None else 10
    # Near the end a search is exact, and only a count of nodes keeps it short.
    search = None if iterations is None else Search(iterations=iterations, nodes=20 * iterations)
    choose = None if policy is None else lambda found: _choices(policy, _arrays(found))
    native = engine_for(game, options)._native
    return _arrays(_native.self_play(native, games, seed, threads, candidates, search, choose))
