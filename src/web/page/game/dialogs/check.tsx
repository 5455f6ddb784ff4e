// A square of a screenshot that was not read for sure, beside what the picture shows there.

import { useEffect, useRef } from "preact/hooks";
import { lettersOf, squareName } from "../../app/phrases";
import type { Picture } from "../../app/screen";
import { change } from "../../desk/requests";
import type { Doubt, Edit, Face } from "../../desk/types";
import { Button } from "../../ui/controls";
import { Dialog } from "../../ui/dialog";
import { type Option, SelectField, SwitchField, useForm } from "../../ui/fields";
import type { Table } from "../table";
import { alphabet, isSame } from "../tiles";

/** The crop has this many squares on each side of the one in doubt. */
const AROUND = 1;
const CROP_PX = 300;

export const openCheck = (table: Table, doubt: Doubt) => table.screen.open(<Check table={table} doubt={doubt} />);

function Check({ table, doubt }: { table: Table; doubt: Doubt }) {
  const [{ scene, screen }, { row, column, turn }] = [table, doubt];
  const [letters, { tile }, isCrossword] = [alphabet(scene), table.cellAt(doubt), scene.family === "crossword"];
  const labelOf = (face: Face) => letters.find(({ label }) => lettersOf(label) === lettersOf(face.label))?.label ?? "";
  const { form, first, bind } = useForm({ label: tile ? labelOf(tile) : null, blank: Boolean(tile?.blank) });
  const isChanged = form.label !== first.label || form.blank !== first.blank;

  function correction(): Edit {
    const move = scene.rows.find((row) => row.turn === turn && row.move)?.move;
    if (!move || !turn) return { do: "setup", setup: { set: "tile", row, column, ...form } };
    const tiles = move.tiles.map((own) => {
      const { label, blank } = isSame(own, doubt) ? form : { label: labelOf(own), blank: Boolean(own.blank) };
      return { row: own.row, column: own.column, label: label ?? "", blank };
    });
    return { do: "correct", turn, attempt: { tiles } };
  }

  const settle = () => change({ ask: "settle", game: scene.name, row, column });

  async function save() {
    if (isChanged) await table.tryEdit(correction);
    await settle();
    const [next] = (await table.refresh())?.doubts ?? [];
    if (next) openCheck(table, next);
    else if (table.advice.isOpen) table.choose();
  }

  function editMore() {
    screen.close();
    settle().catch(screen.complain);
    void (turn ? table.goTo(turn, { line: 0, mode: "correct" }) : table.goTo(1, { line: 0, mode: "setup" }));
  }

  const options = letters.map(({ label }): Option<string | null> => [label, lettersOf(label)]);
  return (
    <Dialog title={`Check ${squareName(doubt)}`} submit={[isChanged ? "Correct it" : "It is right", save]}>
      <div class="check">
        {screen.picture && <Crop {...screen.picture} doubt={doubt} side={scene.board.length} />}
        <div class="grow">
          {isCrossword ? (
            <>
              <SelectField
                label="Its tile"
                {...bind("label")}
                options={turn ? options : [[null, "None"], ...options]}
              />
              <SwitchField label="A blank" {...bind("blank")} />
            </>
          ) : (
            <p>It was read as {tile?.label}. Check its colour too.</p>
          )}
        </div>
      </div>
      <Button onClick={editMore}>{turn ? "Enter that move again" : "Edit the board"}</Button>
    </Dialog>
  );
}

function Crop({ file, frame: [left, top, right, bottom], doubt, side }: Picture & { doubt: Doubt; side: number }) {
  const canvas = useRef<HTMLCanvasElement>(null);
  useEffect(() => {
    const [width, height, count] = [(right - left) / side, (bottom - top) / side, 2 * AROUND + 1];
    const [x, y] = [left + (doubt.column - AROUND) * width, top + (doubt.row - AROUND) * height];
    createImageBitmap(file, x, y, count * width, count * height).then(
      (crop) => canvas.current?.getContext("2d")?.drawImage(crop, 0, 0, CROP_PX, CROP_PX),
      () => canvas.current?.parentElement?.remove(),
    );
  }, []);
  return (
    <div class="crop">
      <canvas ref={canvas} width={CROP_PX} height={CROP_PX} role="img" aria-label="That square in your picture" />
    </div>
  );
}
