// The players, their scores and the bag.

import { clockFace, points } from "../app/phrases";
import { Button, classes } from "../ui/controls";
import { useTable } from "./context";
import { PlayerDialog } from "./dialogs/player";

function Time({ seat }: { seat: number }) {
  const left = useTable().clock.leftFor(seat);
  return left === undefined ? null : <span class={classes("time", left < 0 && "bad")}>{clockFace(left)}</span>;
}

export function Scores() {
  const table = useTable();
  const { players, scores, mover, over, winner, family, bag, turns_left } = table.scene;
  return (
    <div class={classes("scores", family, players.length > 2 && "crowded")} id="scores">
      {players.map((name, seat) => (
        <Button
          class={`player seat-${seat}`}
          title={name}
          aria-current={seat === (over ? winner : mover)}
          onClick={() => table.screen.open(<PlayerDialog table={table} seat={seat} />)}
        >
          <span class="name">{name}</span>
          <span class="figures">
            <strong>{points(scores[seat])}</strong>
            <Time seat={seat} />
          </span>
        </Button>
      ))}
      {family === "crossword" && (
        <p class="pool">
          <strong>{turns_left || bag}</strong>
          <span>{!turns_left ? "in bag" : turns_left === 1 ? "turn left" : "turns left"}</span>
        </p>
      )}
    </div>
  );
}
