// Settings: word lists, the backup, sounds and colours.

import { useState } from "preact/hooks";
import { saveBackup } from "../app/download";
import { library } from "../app/library";
import { joined, tilesName } from "../app/phrases";
import { useScreen } from "../app/screen";
import { connection, place } from "../desk/requests";
import { Button, FileButton } from "../ui/controls";
import { Dialog, useWork } from "../ui/dialog";
import { SwitchField } from "../ui/fields";
import { AddList, ListDialog } from "./lists";
import { RISK, restore } from "./safekeeping";

export function Settings() {
  const [screen, work, [news, setNews]] = [useScreen(), useWork(), useState("")];
  const { home, preferences } = library;
  function restoreFrom([file]: File[]) {
    setNews("");
    void work.attempt(() => restore(file).then(setNews));
  }
  return (
    <Dialog title="Settings" work={work}>
      <h3>Word lists</h3>
      <div class="menu">
        {home?.lists.map(({ name, tiles }) => {
          const banned = library.wordsOf(name, "banned").length;
          return (
            <Button onClick={() => screen.open(<ListDialog list={name} back={<Settings />} />)}>
              {name}
              <small>{joined([tilesName(tiles), banned && `${banned} banned`])}</small>
            </Button>
          );
        })}
        <Button onClick={() => screen.open(<AddList />)}>Add a word list…</Button>
      </div>
      <h3>Your data</h3>
      <p class="faint">
        It is kept {place}. {connection.isAtRisk && RISK} One file holds your games, lists and bans, and carries them to
        another device or to the installed app. Restoring it only adds to what you have.
      </p>
      <div class="buttons">
        <Button onClick={() => work.attempt(saveBackup)}>Back up</Button>
        <FileButton onFiles={restoreFrom}>Restore</FileButton>
      </div>
      {news && <p role="status">{news}</p>}
      <div>
        <SwitchField
          label="Sounds"
          value={!preferences.is_muted}
          set={(isOn) => library.prefer({ is_muted: !isOn }).catch(screen.complain)}
        />
        <SwitchField
          label="Each game in its own app’s colours"
          value={!preferences.is_plain}
          set={(isOn) => library.prefer({ is_plain: !isOn }).catch(screen.complain)}
        />
      </div>
    </Dialog>
  );
}
