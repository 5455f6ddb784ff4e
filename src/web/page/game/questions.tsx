// What a game still needs from its user. One thing is asked at a time, above the panels.

import type { ComponentChildren } from "preact";
import { library } from "../app/library";
import { isNameless } from "../app/phrases";
import { AddList } from "../home/lists";
import { Button, IconButton } from "../ui/controls";
import { useTable } from "./context";
import { HeldDialog } from "./dialogs/held";

const Question = ({ text, children }: { text: string; children: ComponentChildren }) => (
  <p class="notice">
    <span class="grow">{text}</span>
    {children}
  </p>
);

export function Questions() {
  const table = useTable();
  const { scene, screen } = table;
  const { missing_list, list, players } = scene;
  if (table.mustAskHeld) {
    // The counts are those of the first position.
    const open = async () => (await table.goTo(1, { line: 0 })) && screen.open(<HeldDialog table={table} />);
    return (
      <Question text="The bag is empty. How many tiles does each hold?">
        <Button class="link" onClick={open}>
          Say
        </Button>
      </Question>
    );
  }
  if (missing_list) {
    return (
      <Question text={`${missing_list} is not installed, so ${list} is used.`}>
        <Button class="link" onClick={() => screen.open(<AddList name={missing_list} />)}>
          Add {missing_list}
        </Button>
      </Question>
    );
  }
  const isAnswered = !library.home || library.preferences.names || scene.me !== null;
  if (isAnswered || scene.is_dealt || players.some(isNameless)) return null;
  return (
    <Question text="You are:">
      {players.map((name, seat) => (
        <Button class="link name" onClick={() => table.sit(seat).catch(screen.complain)}>
          <span>{name}</span>
        </Button>
      ))}
      <IconButton
        icon="close"
        label="None of them"
        onClick={() => library.prefer({ names: [] }).catch(screen.complain)}
      />
    </Question>
  );
}
