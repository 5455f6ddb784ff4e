// The keys on the screen, which are just the game's own tiles.

import { useMemo } from "preact/hooks";
import { lettersOf } from "../app/phrases";
import { Button, IconButton } from "../ui/controls";
import { useTable } from "./context";
import { Laying } from "./entry/laying";
import { RackEntry } from "./entry/rack";
import { SetupEntry } from "./entry/setup";
import { alphabet } from "./tiles";

/** The four rows that fit under the board of a small phone. */
const ROWS = 4;
const CONTROLS = 4;

export function Keys() {
  const table = useTable();
  const { entry, scene } = table;
  const letters = useMemo(() => alphabet(scene), [scene.tile_set, scene.list]);
  function hide() {
    [entry.hasKeys, table.wantsKeys] = [false, false];
    if (entry instanceof RackEntry) entry.leave();
  }
  return (
    <div
      class="keys"
      role="group"
      aria-label="Letters"
      style={{ "--columns": Math.ceil((letters.length + CONTROLS) / ROWS) }}
      // A tap must leave the focus where the real keyboard needs it.
      onMouseDown={(event) => event.preventDefault()}
    >
      {letters.map(({ label }) => (
        <Button onClick={() => table.entry.type(label)}>{lettersOf(label)}</Button>
      ))}
      <Button class="control" aria-label="Blank" aria-pressed={entry.isBlankNext} onClick={() => entry.typeBlank()}>
        ?
      </Button>
      {(entry instanceof Laying || entry instanceof SetupEntry) && (
        <IconButton
          class="control"
          icon={entry.isDown ? "down" : "across"}
          label={entry.isDown ? "Down; turn to across" : "Across; turn to down"}
          onClick={() => entry.turn()}
        />
      )}
      <IconButton class="control" icon="erase" label="Erase" onClick={() => entry.erase()} />
      <IconButton class="control last" icon="hide" label="Hide the letters" onClick={hide} />
    </div>
  );
}
