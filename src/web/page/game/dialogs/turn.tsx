// The corrections that a turn can take.

import { eventName } from "../../app/phrases";
import { Refusal } from "../../desk/requests";
import type { Row } from "../../desk/types";
import { Dialog, Item } from "../../ui/dialog";
import { LETTERS, TextField, useForm, wholeNumber } from "../../ui/fields";
import type { Table } from "../table";

const MOST_BONUS = 10_000;

export function TurnMenu({ table, row }: { table: Table; row: Row }) {
  const [{ turn, move, notes }, { screen, scene }] = [row, table];
  const mayCorrect = !scene.is_dealt;
  return (
    <Dialog title={`Turn ${turn}: ${eventName(row)}`}>
      <div class="menu">
        {mayCorrect && (
          <>
            <Item label="Correct the move" act={() => table.goTo(turn, { mode: "correct" })} />
            <Item
              label={scene.family === "crossword" ? "Correct its score or rack" : "Correct its score"}
              act={() => screen.open(<Figures table={table} row={row} />)}
            />
          </>
        )}
        <Item
          label={notes.length ? "Edit the note" : "Add a note"}
          act={() => screen.open(<Note table={table} turn={turn} notes={notes} />)}
        />
        <Item label="Try another move" act={() => table.goTo(turn)} />
        {mayCorrect && move?.kind === "play" && (
          <>
            <Item
              label="It was challenged off"
              act={() => table.edit({ do: "withdraw", turn }, "The play is taken off.")}
            />
            <Item label="It was challenged, and stood" act={() => screen.open(<Bonus table={table} turn={turn} />)} />
          </>
        )}
        {mayCorrect && (
          <>
            <Item label="Insert a move before it" act={() => table.goTo(turn, { mode: "insert" })} />
            <Item label="Remove this turn" act={() => table.edit({ do: "remove", turn }, `Turn ${turn} is removed.`)} />
          </>
        )}
      </div>
    </Dialog>
  );
}

/** Turn 0 is the whole game. */
export function Note({ table, turn, notes }: { table: Table; turn: number; notes: string[] }) {
  const { form, bind } = useForm({ text: notes.join("\n") });
  const save = () => table.tryEdit(() => ({ do: "note", turn, text: form.text }));
  return (
    <Dialog title={turn ? `Note on turn ${turn}` : "Note on the game"} submit={["Save", save]}>
      <TextField label="Note" {...bind("text")} rows={4} autofocus spellcheck maxLength={20_000} />
    </Dialog>
  );
}

function Figures({ table, row: { turn, tiles, score, computed } }: { table: Table; row: Row }) {
  const { form, bind } = useForm({ score: String(score), rack: tiles });
  async function save() {
    const own = form.score.trim() ? wholeNumber(form.score) : computed;
    if (form.rack !== tiles) await table.tryEdit(() => ({ do: "rack", turn, rack: form.rack.replace(/\s/g, "") }));
    if (own !== score) await table.tryEdit(() => ({ do: "score", turn, points: own === computed ? null : own }));
  }
  return (
    <Dialog title={`Turn ${turn}`} submit={["Save", save]}>
      <TextField label={`Score (by the rules, ${computed})`} {...bind("score")} inputMode="numeric" autofocus />
      {table.scene.family === "crossword" && (
        <TextField label="Rack, with ? for a blank" {...bind("rack")} {...LETTERS} />
      )}
    </Dialog>
  );
}

function Bonus({ table, turn }: { table: Table; turn: number }) {
  const { form, bind } = useForm({ points: "5" });
  function save() {
    const points = wholeNumber(form.points);
    if (points < 0 || points > MOST_BONUS) throw new Refusal(`A bonus is from 0 to ${MOST_BONUS} points.`);
    return table.tryEdit(() => ({ do: "bonus", turn, points }));
  }
  return (
    <Dialog title="The play stood" submit={["Save", save]}>
      <TextField label="Points for the challenge, or 0" {...bind("points")} inputMode="numeric" autofocus />
    </Dialog>
  );
}
