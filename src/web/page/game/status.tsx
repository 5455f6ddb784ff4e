// The line that says how things stand, or what to do next.

import type { ComponentChildren } from "preact";
import { counted, eventName, lettersOf, moveName, result, signed, squareName, who, whose } from "../app/phrases";
import type { Row, Trial } from "../desk/types";
import { Button } from "../ui/controls";
import { useTable } from "./context";
import { openCheck } from "./dialogs/check";
import { Chosen } from "./entry/chosen";
import { Laying } from "./entry/laying";
import { Picking } from "./entry/picking";
import { RackEntry } from "./entry/rack";
import { SetupEntry } from "./entry/setup";
import { Words } from "./panels/words";
import type { Table } from "./table";

export function Status() {
  const table = useTable();
  const [{ entry }, { doubts }] = [table, table.scene];
  const alternative = entry instanceof Laying && entry.alternative;
  const mayBan = entry instanceof Chosen && table.tab !== "why" && !table.scene.is_dealt && !table.examiner;
  return (
    <div class="status">
      <p id="status" role="status">
        {ofEntry(table) ?? ofGame(table)}
      </p>
      {doubts.length > 0 && table.mode === "play" && (entry.isEmpty || entry instanceof Chosen) && (
        <Button class="chip doubt" onClick={() => openCheck(table, doubts[0])}>
          Check {doubts.length > 1 ? doubts.length : squareName(doubts[0])}
        </Button>
      )}
      {mayBan && entry.trial && <Words trial={entry.trial} />}
      {alternative && (
        <Button class="chip" onClick={() => entry.takeAlternative()}>
          Or {alternative.word}
        </Button>
      )}
    </div>
  );
}

function ofEntry(table: Table): ComponentChildren {
  const { entry, scene } = table;
  if (entry.isBlankNext || (entry instanceof Laying && entry.needsLetter)) return "Choose the blank’s letter.";
  if (entry instanceof SetupEntry) {
    if (scene.family === "letterpress") return "Tap a square to change its colour.";
    return entry.brush ? "Tap the squares that have this premium." : "Tap a square and type. Tap it again to go down.";
  }
  if (entry instanceof RackEntry) return ofRack(table, entry);
  if (entry instanceof Laying && entry.spare) {
    return <span class="bad">The word runs off the board: there is no square for {entry.spare}.</span>;
  }
  if (entry.trial) return ofTrial(table, entry.trial);
  return entry instanceof Picking && entry.isExchange ? "Tap the tiles to exchange." : undefined;
}

function ofRack({ scene }: Table, { labels, size, isSizeKnown }: RackEntry) {
  const [missing, owner] = [size - labels.length, whose(scene, scene.viewer, "your")];
  if (missing <= 0) return "Tap a tile to take it off the rack.";
  if (!isSizeKnown) return `Type ${owner} whole rack, then press Done.`;
  return `Type ${owner} ${labels.length ? counted(missing, "new tile") : "tiles"}.`;
}

function ofTrial({ scene, isRackKnown }: Table, { move, problem, words, score, offers_blank, leave }: Trial) {
  if (!move) return <span class="bad">{problem}</span>;
  const unlisted = words.filter((word) => word.is_listed === false).map(({ word }) => word);
  const doubtful = words.filter((word) => word.is_doubtful).map(({ word }) => word);
  const blanks = move.tiles.filter((tile) => tile.blank && !scene.board[tile.row][tile.column].tile);
  return (
    <>
      <strong>{moveName(move)}</strong>
      {words.length > 0 && ` scores ${score}`}
      {offers_blank && `, with a blank for ${blanks.map((tile) => lettersOf(tile.label)).join(" and ")}`}
      {unlisted.length > 0 ? (
        <>
          . <span class="bad">{`Not in ${scene.list}: ${unlisted.join(", ")}`}</span>
        </>
      ) : doubtful.length > 0 ? (
        `. Your app may refuse ${doubtful.join(", ")}`
      ) : (
        isRackKnown && !offers_blank && leave && `, keeping ${leave}`
      )}
    </>
  );
}

function ofGame({ scene, mode, played, examiner, isAtEnd }: Table): ComponentChildren {
  const { turn, mover, rows } = scene;
  const due = played?.move;
  if (mode === "correct" && due) return `Enter turn ${turn} as it was, in place of ${moveName(due)}.`;
  if (mode === "insert") return `Enter the move that came before turn ${turn}.`;
  if (scene.over) return <strong>{result(scene)}</strong>;
  if (examiner) return "Find the best move.";
  const waiting = rows.find((row) => row.waiting);
  if (waiting && isAtEnd) return <span class="bad">Turn {waiting.turn} no longer fits. Correct it under Moves.</span>;
  const isNews = (row: Row) => row.turn === turn - 1 && (row.move || row.kind === "withdrawn");
  const [top, last] = [scene.duplicate?.turns.at(-1), rows.findLast(isNews)];
  const isComputers = scene.computers.includes(mover);
  const next = isComputers ? `${scene.players[mover]} is thinking…` : `${whose(scene, mover)} turn`;
  return (
    <>
      {top && `Top: ${moveName(top.top)} ${signed(top.score)}. `}
      {last &&
        `${who(scene, last.seat)}: ${eventName(last)}${last.score && last.move ? ` ${signed(last.score)}` : ""}. `}
      <strong>{due ? `Next: ${moveName(due)}` : next}</strong>
    </>
  );
}
