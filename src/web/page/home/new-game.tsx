// Starting a game.

import { type Choices, library } from "../app/library";
import { gameName } from "../app/phrases";
import { navigate } from "../app/screen";
import { change } from "../desk/requests";
import type { Scene, Way } from "../desk/types";
import { Dialog } from "../ui/dialog";
import { type Bound, LETTERS, type Option, RadioField, SelectField, SwitchField, TextField } from "../ui/fields";
import { itemOf, numbers, useForm } from "../ui/fields";
import { ListField } from "./lists";

const PLACES = ["First", "Second", "Third", "Fourth"];
const WAYS: Record<Way, [label: string, meaning: string]> = {
  follow: ["Follow a game", "You play elsewhere and enter each move here, to see your best ones."],
  computer: ["Play Cazique", "The tiles are dealt, and Cazique plays the other seats."],
  duplicate: ["Duplicate", "Everyone has the same rack, and the top play goes on the board."],
};
const STRENGTHS = numbers(1, 10).map(([level]): Option<number> => [
  level,
  `${level}${level === 1 ? " · beginner" : level === 10 ? " · strongest" : ""}`,
]);
const CHALLENGE_RULES = [
  ["void", "None"],
  ["single", "Free"],
  ["five_point", "Cost 5 points"],
  ["ten_point", "Cost 10 points"],
  ["double", "Cost a turn"],
] as const;

export const isCrossword = (kind: string) => !["letterpress", "backwords"].includes(kind);

export function KindField(bound: Bound<string>) {
  return (
    <SelectField label="Game" {...bound} options={library.home?.kinds.map((kind) => [kind, gameName(kind)]) ?? []} />
  );
}

/** Shows a game that has just been made. */
export function enter(scene: Scene, view = "") {
  const screen = navigate(`game/${scene.name}${view}`, scene);
  screen.say(scene.remarks.slice(0, 3).join(" "));
  return screen;
}

/** What the game allows of some choices. The rest stay as they are, for another game. */
function allowed({ kind, way: wanted, seats: wantedSeats, me }: Choices) {
  const way = kind === "backwords" || (wanted === "duplicate" && !isCrossword(kind)) ? "computer" : wanted;
  const least = way === "duplicate" ? 1 : 2;
  const seats = kind === "backwords" ? 1 : isCrossword(kind) ? Math.max(wantedSeats, least) : 2;
  return { way, least, seats, me: way === "duplicate" ? 0 : Math.min(me, seats - 1) };
}

export function NewGame() {
  const { form, bind } = useForm({ ...library.choices, others: ["", "", ""], letters: "", isUnderWay: false });
  const { way, least, seats, me } = allowed(form);
  const [hasTiles, isAlone] = [isCrossword(form.kind), form.kind === "backwords"];
  const ways = (Object.keys(WAYS) as Way[]).filter((own) => allowed({ ...form, way: own }).way === own);

  async function start() {
    const { others, letters, isUnderWay, ...choices } = form;
    const usual = (at: number) => `${way === "computer" ? "Cazique" : "Opponent"}${seats > 2 ? ` ${at + 1}` : ""}`;
    const opponents = others.slice(0, seats - 1).map((name, at) => (way !== "computer" && name.trim()) || usual(at));
    const players = opponents.toSpliced(me, 0, form.name);
    const grid = form.kind === "letterpress" && letters.trim() ? letters : null;
    const scene = await change({ ask: "new", ...choices, way, me, players, letters: grid });
    const screen = enter(scene, way === "follow" && isUnderWay ? "/0/1/setup" : "");
    library.prefer({ choices }).catch(screen.complain);
  }

  return (
    <Dialog title="New game" submit={["Start", start]}>
      <KindField {...bind("kind")} />
      <ListField {...bind("list")} hasTiles={hasTiles} />
      {!isAlone && (
        <RadioField label="How" {...bind("way")} value={way} options={ways.map((own) => [own, WAYS[own][0]])} />
      )}
      <p class="faint">
        {isAlone ? "One player spells words from nine tiles. Each letter scores double the one before." : WAYS[way][1]}
      </p>
      <div class="pair">
        {hasTiles && <SelectField label="Players" {...bind("seats")} value={seats} options={numbers(least, 4)} />}
        {!isAlone && way !== "duplicate" && (
          <SelectField label="You go" {...bind("me")} value={me} options={[...PLACES.slice(0, seats).entries()]} />
        )}
        {way !== "computer" &&
          Array.from({ length: seats - 1 }, (_, at) => (
            <TextField
              label={seats > 2 ? `Opponent ${at + 1}` : "Opponent"}
              {...itemOf(bind("others"), at)}
              placeholder="Their name"
              maxLength={40}
            />
          ))}
        {!isAlone && way === "computer" && <SelectField label="Strength" {...bind("strength")} options={STRENGTHS} />}
        {hasTiles && way === "computer" && (
          <SelectField label="Challenges" {...bind("challenge_rule")} options={CHALLENGE_RULES} />
        )}
      </div>
      {way === "follow" && form.kind === "letterpress" && (
        <TextField
          label="The 25 letters, row by row"
          {...bind("letters")}
          {...LETTERS}
          placeholder="Leave empty for a random grid"
        />
      )}
      {way === "follow" && (
        <SwitchField label="It has begun: I will enter the board as it stands" {...bind("isUnderWay")} />
      )}
    </Dialog>
  );
}
