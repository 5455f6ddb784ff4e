// A player's name, total and seat.

import { Dialog } from "../../ui/dialog";
import { SwitchField, TextField, useForm, wholeNumber } from "../../ui/fields";
import type { Table } from "../table";

export function PlayerDialog({ table, seat }: { table: Table; seat: number }) {
  const { players, scores, me, is_dealt, family } = table.scene;
  const { form, first, bind } = useForm({ name: players[seat], score: String(scores[seat]), isMe: me === seat });
  async function save() {
    const points = wholeNumber(form.score);
    if (form.name !== first.name) await table.tryEdit(() => ({ do: "name", seat, name: form.name }));
    if (form.score !== first.score) await table.tryEdit(() => ({ do: "total", seat, points }));
    if (form.isMe !== first.isMe) await table.sit(form.isMe ? seat : null);
  }
  return (
    <Dialog title={first.name} submit={["Save", save]}>
      <TextField label="Name" {...bind("name")} maxLength={40} />
      {!is_dealt && family === "crossword" && <TextField label="Score" {...bind("score")} inputMode="numeric" />}
      {!is_dealt && <SwitchField label="This is me" {...bind("isMe")} />}
    </Dialog>
  );
}
