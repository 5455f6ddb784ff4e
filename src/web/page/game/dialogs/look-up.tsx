// Looking up words in a game's list.

import { useState } from "preact/hooks";
import { counted } from "../../app/phrases";
import { ask } from "../../desk/requests";
import type { LookedUp } from "../../desk/types";
import { Dialog, useWork } from "../../ui/dialog";
import { LETTERS, SelectField, TextField, useForm } from "../../ui/fields";
import type { Table } from "../table";

const MOST_WORDS = 300;
const KINDS = [
  ["check", "Whether they are words"],
  ["anagram", "Anagrams"],
  ["build", "Words in these tiles"],
  ["pattern", "A pattern, with ? and *"],
  ["hooks", "Hooks"],
] as const;

export function LookUp({ table }: { table: Table }) {
  const [work, { form, bind }] = [useWork(), useForm({ look_up: "check", text: "" })];
  const [found, setFound] = useState<LookedUp>();
  const look = () => work.attempt(async () => setFound(await ask({ ask: "words", bookmark: table.bookmark, ...form })));
  return (
    <Dialog title="Look up words" work={work} onEnter={look}>
      <SelectField label="Find" {...bind("look_up")} options={KINDS} />
      <TextField label="Letters" {...bind("text")} {...LETTERS} autofocus />
      <button class="main">Look up</button>
      <div class="paragraphs" role="status">
        {found && <Answer {...found} list={table.scene.list} />}
      </div>
    </Dialog>
  );
}

const Answer = ({ words, unknown, doubtful, definitions, list }: LookedUp & { list: string }) => (
  <>
    {unknown.length > 0 && <p class="bad">{`Not in ${list}: ${unknown.join(", ")}`}</p>}
    {doubtful.length > 0 && <p>{`Your app may refuse: ${doubtful.join(", ")}`}</p>}
    {(words.length > 0 || !unknown.length) && (
      <p class="faint">
        {counted(words.length, "word")} in {list}
        {words.length > MOST_WORDS && `; the first ${MOST_WORDS}`}
      </p>
    )}
    <p class="word-list">{words.slice(0, MOST_WORDS).join(" ")}</p>
    {Object.entries(definitions).map(([word, meaning]) => (
      <p>
        <strong>{word}</strong> {meaning}
      </p>
    ))}
  </>
);
