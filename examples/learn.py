"""Learns what each tile is worth from a search's values, and plays a match with what it learnt.

After `pip install .`: python examples/learn.py [GAMES]
"""

import sys

import numpy as np
from numpy.typing import NDArray

import cazique

games = int(sys.argv[1]) if len(sys.argv) > 1 else 50


def features(turns: cazique.SelfPlay) -> NDArray[np.float64]:
    """For each candidate: the kinds that it keeps, and those that it keeps twice or more."""
    leave = turns.candidates.leave.astype(float)
    both = np.concatenate([leave, np.maximum(leave - 1, 0)], axis=2)
    return np.asarray(both * (turns.bag > 0)[:, None, None])


lessons = cazique.selfplay(games, candidates=20, iterations=200)
beyond_score = lessons.candidates.value - lessons.candidates.score
is_whole = ~np.isnan(beyond_score).any(axis=1) & (lessons.bag > 7)
# What matters is how the moves of one turn differ.
x, y = (
    it[is_whole] - it[is_whole].mean(1, keepdims=True) for it in (features(lessons), beyond_score)
)
weights = np.linalg.lstsq(x.reshape(y.size, -1), y.ravel(), rcond=None)[0]


def learnt(turns: cazique.SelfPlay) -> NDArray[np.float64]:
    return np.asarray(turns.candidates.score + features(turns) @ weights)


def greedy(turns: cazique.SelfPlay) -> NDArray[np.int32]:
    return turns.candidates.score


for name, opponent in [("the highest score", greedy), ("the engine's leaves", None)]:
    leads = []
    # One seed deals the same tiles, so each side plays both halves of every deal.
    for seat, policies in enumerate([[learnt, opponent], [opponent, learnt]]):
        finals = cazique.selfplay(10 * games, seed=1, candidates=20, policy=policies).final_scores
        leads.append(finals[:, seat] - finals[:, 1 - seat])
    lead = np.concatenate(leads)
    print(
        f"against {name}: wins {(np.sign(lead).mean() + 1) / 2:.1%}, by {lead.mean():+.1f} points"
    )
