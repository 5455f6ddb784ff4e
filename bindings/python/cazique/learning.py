"""Self-play as NumPy arrays."""

from __future__ import annotations

from dataclasses import dataclass
from typing import TYPE_CHECKING, Any

from .engine import GameChoice, Option, engine_for

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray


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


def selfplay(
    games: int,
    game: GameChoice = None,
    *,
    seed: int = 0,
    threads: int | None = None,
    **options: Option,
) -> SelfPlay:
    """Plays a crossword game without lookahead. The seed settles every turn, on any threads.

    The players go by score and leave. With `eval="net"` they are stronger, and much slower.
    """
    # NumPy takes longer to import than all the rest, and the `cazique` command does not need it.
    import numpy as np

    found = engine_for(game, options)._native.self_play(games, seed, threads)
    (rows, columns, seats), kinds = found["shape"], len(found["tiles"])

    def array(name: str, kind: str, *shape: int) -> NDArray[Any]:
        return np.frombuffer(found[name], kind).reshape(-1, *shape)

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
        final_scores=array("final_scores", "i4", seats),
    )
