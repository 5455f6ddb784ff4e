// Bringing in games and positions: from files, from pasted text, or by dropping them on the page.

import { useLayoutEffect } from "preact/hooks";
import { library } from "../app/library";
import { counted } from "../app/phrases";
import { navigate, screen, useScreen } from "../app/screen";
import { Refusal, change, changeWith, refusal } from "../desk/requests";
import type { Scene } from "../desk/types";
import { Button, FileButton, Paragraphs } from "../ui/controls";
import { Dialog, useWork } from "../ui/dialog";
import { TextField, useForm } from "../ui/fields";
import { ListField } from "./lists";
import { KindField, enter, isCrossword } from "./new-game";

/** Text beyond this goes as a file does. */
const LONGEST_TEXT = 100_000;
const MOST_NAMES = 12;

/** The game and the word list of a file that names none. */
interface Usual {
  kind: string;
  list: string;
}

type Source = string | File;

function read(source: Source, { kind, list }: Usual) {
  if (typeof source === "string" && !source.trim()) throw new Refusal("Paste a position or a game, or choose a file.");
  const isShort = typeof source === "string" && source.length < LONGEST_TEXT;
  const request = { ask: "import", kind, list } as const;
  return isShort ? change({ ...request, text: source }) : changeWith(new Blob([source]), request);
}

/** Gives the user the seat that has one of their names. Returns the game as it then is. */
async function takeSeat(scene: Scene) {
  const names = library.preferences.names?.map((name) => name.toLowerCase()) ?? [];
  const seats = [...scene.players.keys()].filter((seat) => names.includes(scene.players[seat].toLowerCase()));
  if (scene.me !== null || seats.length !== 1) return scene;
  const seated = await change({ ask: "edit", spot: { game: scene.name }, edit: { do: "me", seat: seats[0] } });
  return { ...seated, remarks: scene.remarks };
}

/** One game is opened. Several are listed, with what was wrong with any, and the user is asked once who they are. */
async function importAll(sources: Source[], usual: Usual) {
  if (sources.length === 1) return void enter(await takeSeat(await read(sources[0], usual)));
  const [scenes, problems]: [Scene[], string[]] = [[], []];
  for (const source of sources) {
    try {
      scenes.push(await takeSeat(await read(source, usual)));
    } catch (error) {
      problems.push(`${typeof source === "string" ? "The text" : source.name}: ${refusal(error).message}`);
    }
  }
  navigate("").open(<Imported scenes={scenes} problems={problems} />);
}

function Imported({ scenes, problems }: { scenes: Scene[]; problems: string[] }) {
  const [screen, work] = [useScreen(), useWork()];
  const unseated = scenes.filter((scene) => scene.me === null && !scene.duplicate);
  const all = unseated.flatMap((scene) => scene.players);
  const games = (name: string) => all.filter((own) => own === name).length;
  const names = [...new Set(all)].sort((one, other) => games(other) - games(one)).slice(0, MOST_NAMES);
  async function claim(name: string) {
    await library.prefer({ names: [...(library.preferences.names ?? []), name] });
    for (const scene of unseated) await takeSeat(scene);
    await library.load();
    screen.close();
  }
  return (
    <Dialog title={`Imported ${counted(scenes.length, "game")}`} work={work}>
      <div class="bad">
        <Paragraphs texts={problems} />
      </div>
      {names.length > 0 && (
        <>
          <h3>Which player are you?</h3>
          <div class="menu">
            {names.map((name) => (
              <Button onClick={() => work.attempt(() => claim(name))}>
                {name}
                <small>{counted(games(name), "game")}</small>
              </Button>
            ))}
          </div>
        </>
      )}
      <Button onClick={screen.close}>{names.length ? "None of them" : "Done"}</Button>
    </Dialog>
  );
}

/** `given` is imported at once. */
export function ImportDialog({ given }: { given?: Source[] }) {
  const [work, { kind, list }] = [useWork(), library.choices];
  const { form, bind } = useForm({ kind, list, text: typeof given?.[0] === "string" ? given[0] : "" });
  const take = (sources: Source[]) => work.attempt(() => importAll(sources, form));
  useLayoutEffect(() => void (given && take(given)), []);
  return (
    <Dialog title="Import" work={work} submit={["Open", () => importAll([form.text], form)]}>
      <FileButton multiple onFiles={take}>
        Choose GCG files or saved games
      </FileButton>
      <TextField label="Or paste a position (CGP) or a game (GCG)" {...bind("text")} rows={4} class="code" />
      <p class="faint">If it does not name its own:</p>
      <KindField {...bind("kind")} />
      <ListField {...bind("list")} hasTiles={isCrossword(form.kind)} />
    </Dialog>
  );
}

async function receive(sources: Source[]) {
  await library.loaded().catch(refusal);
  screen.value.open(<ImportDialog given={sources} />);
}

/** Files can be dropped or pasted on any screen, and text can be pasted on the first. */
export function takeDropsAndPastes() {
  addEventListener("dragover", (event) => event.preventDefault());
  addEventListener("drop", (event) => {
    const files = [...(event.dataTransfer?.files ?? [])];
    if (!files.length) return;
    event.preventDefault();
    void receive(files);
  });
  addEventListener("paste", (event) => {
    const [files, text] = [[...(event.clipboardData?.files ?? [])], event.clipboardData?.getData("text")];
    const isOnList = !screen.value.path[0] && !screen.value.dialog;
    if (!files.length && !(text && isOnList)) return;
    event.preventDefault();
    void receive(files.length ? files : [text ?? ""]);
  });
}
