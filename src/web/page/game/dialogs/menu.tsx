// The menu of a game, and the small dialogs that it opens.

import { saveGame } from "../../app/download";
import { sceneFacts, sceneTitle } from "../../app/phrases";
import { Refusal } from "../../desk/requests";
import { Rename, deleteGame } from "../../home/games";
import { ListField } from "../../home/lists";
import { Settings } from "../../home/settings";
import { Dialog, Item } from "../../ui/dialog";
import { TextField, useForm } from "../../ui/fields";
import type { Table } from "../table";
import { ShouldChallenge } from "./challenge";
import { LookUp } from "./look-up";
import { Note } from "./turn";

export function GameMenu({ table }: { table: Table }) {
  const { scene, screen } = table;
  const { name, family, is_dealt, duplicate, players } = scene;
  const [title, isCrossword] = [sceneTitle(scene), family === "crossword"];
  const mayWeigh = isCrossword && scene.may_challenge && table.mayMove && table.isRackKnown;
  const mayResign = !scene.over && table.isAtEnd && !duplicate && players.length > 1;
  return (
    <Dialog title={title}>
      <p class="faint" id="facts">
        {sceneFacts(scene)}
      </p>
      <div class="menu">
        {scene.may_revert && !is_dealt && (
          <Item label="Undo the last change" act={() => table.edit({ do: "revert" })} />
        )}
        {!is_dealt && (
          <Item
            label={isCrossword ? "Edit the first position and the premiums" : "Edit the first position"}
            act={() => table.goTo(1, { line: 0, mode: "setup" })}
          />
        )}
        {isCrossword && !table.isZoomed && <Item label="Zoom in" act={() => (table.isZoomed = true)} />}
        {mayWeigh && <Item label="Should I challenge?" act={() => screen.open(<ShouldChallenge table={table} />)} />}
        <Item label="Look up words" act={() => screen.open(<LookUp table={table} />)} />
        {!duplicate && (
          <Item label="Note on the game" act={() => screen.open(<Note table={table} turn={0} notes={scene.notes} />)} />
        )}
        <Item
          label="Rename"
          act={() => screen.open(<Rename game={name} title={title} done={() => table.refresh()} />)}
        />
        {scene.count && (
          <Item
            label={
              scene.count === "doubled"
                ? "Count the last tiles once for each player"
                : "Count the last tiles doubled, as clubs do"
            }
            act={() =>
              table.edit(
                { do: "count", count: scene.count === "doubled" ? "transferred" : "doubled" },
                "The last tiles count the other way now.",
              )
            }
          />
        )}
        {!is_dealt && <Item label="Change the word list" act={() => screen.open(<ChangeList table={table} />)} />}
      </div>
      <div class="menu">
        {scene.position && !table.isCovered && (
          <Item label="Copy the position" act={() => screen.open(<Position table={table} />)} />
        )}
        {isCrossword && !duplicate && !scene.is_shared && (
          <>
            <Item label="Save as GCG" act={() => saveGame(name, title, "gcg")} />
            <Item label="Save as a web page" act={() => saveGame(name, title, "html")} />
          </>
        )}
        <Item label="Save as a file, with variations" act={() => saveGame(name, title, "json")} />
      </div>
      <div class="menu">
        {players.map(
          (player, seat) =>
            mayResign &&
            !scene.computers.includes(seat) && (
              <Item
                label={seat === scene.me ? "Resign" : `${player} resigns`}
                act={() => table.edit({ do: "resign", seat }, "The game is resigned.")}
              />
            ),
        )}
        <Item label="Settings" act={() => screen.open(<Settings />)} />
        <Item label="Delete" act={() => deleteGame(name, title)} />
      </div>
    </Dialog>
  );
}

function ChangeList({ table }: { table: Table }) {
  const { form, bind } = useForm({ list: table.scene.list });
  const change = () => table.tryEdit(() => ({ do: "setup", setup: { set: "list", list: form.list } }));
  return (
    <Dialog title="Word list" submit={["Use this list", change]}>
      <ListField {...bind("list")} hasTiles={table.scene.family === "crossword"} />
      <p class="faint">The moves stay, and are scored with that list’s tiles.</p>
    </Dialog>
  );
}

function Position({ table: { scene, screen } }: { table: Table }) {
  async function copy() {
    await navigator.clipboard.writeText(scene.position).catch(() => {
      throw new Refusal("This browser does not let a page copy. Select the text, and copy it yourself.");
    });
    screen.say("Copied.");
  }
  return (
    <Dialog title="This position" submit={navigator.clipboard && ["Copy", copy]}>
      <TextField
        label="As text, which names its game"
        value={scene.position}
        set={() => {}}
        rows={6}
        readOnly
        class="code"
      />
    </Dialog>
  );
}
