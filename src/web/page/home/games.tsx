// What can be done to a game as a whole: renaming, deleting and bringing back.

import { saveGame } from "../app/download";
import { library } from "../app/library";
import { gameName, listedTitle } from "../app/phrases";
import { navigate, screen, useScreen } from "../app/screen";
import { change } from "../desk/requests";
import type { Listed } from "../desk/types";
import { forgetUnplayed } from "../game/unplayed";
import { Button, IconButton } from "../ui/controls";
import { Dialog, Item, useWork } from "../ui/dialog";
import { TextField, useForm } from "../ui/fields";

export function Rename({ game, title, done }: { game: string; title: string; done(): unknown }) {
  const { form, bind } = useForm({ title });
  return (
    <Dialog title="Rename" submit={["Rename", () => change({ ask: "rename", game, title: form.title }).then(done)]}>
      <TextField label="Name" {...bind("title")} autofocus maxLength={200} />
    </Dialog>
  );
}

const undelete = (game: string) => change({ ask: "undelete", game }).then(() => library.load());

/** Ends on the list of games, with an offer to undo it. */
export async function deleteGame(game: string, title: string) {
  const kept = await change({ ask: "delete", game });
  await library.load();
  const home = screen.value.path[1] === game ? navigate("") : screen.value;
  forgetUnplayed(game);
  home.say(`Deleted “${title}”.`, { action: ["Undo", () => undelete(kept).catch(home.complain)] });
}

export function ListedMenu({ listed }: { listed: Listed }) {
  const [screen, title, { name }] = [useScreen(), listedTitle(listed), listed];
  return (
    <Dialog title={title}>
      <div class="menu">
        <Item
          label="Rename"
          act={() => screen.open(<Rename game={name} title={title} done={() => library.load()} />)}
        />
        <Item label="Save as a file" act={() => saveGame(name, title, "json")} />
        <Item label="Delete" act={() => deleteGame(name, title)} />
      </div>
    </Dialog>
  );
}

export function DeletedGames() {
  const [screen, work, deleted] = [useScreen(), useWork(), library.home?.deleted ?? []];
  return (
    <Dialog title="Deleted games" work={work}>
      {!deleted.length && <p class="faint">There are none.</p>}
      <ul class="items">
        {deleted.map((listed) => (
          <li key={listed.name}>
            <span class="grow">
              {listedTitle(listed)}
              <small>{listed.summary && gameName(listed.summary.kind)}</small>
            </span>
            <Button onClick={() => work.attempt(() => undelete(listed.name))}>Bring back</Button>
            <IconButton
              icon="close"
              label={`Delete ${listedTitle(listed)} for good`}
              onClick={() => screen.open(<Forget listed={listed} />)}
            />
          </li>
        ))}
      </ul>
    </Dialog>
  );
}

function Forget({ listed }: { listed: Listed }) {
  const screen = useScreen();
  async function forget() {
    await change({ ask: "forget", game: listed.name });
    await library.load();
    screen.open(<DeletedGames />);
  }
  return (
    <Dialog title="Delete for good?" submit={["Delete for good", forget]}>
      <p>“{listedTitle(listed)}” cannot be brought back after this.</p>
    </Dialog>
  );
}
