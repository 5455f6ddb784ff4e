// Bringing in screenshots, games and positions: from files, by pasting or dropping, or from another app's share sheet.

import type { ComponentChildren } from "preact";
import { useLayoutEffect } from "preact/hooks";
import { library } from "../app/library";
import { counted, isNameless } from "../app/phrases";
import { navigate, screen, useScreen } from "../app/screen";
import { Refusal, ask, change, changeWith, refusal } from "../desk/requests";
import type { Scene } from "../desk/types";
import { Button, FileButton, Icon, Paragraphs } from "../ui/controls";
import { Dialog, useWork } from "../ui/dialog";
import { TextField, useForm } from "../ui/fields";
import { AddList, ListField } from "./lists";
import { KindField, enter, isCrossword } from "./new-game";

/** Text beyond this goes as a file does. */
const LONGEST_TEXT = 100_000;
const MOST_NAMES = 12;

interface Choices {
  /** The game of a file that names none. */
  kind: string;
  /** A list that beats the file's own, unless it is empty. */
  list: string;
}

type Source = string | File;

function read(source: Source, { kind, list }: Choices) {
  if (typeof source === "string" && !source.trim()) throw new Refusal("Paste a position or a game, or choose a file.");
  const isShort = typeof source === "string" && source.length < LONGEST_TEXT;
  const [place, open] = screen.value.path;
  const request = {
    ask: "import",
    kind,
    list: list || "default",
    usual_lists: library.ownLists,
    open: place === "game" ? open : null,
  } as const;
  return isShort ? change({ ...request, text: source }) : changeWith(new Blob([source]), request);
}

/** Gives the user the seat that has one of their names. Returns the game as it then is. */
async function takeSeat(scene: Scene) {
  const names = library.preferences.names?.map((name) => name.toLowerCase()) ?? [];
  const seats = [...scene.players.keys()].filter((seat) => names.includes(scene.players[seat].toLowerCase()));
  if (scene.me !== null || seats.length !== 1) return scene;
  await change({ ask: "sit", game: scene.name, seat: seats[0] });
  return { ...(await ask({ ask: "show", bookmark: { game: scene.name } })), remarks: scene.remarks };
}

/** One game is opened. Several are listed, with what was wrong with any, and the user is asked once who they are. */
async function importAll(sources: Source[], choices: Choices) {
  if (sources.length === 1) {
    const scene = await read(sources[0], choices);
    const { frame } = scene;
    return void enter(await takeSeat(scene), "", frame ? { file: new Blob(sources), frame } : undefined);
  }
  const [scenes, problems]: [Scene[], string[]] = [[], []];
  for (const source of sources) {
    try {
      scenes.push(await takeSeat(await read(source, choices)));
    } catch (error) {
      problems.push(`${typeof source === "string" ? "The text" : source.name}: ${refusal(error).message}`);
    }
  }
  navigate("").open(<Imported scenes={scenes} problems={problems} />);
}

function Imported({ scenes, problems }: { scenes: Scene[]; problems: string[] }) {
  const [screen, work] = [useScreen(), useWork()];
  const unseated = scenes.filter((scene) => scene.me === null && !scene.is_dealt);
  const all = unseated.flatMap((scene) => scene.players).filter((name) => !isNameless(name));
  const games = (name: string) => all.filter((own) => own === name).length;
  const names = [...new Set(all)].sort((one, other) => games(other) - games(one)).slice(0, MOST_NAMES);
  async function claim(name: string) {
    await library.rememberName(name);
    for (const scene of unseated) await takeSeat(scene);
    await library.load();
    screen.close();
  }
  return (
    <Dialog title={`Imported ${counted(new Set(scenes.map(({ name }) => name)).size, "game")}`} work={work}>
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

export function ImportDialog() {
  const [work, { form, bind }] = [useWork(), useForm({ kind: library.choices.kind, list: "", text: "" })];
  return (
    <Dialog title="Import" work={work} submit={["Open", () => importAll([form.text], form)]}>
      <FileButton multiple onFiles={(files) => work.attempt(() => importAll(files, form))}>
        Choose GCG files or saved games
      </FileButton>
      <TextField label="Or paste a position (CGP) or a game (GCG)" {...bind("text")} rows={4} class="code" />
      <KindField {...bind("kind")} />
      <ListField {...bind("list")} hasTiles={isCrossword(form.kind)} none="The file’s own, or else the usual one" />
      <p class="faint">The game that is chosen here serves only a file that does not name its own.</p>
    </Dialog>
  );
}

/** Imports at once, with no question asked. */
function Reading({ sources }: { sources: Source[] }) {
  const [screen, work] = [useScreen(), useWork()];
  useLayoutEffect(() => void work.attempt(() => importAll(sources, { kind: library.choices.kind, list: "" })), []);
  return (
    <Dialog title={work.problem.value ? "That cannot be read" : "Reading…"} work={work}>
      {work.problem.value ? (
        <PictureButton>Choose another screenshot</PictureButton>
      ) : (
        <progress aria-label="Reading" />
      )}
      {work.problem.value.includes("word list") && (
        <Button onClick={() => screen.open(<AddList />)}>Add a word list…</Button>
      )}
    </Dialog>
  );
}

async function receive(sources: Source[]) {
  await library.loaded().catch(refusal);
  screen.value.open(<Reading sources={sources} />);
}

export function PictureButton({
  children,
  ...props
}: {
  children?: ComponentChildren;
  class?: string;
  label?: string;
}) {
  return (
    <FileButton accept="image/png,image/jpeg" onFiles={receive} {...props}>
      <Icon name="picture" />
      {children}
    </FileButton>
  );
}

/** The site's service worker takes a picture from a share sheet, and holds it until this asks for it. */
export async function takeSharedPicture() {
  if (screen.value.path[0] !== "shared") return;
  screen.value.remember("");
  const response = await fetch("shared").catch(() => undefined);
  if (response?.ok) await receive([new File([await response.blob()], "The picture")]);
  else screen.value.say("The picture did not arrive. Share it again.", { isError: true });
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
    // Some programs copy a picture of a text along with it, and a field wants the text.
    const isForField = text && event.target instanceof Element && event.target.closest("input, textarea");
    if (isForField || (!files.length && !(text && isOnList))) return;
    event.preventDefault();
    void receive(files.length ? files : [text ?? ""]);
  });
}
