// The moves of the line in view, and its variations.

import { useLayoutEffect, useRef } from "preact/hooks";
import { eventName, joined, moveName, points, signed, who } from "../../app/phrases";
import type { Row } from "../../desk/types";
import { Button, IconButton, classes } from "../../ui/controls";
import { useTable } from "../context";
import { TurnMenu } from "../dialogs/turn";

export function Moves() {
  const table = useTable();
  const { rows, variations, notes, line, turn } = table.scene;
  const list = useRef<HTMLOListElement>(null);
  useLayoutEffect(() => {
    // At the end of a game, the last rows have the final totals.
    const row = table.isAtEnd ? list.current?.lastElementChild : list.current?.querySelector("[aria-current=true]");
    row?.scrollIntoView({ block: "nearest" });
  }, [line, turn, rows.length]);
  const promote = () => table.edit({ do: "promote" }, "This line is now the game, and the old one a variation.");
  return (
    <>
      <Notes notes={notes} />
      {line > 0 && (
        <div class="buttons padded">
          <Button onClick={promote}>Make this the game</Button>
          <Button onClick={() => table.edit({ do: "discard" }, "The variation is deleted.")}>Delete variation</Button>
        </div>
      )}
      {rows.length ? (
        <ol class="rows" id="moves" aria-label="Moves" ref={list}>
          {rows.map((row) => (
            <RowView row={row} />
          ))}
        </ol>
      ) : (
        <p class="empty">No moves yet.</p>
      )}
      {variations.length > 0 && (
        <>
          <h3 class="padded">Variations</h3>
          <ul class="rows" id="variations">
            {variations.map(({ number, turn, moves }) => (
              <li>
                <Button
                  class="step"
                  aria-current={number === line}
                  onClick={() => table.goTo(turn + 1, { line: number })}
                >
                  <span class="ply">{turn}</span>
                  <span class="grow">{moves.map(moveName).join(", ") || "Another ending"}</span>
                </Button>
              </li>
            ))}
          </ul>
        </>
      )}
    </>
  );
}

const Notes = ({ notes }: { notes: string[] }) => (
  <>
    {notes.map((note) => (
      <p class="note">{note}</p>
    ))}
  </>
);

function RowView({ row }: { row: Row }) {
  const table = useTable();
  const { scene } = table;
  const { turn, seat, move, tiles, score, computed, total } = row;
  const slips = joined([
    row.waiting && `Waits: ${row.waiting}`,
    !row.waiting && score !== computed && `${points(computed)} by the rules`,
    row.sum !== null && `adds up to ${points(row.sum)}`,
  ]);
  return (
    <li>
      <div class="turn">
        <Button
          class={classes("step", turn >= scene.turn && "later")}
          aria-current={Boolean(move) && turn === scene.turn - 1}
          onClick={() => table.goTo(turn + 1)}
        >
          <span class={`ply seat-${seat}`}>{move && turn}</span>
          <span class="grow">
            <strong>{eventName(row)}</strong>
            <small>{joined([who(scene, seat), move && tiles])}</small>
            {slips && <small class="slip">{slips}</small>}
          </span>
          <span class="score">{row.kind !== "resigned" && signed(score)}</span>
          <span class="score faint">{points(total)}</span>
        </Button>
        {move ? (
          <IconButton
            icon="more"
            label={`Change turn ${turn}`}
            onClick={() => table.screen.open(<TurnMenu table={table} row={row} />)}
          />
        ) : (
          <span class="square" />
        )}
      </div>
      <Notes notes={row.notes} />
    </li>
  );
}
