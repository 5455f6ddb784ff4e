// The board, the rack and the buttons of an open game, with some panels beside or below them.

import type { ComponentChildren } from "preact";
import { useLayoutEffect, useState } from "preact/hooks";
import { library } from "../app/library";
import { useScreen } from "../app/screen";
import { ask, connection, refusal } from "../desk/requests";
import type { Scene, Bookmark } from "../desk/types";
import { classes } from "../ui/controls";
import { Toasts } from "../ui/notices";
import { Actions } from "./actions";
import { Board } from "./board";
import { TableContext } from "./context";
import { Laying } from "./entry/laying";
import { listenToKeys } from "./keyboard";
import { Keys } from "./keys";
import { Questions } from "./questions";
import { Brushes, Rack, Spelling } from "./rack";
import { Status } from "./status";
import { Table, type TableOptions } from "./table";

/** Opens a game for as long as the component lasts. */
export function useOpenTable(source: Scene | Bookmark, options: TableOptions) {
  const screen = useScreen();
  const tableOf = (scene: Scene) => ({ table: new Table(screen, scene, options) });
  const [opened, setOpened] = useState<{ table?: Table; problem?: string }>(() =>
    "board" in source ? tableOf(source) : {},
  );
  const [{ table }, isCutOff] = [opened, Boolean(connection.trouble)];
  useLayoutEffect(() => {
    if (table || isCutOff || "board" in source) return;
    ask({ ask: "show", bookmark: source }).then(
      (scene) => setOpened(tableOf(scene)),
      (error) => refusal(error).kind === "lost" || setOpened({ problem: error.message }),
    );
  }, [isCutOff]);
  useLayoutEffect(() => {
    const stops = table ? [table.start(), listenToKeys(table)] : [];
    return () => stops.forEach((stop) => stop());
  }, [table]);
  return opened;
}

const hasFinger = matchMedia("(pointer: coarse)");

export function TableView(props: { table: Table; header: ComponentChildren; children: ComponentChildren }) {
  const { table } = props;
  const { scene, entry, mode } = table;
  // With a mouse there is a real keyboard too, so the keys on the screen wait to be asked for.
  const isNeeded = hasFinger.matches || (entry instanceof Laying && entry.needsLetter);
  const hasKeys = scene.family === "crossword" && (table.wantsKeys || (entry.hasKeys && isNeeded));
  const isReviewing = table.tab === "review" && mode === "play" && entry.isEmpty && !entry.cursor && !scene.duplicate;
  return (
    <TableContext.Provider value={table}>
      <div class="screen" data-skin={library.preferences.is_plain ? undefined : scene.game}>
        <header class="bar of-game">{props.header}</header>
        <main class={classes("table", scene.family, hasKeys && "typing", isReviewing && "reviewing")}>
          <div class="stage">{scene.family === "backwords" ? <Spelling /> : <Board />}</div>
          <div class="hand">
            {mode === "setup"
              ? scene.family === "crossword" && <Brushes />
              : scene.family !== "letterpress" && <Rack />}
            <div class="controls">
              <Status />
              <Actions />
            </div>
          </div>
          <div class="side">
            {hasKeys && <Keys />}
            <div class="panels">
              <Questions />
              {props.children}
            </div>
            <Toasts />
          </div>
        </main>
      </div>
    </TableContext.Provider>
  );
}
