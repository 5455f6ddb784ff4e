// What the user's hand holds: the rack, or in a first position the premiums to paint. Also the word of Backwords.

import { lettersOf, whose } from "../app/phrases";
import type { Face } from "../desk/types";
import { Button, IconButton, classes, tileProps } from "../ui/controls";
import { premiumClass, premiumName, premiumWords } from "./board";
import { useTable } from "./context";
import { type Drop, startDrag } from "./drag";
import { Laying } from "./entry/laying";
import { Picking } from "./entry/picking";
import { RackEntry } from "./entry/rack";
import { type Premium, SetupEntry } from "./entry/setup";
import type { Table } from "./table";
import { faceOf } from "./tiles";

const NO_PREMIUM: Premium = [1, 1];
const BRUSHES: Premium[] = [
  [2, 1],
  [3, 1],
  [1, 2],
  [1, 3],
];

function dropFromRack(table: Table, from: number, { square, place }: Drop) {
  if (place !== undefined) return table.arrange([...table.rack.keys()].toSpliced(from, 1).toSpliced(place, 0, from));
  const entry = square && (table.entry instanceof Laying ? table.entry : table.clear());
  if (square && entry instanceof Laying) entry.dropFromRack(from, square);
}

function shuffle(table: Table) {
  const keys = table.rack.map(Math.random);
  table.arrange([...keys.keys()].sort((one, other) => keys[one] - keys[other]));
}

/** With a mouse, the keys on the screen wait to be asked for. */
function KeysButton() {
  const table = useTable();
  const toggle = () => (table.wantsKeys = !table.wantsKeys);
  return (
    <IconButton
      class="with-mouse"
      icon="keys"
      label="Show the letters"
      aria-pressed={table.wantsKeys}
      onClick={toggle}
    />
  );
}

export function Rack() {
  const table = useTable();
  const { scene, entry, mayEditRack } = table;
  const typing = entry instanceof RackEntry ? entry : undefined;
  const faces = typing?.labels.map((label) => faceOf(scene, label)) ?? table.rack;
  const size = typing?.size ?? (scene.family === "backwords" ? scene.rack_size : scene.held[scene.viewer]);
  const [used, isExchange] = [entry.usedPlaces, entry instanceof Picking && entry.isExchange];

  if (table.isCovered) return <CoveredRack />;

  const tile = (face: Face, at: number) => (
    <Button
      {...tileProps(face, used.includes(at) && (isExchange ? "picked" : "used"))}
      data-place={at}
      aria-label={`${typing ? "Remove " : ""}${lettersOf(face.label) || "Blank"}`}
      aria-pressed={typing ? undefined : used.includes(at)}
      onClick={() => table.entry.tapRack(at)}
      onPointerDown={(event) =>
        typing || startDrag(event, event.currentTarget, (drop) => dropFromRack(table, at, drop))
      }
    />
  );
  const gap = (_: unknown, at: number) =>
    mayEditRack && !typing ? (
      <Button class="gap" aria-label="Add a tile" onClick={() => table.editRack()} />
    ) : (
      <span class={classes("gap", typing && at === 0 && "next")} />
    );

  return (
    <div class={classes("rack", typing && "editing")} role="group" aria-label={`${whose(scene, scene.viewer)} rack`}>
      {scene.family === "crossword" && <KeysButton />}
      <div class="tiles" style={{ "--count": Math.max(size, scene.rack_size) }}>
        {faces.map(tile)}
        {Array.from({ length: size - faces.length }, gap)}
      </div>
      {mayEditRack ? (
        <IconButton
          icon="edit"
          label="Change the rack"
          aria-pressed={Boolean(typing)}
          onClick={() => (typing ? typing.leave() : table.editRack())}
        />
      ) : (
        <IconButton icon="shuffle" label="Shuffle" onClick={() => shuffle(table)} />
      )}
    </div>
  );
}

/** Where several people share the device, a rack shows only when its owner asks. */
function CoveredRack() {
  const table = useTable();
  const { players, mover, computers } = table.scene;
  return (
    <div class="rack covered">
      {!computers.includes(mover) && (
        <Button key={table.visit} class="main" onClick={() => (table.isRevealed = true)}>
          I am {players[mover]}: show my tiles
        </Button>
      )}
    </div>
  );
}

export function Brushes() {
  const table = useTable();
  const { entry } = table;
  if (!(entry instanceof SetupEntry)) return null;
  const take = (brush?: Premium) => () => ([entry.brush, entry.hasKeys] = [brush, !brush && entry.hasKeys]);
  return (
    <div class="brushes" role="group" aria-label="What a tap puts down">
      <KeysButton />
      <Button aria-pressed={!entry.brush} onClick={take()}>
        Tiles
      </Button>
      {BRUSHES.map((brush) => (
        <Button
          class={premiumClass(brush)}
          aria-pressed={entry.brush === brush}
          aria-label={`${premiumName(brush)}: paint ${premiumWords(brush)}`}
          onClick={take(brush)}
        >
          {premiumName(brush)}
        </Button>
      ))}
      <Button aria-pressed={entry.brush === NO_PREMIUM} aria-label="None: paint no premium" onClick={take(NO_PREMIUM)}>
        None
      </Button>
    </div>
  );
}

/** In Backwords, the word so far, over what each of its letters is multiplied by. */
export function Spelling() {
  const { scene, entry, rack } = useTable();
  const isWord = entry.move?.kind === "spell";
  const faces =
    entry instanceof Picking
      ? entry.picked.map((at) => rack[at])
      : [...(isWord ? entry.move.word : "")].map((label) => faceOf(scene, label));
  const left = scene.unseen.reduce((sum, [, count]) => sum + count, 0);
  return (
    <div class="spelling">
      <div class="slots" role="img" aria-label={`The word so far: ${faces.map((face) => face.label).join("")}`}>
        {Array.from({ length: scene.rack_size }, (_, at) => (
          <div class="slot">
            {faces[at] ? <span {...tileProps(faces[at])} /> : <span class="gap" />}
            <small>×{2 ** at}</small>
          </div>
        ))}
      </div>
      <p class="faint">{left} in the bag</p>
    </div>
  );
}
