// How the last tiles of a copied board are shared.

import { counted } from "../../app/phrases";
import { Dialog } from "../../ui/dialog";
import { SelectField, itemOf, numbers, useForm } from "../../ui/fields";
import type { Table } from "../table";

export function HeldDialog({ table }: { table: Table }) {
  const { players, rack_size } = table.scene;
  const { form, first, bind } = useForm({ held: table.scene.held });
  const save = () =>
    table.tryEdit(() => ({ do: "setup", setup: { set: "held", held: form.held } })).then(() => table.goTo());
  const total = first.held.reduce((sum, count) => sum + count);
  return (
    <Dialog title="Tiles held in the first position" submit={["Save", save]}>
      <p class="faint">Together they hold {counted(total, "tile")}.</p>
      <div class="pair">
        {players.map((name, seat) => (
          <SelectField label={name} {...itemOf(bind("held"), seat)} options={numbers(1, rack_size)} />
        ))}
      </div>
    </Dialog>
  );
}
