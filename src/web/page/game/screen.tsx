// The screen of one game.

import { useEffect, useState } from "preact/hooks";
import { sceneFacts, sceneTitle } from "../app/phrases";
import { useScreen } from "../app/screen";
import { PictureButton } from "../home/importing";
import { Page } from "../ui/page";
import { BackLink, IconButton } from "../ui/controls";
import { TaskProgress } from "../ui/notices";
import { useTable } from "./context";
import { GameMenu } from "./dialogs/menu";
import { Panels } from "./panels/panels";
import { Scores } from "./scores";
import { TABS } from "./table";
import { TableView, useOpenTable } from "./view";

/** The games whose apps' screenshots can be read. */
const PICTURED = ["crossplay", "wwf", "wordfeud", "letterpress"];

const number = (text = "") => (/^\d{1,6}$/.test(text) ? Number(text) : undefined);

export function GameScreen() {
  const { path, scene } = useScreen();
  const [, game = "", line, turn, view] = path;
  const [bookmark] = useState({ game, line: number(line), turn: number(turn) });
  const options = { tab: TABS.find((tab) => tab === view), mode: view === "setup" ? ("setup" as const) : undefined };
  const { table, problem } = useOpenTable(scene ?? bookmark, options);
  if (!table) return <Page title="Cazique">{problem ? <p class="problem">{problem}</p> : <TaskProgress />}</Page>;
  return (
    <TableView table={table} header={<Header />}>
      <Panels />
    </TableView>
  );
}

function Header() {
  const table = useTable();
  const [title, { game, is_dealt, players }] = [sceneTitle(table.scene), table.scene];
  useEffect(() => void (document.title = `${title} · Cazique`), [title]);
  return (
    <>
      <BackLink />
      <div class="heading">
        <h1>{title}</h1>
        <p class="faint">{sceneFacts(table.scene)}</p>
      </div>
      <Scores />
      {!is_dealt && players.length === 2 && PICTURED.includes(game) && (
        <PictureButton class="bare square" label="Read the next screenshot" />
      )}
      <IconButton icon="more" label="Game menu" onClick={() => table.screen.open(<GameMenu table={table} />)} />
    </>
  );
}
