// Starting a game.

import { type Choices, library } from "../app/library";
import { gameName } from "../app/phrases";
import { type Picture, navigate } from "../app/screen";
import { change } from "../desk/requests";
import type { ChallengeRule, Scene } from "../desk/types";
import { withoutPremiums } from "../game/tiles";
import { Dialog } from "../ui/dialog";
import {
  type Bound,
  LETTERS,
  type Option,
  RadioField,
  SelectField,
  SwitchField,
  TextField,
  itemOf,
  numbers,
  useForm,
} from "../ui/fields";
import { ListField } from "./lists";

type Way = Choices["way"];

const PLACES = ["First", "Second", "Third", "Fourth"];
const WAYS: Record<Way, [label: string, meaning: string]> = {
  follow: ["Follow a game", "You play elsewhere and enter each move here, to see your best ones."],
  computer: ["Play Cazique", "The tiles are dealt, and Cazique plays the other seats."],
  people: ["Play people", "You take turns at this device, and each rack shows only when its owner asks."],
  duplicate: ["Duplicate", "Everyone has the same rack, and the top play goes on the board."],
};
const STRENGTHS = numbers(1, 10).map(([level]): Option<number> => [
  level,
  `${level}${level === 1 ? " · beginner" : level === 10 ? " · strongest" : ""}`,
]);
const CLOCKS = [0, 3, 5, 10, 15, 25].map((minutes): Option<number> => [
  minutes,
  minutes ? `${minutes} minutes each` : "None",
]);
export const CHALLENGE_RULES: Option<ChallengeRule>[] = [
  ["void", "None"],
  ["single", "Free"],
  ["five_point", "Cost 5 points"],
  ["ten_point", "Cost 10 points"],
  ["double", "Cost a turn"],
];

export const isCrossword = (kind: string) => !["letterpress", "backwords"].includes(kind);

export function KindField(bound: Bound<string>) {
  return (
    <SelectField label="Game" {...bound} options={library.home?.kinds.map((kind) => [kind, gameName(kind)]) ?? []} />
  );
}

/** Shows a game that has just been made. */
export function enter(scene: Scene, view = "", picture?: Picture) {
  const screen = navigate(`game/${scene.name}${view}`, scene, picture);
  screen.say(scene.remarks.slice(0, 3).join(" "));
  return screen;
}

/** What the game allows of some choices. The rest stay as they are, for another game. */
function allowed({ kind, way: wanted, seats: wantedSeats, me }: Choices) {
  const way = kind === "backwords" || (wanted === "duplicate" && !isCrossword(kind)) ? "computer" : wanted;
  const least = way === "duplicate" ? 1 : 2;
  const seats = kind === "backwords" ? 1 : isCrossword(kind) ? Math.max(wantedSeats, least) : 2;
  return { way, least, seats, me: way === "duplicate" || way === "people" ? 0 : Math.min(me, seats - 1) };
}

export function NewGame() {
  const { form, first, bind, update } = useForm({
    ...library.choices,
    names: ["", "", "", ""],
    letters: "",
    isUnderWay: false,
    isRandom: false,
  });
  const { way, least, seats, me } = allowed(form);
  const [hasTiles, isAlone] = [isCrossword(form.kind), form.kind === "backwords"];
  const [list, isDealt] = [
    form.lists[form.kind] !== first.lists[form.kind] ? form.lists[form.kind] : library.listFor(form.kind),
    way === "computer" || way === "people",
  ];
  const mayBeRandom = way === "follow" && form.kind === "wordfeud";
  const ways = (Object.keys(WAYS) as Way[]).filter((own) => allowed({ ...form, way: own }).way === own);

  function players() {
    if (way === "people") return form.names.slice(0, seats).map((name, seat) => name.trim() || `Player ${seat + 1}`);
    const usual = (at: number) => `${way === "computer" ? "Cazique" : "Opponent"}${seats > 2 ? ` ${at + 1}` : ""}`;
    const others = form.names.slice(0, seats - 1).map((name, at) => (way !== "computer" && name.trim()) || usual(at));
    return others.toSpliced(me, 0, form.name);
  }

  async function start() {
    const { names: _, letters, isUnderWay, isRandom, ...choices } = form;
    let scene = await change({
      ask: "new",
      ...choices,
      list,
      way: way === "computer" || way === "people" ? "deal" : way,
      me: way === "people" ? null : me,
      players: players(),
      letters: form.kind === "letterpress" && letters.trim() ? letters : null,
      minutes: (hasTiles && isDealt && form.minutes) || null,
    });
    const isPainted = mayBeRandom && isRandom;
    if (isPainted) scene = await change({ ask: "edit", bookmark: { game: scene.name }, edit: withoutPremiums(scene) });
    const screen = enter(scene, isPainted || (way === "follow" && isUnderWay) ? "/0/1/setup" : "");
    library.prefer({ choices: { ...choices, list } }).catch(screen.complain);
  }

  return (
    <Dialog title="New game" submit={["Start", start]}>
      <KindField {...bind("kind")} />
      <ListField
        value={list}
        set={(own) => update({ lists: { ...form.lists, [form.kind]: own } })}
        hasTiles={hasTiles}
      />
      {!isAlone && (
        <RadioField label="How" {...bind("way")} value={way} options={ways.map((own) => [own, WAYS[own][0]])} />
      )}
      <p class="faint">
        {isAlone
          ? "One player spells words from nine tiles. Each letter scores double the one before. The first game with a list starts only once Cazique has learnt it, which takes a while."
          : WAYS[way][1]}
      </p>
      <div class="pair">
        {hasTiles && <SelectField label="Players" {...bind("seats")} value={seats} options={numbers(least, 4)} />}
        {!isAlone && (way === "follow" || way === "computer") && (
          <SelectField label="You go" {...bind("me")} value={me} options={[...PLACES.slice(0, seats).entries()]} />
        )}
        {way !== "computer" &&
          Array.from({ length: way === "people" ? seats : seats - 1 }, (_, at) => (
            <TextField
              label={way === "people" ? `Player ${at + 1}` : seats > 2 ? `Opponent ${at + 1}` : "Opponent"}
              {...itemOf(bind("names"), at)}
              placeholder="Their name"
              maxLength={40}
            />
          ))}
        {!isAlone && way === "computer" && <SelectField label="Strength" {...bind("strength")} options={STRENGTHS} />}
        {hasTiles && isDealt && (
          <>
            <SelectField label="Challenges" {...bind("challenge_rule")} options={CHALLENGE_RULES} />
            <SelectField label="Clock" {...bind("minutes")} options={CLOCKS} />
          </>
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
      {mayBeRandom && <SwitchField label="The board is random: I will paint its premiums" {...bind("isRandom")} />}
    </Dialog>
  );
}
