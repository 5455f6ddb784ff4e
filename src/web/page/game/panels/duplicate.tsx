// The sheet of a game of duplicate.

import { moveName, signed } from "../../app/phrases";
import type { DuplicateSheet as Sheet } from "../../desk/types";
import { Button } from "../../ui/controls";
import { useTable } from "../context";

export function DuplicateSheet({ sheet: { turns, tops, players, other_tops } }: { sheet: Sheet }) {
  const table = useTable();
  const rows = turns.map(({ rack, top, score, answers }, at) => (
    <li>
      <span class="ply">{at + 1}</span>
      <span class="grow">
        <strong>{moveName(top)}</strong>
        <small>{rack}</small>
        {answers.map((answer, seat) => {
          const own = answer?.score ?? 0;
          return (
            <small>
              {players[seat].name}: {answer?.move ? moveName(answer.move) : "no play"}
              {answer?.bad && ", no word"}, {own} ({own === score ? "top" : signed(own - score)})
            </small>
          );
        })}
      </span>
      <span class="score">{score}</span>
    </li>
  ));
  return (
    <div class="prose">
      <ul class="items tight" id="standings">
        {players.map(({ name, total, percentage }) => (
          <li>
            <span class="grow">{name}</span>
            <span class="score">
              {total} of {tops}
            </span>
            <strong class="score">{percentage !== null && `${percentage.toFixed(1)}%`}</strong>
          </li>
        ))}
      </ul>
      {rows.length > 0 && (
        <>
          {other_tops.length > 0 && (
            <details id="other-tops">
              <summary>Choose another of the equal tops</summary>
              <div class="words">
                {other_tops.map((move) => (
                  <Button
                    key={move.text}
                    class="chip"
                    onClick={() => table.edit({ do: "top", attempt: { move: move.text } })}
                  >
                    {moveName(move)}
                  </Button>
                ))}
              </div>
            </details>
          )}
          <h3>The tops, from the last</h3>
          <ol class="items" id="tops">
            {rows.reverse()}
          </ol>
        </>
      )}
    </div>
  );
}
