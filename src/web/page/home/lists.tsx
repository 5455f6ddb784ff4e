// Word lists: choosing one, adding one, and the words that the user has banned from it or allowed.

import type { VNode } from "preact";
import { library } from "../app/library";
import { counted, tilesName } from "../app/phrases";
import { useScreen } from "../app/screen";
import { Refusal, change, changeWith, refusal } from "../desk/requests";
import { Button, FileButton, IconButton } from "../ui/controls";
import { Dialog, useWork } from "../ui/dialog";
import { type Bound, LETTERS, type Option, SelectField, SwitchField, TextField, useForm } from "../ui/fields";

const ENCODINGS: Option<string | null>[] = [
  [null, "Unicode (UTF-8 or UTF-16)"],
  ["windows-1252", "Western European"],
  ["windows-1250", "Central European"],
  ["windows-1251", "Cyrillic"],
];

/** `none` is the label of a first option, which chooses no list. */
export function ListField({ hasTiles, none, ...bound }: Bound<string> & { hasTiles: boolean; none?: string }) {
  const lists = library.home?.lists ?? [];
  const options = lists.map(({ name, tiles }): Option<string> => [
    name,
    hasTiles ? `${name} · ${tilesName(tiles)}` : name,
  ]);
  return <SelectField label="Word list" {...bound} options={none ? [["", none], ...options] : options} />;
}

export function AddList({ name = "" }: { name?: string }) {
  const screen = useScreen();
  const { form, bind, update } = useForm({
    file: undefined as File | undefined,
    name,
    tiles: null as string | null,
    encoding: null as string | null,
    no_names: false,
    fits: true,
  });
  const choose = ([file]: File[]) =>
    update({ file, name: form.name || file.name.split(".")[0].replace(/[^\p{L}\p{N}_-]+/gu, "-") });
  async function add() {
    const { file, ...rest } = form;
    if (!file) throw new Refusal("Choose the file that has the words.");
    const request = { ask: "add_list", ...rest, name: rest.name.trim(), file: file.name } as const;
    const added = await changeWith(file, request).catch((error) => {
      if (!/UTF-8/.test(refusal(error).message)) throw error;
      throw new Refusal(
        `${file.name} is not in Unicode. Choose its encoding in the Encoding menu: Swedish, German or French is usually Western European.`,
      );
    });
    await library.load();
    const news = `Added ${added.name}: ${counted(added.words, "word")}, with ${tilesName(added.tiles ?? "english")}.`;
    screen.say([news, ...added.remarks].join(" "));
  }
  const sets = library.home?.tile_sets.map((set): Option<string> => [set, tilesName(set)]) ?? [];
  return (
    <Dialog title="Add a word list" submit={["Add", add]}>
      <p class="faint">Text with a word on each line, a KWG, or a DAWG of Quackle’s.</p>
      <FileButton onFiles={choose}>{form.file?.name ?? "Choose a file"}</FileButton>
      <TextField label="Name" {...bind("name")} maxLength={40} />
      <SelectField
        label="Tiles"
        {...bind("tiles")}
        options={[[null, "As its name implies, or else English"], ...sets]}
      />
      <SelectField label="Encoding" {...bind("encoding")} options={ENCODINGS} />
      <div>
        <SwitchField label="Leave out names, such as Aaron" {...bind("no_names")} />
        <SwitchField label="Learn what new tiles are worth, which takes 15 seconds" {...bind("fits")} />
      </div>
    </Dialog>
  );
}

/** `back` is the dialog to return to if the list is removed. */
export function ListDialog({ list, back }: { list: string; back: VNode }) {
  const [screen, work, { form, bind, update }] = [useScreen(), useWork(), useForm({ word: "" })];
  const add = (verdict: "banned" | "allowed") => () =>
    work.attempt(async () => {
      for (const word of form.word.split(/[\s,]+/).filter(Boolean)) await library.judge(list, word, verdict);
      update({ word: "" });
    });
  function words(verdict: "banned" | "allowed", heading: string) {
    const own = library.wordsOf(list, verdict);
    const rows = own.map((word) => (
      <li key={word}>
        <span class="grow">{word}</span>
        <IconButton
          icon="close"
          label={`No longer ${verdict}: ${word}`}
          onClick={() => work.attempt(() => library.judge(list, word, "listed"))}
        />
      </li>
    ));
    return own.length > 0 && [<h3>{heading}</h3>, <ul class="items">{rows}</ul>];
  }
  async function remove() {
    await change({ ask: "remove_list", list });
    await library.load();
    screen.open(back);
  }
  const confirmation = (
    <Dialog title={`Remove ${list}?`} submit={["Remove", remove]}>
      <p>Its games stay, and open with the usual list until you add it again.</p>
    </Dialog>
  );
  return (
    <Dialog title={list} work={work}>
      <p class="faint">Ban a word that your app refuses, or allow one that this list lacks.</p>
      <TextField label="Word" {...bind("word")} {...LETTERS} />
      <div class="buttons">
        <Button onClick={add("banned")}>Ban</Button>
        <Button onClick={add("allowed")}>Allow</Button>
      </div>
      {words("banned", "Banned")}
      {words("allowed", "Allowed")}
      {library.home?.lists.find(({ name }) => name === list)?.may_remove && (
        <Button onClick={() => screen.open(confirmation)}>Remove this list</Button>
      )}
    </Dialog>
  );
}
