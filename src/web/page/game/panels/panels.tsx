// The panels of a game, and their tabs.

import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { counted } from "../../app/phrases";
import { Button, IconButton, classes } from "../../ui/controls";
import { useTable } from "../context";
import type { Tab } from "../table";
import { withoutPremiums } from "../tiles";
import { Best } from "./best";
import { DuplicateSheet } from "./duplicate";
import { Moves } from "./moves";
import { ReviewPanel } from "./review";
import { Unseen } from "./unseen";
import { Why } from "./why";

/** A wide screen has the moves in view all the time. */
const wide = matchMedia("(min-width: 1240px) and (min-aspect-ratio: 3/2)");
const hasColumn = signal(wide.matches);
wide.addEventListener("change", () => (hasColumn.value = wide.matches));

export function Panel({ name, isColumn, children }: { name: string; isColumn?: boolean; children: ComponentChildren }) {
  return (
    <section class={classes("panel", isColumn && "column")} aria-label={name} tabIndex={0}>
      <h2 class={isColumn ? "padded" : "unseen-text"}>{name}</h2>
      {children}
    </section>
  );
}

export function Panels() {
  const table = useTable();
  const { family, duplicate, turn, turns } = table.scene;
  if (table.mode === "setup") {
    return (
      <div class="empty">
        <p>
          Enter the board as it stood when you began to follow it. Each change is saved
          {turns > 0 && `, and the ${counted(turns, "move")} since then will be scored again`}.
        </p>
        {family === "crossword" && (
          <Button onClick={() => table.edit(withoutPremiums(table.scene), "The premiums are cleared.")}>
            Clear all premiums
          </Button>
        )}
      </div>
    );
  }
  const panels: Record<Tab, [name: string, content: ComponentChildren]> = {
    best: ["Best", <Best key={table.advice.key} />],
    why: ["Why", <Why />],
    moves: duplicate ? ["Sheet", <DuplicateSheet sheet={duplicate} />] : ["Moves", <Moves />],
    tiles: [family === "letterpress" ? "Words" : "Tiles", <Unseen />],
    review: ["Review", <ReviewPanel />],
  };
  const isOffered = (tab: Tab) => !(tab === "moves" && hasColumn.value) && !(tab === "review" && duplicate);
  const shown = isOffered(table.tab) ? table.tab : "best";
  const step = (by: number) => () => table.goTo((now) => now + by);
  return (
    <>
      <nav class="tabs" aria-label="Panels and turns">
        {!duplicate && <IconButton icon="back" label="Previous turn" disabled={turn === 1} onClick={step(-1)} />}
        {(Object.keys(panels) as Tab[]).filter(isOffered).map((tab) => (
          <Button key={tab} class="tab" aria-pressed={tab === shown} onClick={() => (table.tab = tab)}>
            {panels[tab][0]}
          </Button>
        ))}
        {!duplicate && <IconButton icon="forward" label="Next turn" disabled={table.isAtEnd} onClick={step(1)} />}
      </nav>
      <Panel key={shown} name={panels[shown][0]}>
        {panels[shown][1]}
      </Panel>
      {hasColumn.value && (
        <Panel name={panels.moves[0]} isColumn>
          {panels.moves[1]}
        </Panel>
      )}
    </>
  );
}
