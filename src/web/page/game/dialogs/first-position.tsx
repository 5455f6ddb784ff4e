// What the first position holds beside its board.

import type { Setup } from "../../desk/types";
import { Dialog } from "../../ui/dialog";
import { LETTERS, RadioField, TextField, itemOf, numbers, useForm, wholeNumber } from "../../ui/fields";
import type { Table } from "../table";

export function FirstPosition({ table }: { table: Table }) {
  const { players, family, board, ...scene } = table.scene;
  const { form, first, bind } = useForm({
    scores: scene.scores.map(String),
    mover: scene.mover,
    turns: scene.turns_left ?? 0,
    letters: board.map((cells) => cells.map((cell) => cell.tile?.label).join("")).join(" "),
    played: scene.played.join(" "),
  });
  async function save() {
    const scores = form.scores.map((text, seat): Setup | false => {
      return text !== first.scores[seat] && { set: "score", seat, points: wholeNumber(text) };
    });
    const changes: (Setup | false)[] = [
      ...scores,
      form.letters !== first.letters && { set: "letters", letters: form.letters },
      form.played !== first.played && { set: "played", words: form.played },
      form.mover !== first.mover && { set: "mover", seat: form.mover },
      form.turns !== first.turns && { set: "turns_left", turns: form.turns },
    ];
    for (const setup of changes) if (setup) await table.tryEdit(() => ({ do: "setup", setup }));
  }
  return (
    <Dialog title="The first position" submit={["Save", save]}>
      {family === "crossword" ? (
        <div class="pair">
          {players.map((name, seat) => (
            <TextField label={`Score: ${name}`} {...itemOf(bind("scores"), seat)} inputMode="numeric" />
          ))}
        </div>
      ) : (
        <>
          <TextField label="The 25 letters, row by row" {...bind("letters")} {...LETTERS} />
          <TextField label="Words played" {...bind("played")} {...LETTERS} rows={2} />
        </>
      )}
      <RadioField label="On turn" {...bind("mover")} options={players.map((name, seat) => [seat, name])} />
      {first.turns > 0 && <RadioField label="Turns left" {...bind("turns")} options={numbers(1, players.length)} />}
    </Dialog>
  );
}
