// Squares and tiles, as far as drawing and typing need them.

import { lettersOf } from "../app/phrases";
import type { Edit, Face, Scene, Square } from "../desk/types";

/** The languages whose alphabets are not in the order of English. */
const LOCALES = "bg ca cs da de el es et fi hr hu is lt lv nb pl ro ru sk sl sv tr uk".split(" ");

export const isSame = (one?: Square, other?: Square) => one?.row === other?.row && one?.column === other?.column;

/** The square so many steps on from another, which may be off the board. */
export const step = ({ row, column }: Square, isDown: boolean, steps = 1): Square =>
  isDown ? { row: row + steps, column } : { row, column: column + steps };

/** The game's letters, in the order that its players know. */
export function alphabet({ unseen, tile_set }: Scene): Face[] {
  const names = new Intl.DisplayNames("en", { type: "language" });
  const locale = LOCALES.find((code) => tile_set?.includes(names.of(code)!.split(" ")[0].toLowerCase()));
  const { compare } = new Intl.Collator(locale ?? "en");
  const faces = unseen.map(([face]) => face).filter((face) => face.label !== "?");
  return faces.sort((one, other) => compare(lettersOf(one.label), lettersOf(other.label)));
}

export const withoutPremiums = ({ board }: Scene): Edit => ({
  do: "layout",
  layout: `${board[0].length}x${board.length}`,
});

export const faceOf = ({ unseen }: Scene, label: string): Face =>
  unseen.find(([face]) => face.label === label)?.[0] ?? { label, value: 0 };

/** A rack in which the tiles that were in `old` keep their order, and new ones follow. */
export function inOrderOf(old: { label: string }[], rack: Face[]) {
  const fresh = [...rack];
  const stays = ({ label }: { label: string }) => {
    const at = fresh.findIndex((face) => face.label === label);
    return at < 0 ? [] : fresh.splice(at, 1);
  };
  return [...old.flatMap(stays), ...fresh];
}
