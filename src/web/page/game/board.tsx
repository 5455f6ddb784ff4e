// The board, with whatever is laid over it: a move, a line of play, or a heat map.

import { useLayoutEffect, useRef } from "preact/hooks";
import { columnName, joined, lettersOf, percent, squareName } from "../app/phrases";
import type { Cell, Face, Square } from "../desk/types";
import { IconButton, classes, tileProps } from "../ui/controls";
import { useTable } from "./context";
import { openCheck } from "./dialogs/check";
import { squareOf, startDrag } from "./drag";
import { Chosen } from "./entry/chosen";
import { Laying } from "./entry/laying";
import type { Premium } from "./entry/setup";
import type { Table } from "./table";
import { isSame } from "./tiles";

/** Squares smaller than this are zoomed into at the first tap. */
const SMALLEST_PX = 18;
/** The least share of replies that shows on the heat map. */
const LEAST_HEAT = 0.01;

export const premiumName = ([letter, word]: Premium) =>
  joined([letter > 1 && `${letter}L`, word > 1 && `${word}W`], "");

export const premiumClass = ([letter, word]: Premium) =>
  word > 1 ? `word-${Math.min(word, 4)}` : `letter-${Math.min(letter, 4)}`;

export const premiumWords = ([letter, word]: Premium) =>
  joined([letter > 1 && `letter times ${letter}`, word > 1 && `word times ${word}`], ", ");

/** A tile that lies over the board, with the number of its move in a line, or of its letter in a word. */
type Laid = Face & { order?: number; isReply: boolean };

/** A move that the mouse is over is shown, unless that would hide the user's own tiles. */
const pointedAt = ({ pointed, entry }: Table) => (entry.isEmpty || entry instanceof Chosen ? pointed : undefined);

const lineOf = (table: Table) =>
  table.entry instanceof Chosen && table.scene.family === "crossword" && !table.pointed ? table.entry.line : [];

const doubtAt = ({ scene, mode }: Table, square: Square) =>
  mode === "play" ? scene.doubts.find((doubt) => isSame(doubt, square)) : undefined;

/** By the name of each square. */
function overlay(table: Table) {
  const laid = new Map<string, Laid>();
  const moves = [pointedAt(table)?.tiles ?? table.entry.tiles, ...lineOf(table).map((move) => move.tiles)];
  moves.forEach((tiles, ply) =>
    tiles.forEach((tile, at) => {
      const order = table.scene.family === "letterpress" ? at + 1 : moves.length > 1 ? ply + 1 : undefined;
      if (!laid.has(squareName(tile))) laid.set(squareName(tile), { ...tile, order, isReply: ply % 2 === 1 });
    }),
  );
  return laid;
}

export function Board() {
  const table = useTable();
  const { scene, entry, isZoomed } = table;
  const { board, family } = scene;
  const [laid, { cursor }, isCrossword] = [overlay(table), entry, family === "crossword"];
  const isHeated = table.tab === "why" && !lineOf(table).length && !pointedAt(table);
  const heat = isHeated ? table.advice.explanation?.result?.heat : undefined;
  const hottest = Math.max(0.1, ...(heat?.flat() ?? []));
  const isEmpty = board.every((cells) => cells.every((cell) => !cell.tile));
  const frame = useFollowing(isZoomed, cursor ? squareName(cursor) : [...laid.keys()][0]);

  function onClick({ target }: MouseEvent) {
    const square = squareOf(target);
    if (!square) return;
    const width = (target as Element).closest(".cell")!.clientWidth;
    if (width < SMALLEST_PX && matchMedia("(pointer: coarse)").matches) table.isZoomed = true;
    const doubt = doubtAt(table, square);
    if (doubt && (entry.isEmpty || entry instanceof Chosen)) openCheck(table, doubt);
    else table.entry.tapSquare(square);
  }

  function onPointerDown(event: PointerEvent) {
    const [from, tile] = [squareOf(event.target), (event.target as Element).closest<HTMLElement>(".laid")];
    if (!from || !tile || !(entry instanceof Laying)) return;
    startDrag(event, tile, ({ square }) => (square ? entry.dropFromBoard(from, square) : entry.lift(from)));
  }

  const cellView = (cell: Cell, square: Square) => {
    const over = isCrossword && cell.tile ? undefined : laid.get(squareName(square));
    const share = cell.tile || over ? 0 : (heat?.[square.row]?.[square.column] ?? 0);
    return (
      <CellView
        {...{ cell, ...square, over, share, hottest }}
        cursor={isSame(cursor, square) && (entry.direction ?? "still")}
        isCentre={isEmpty && isSame(square, table.centre)}
      />
    );
  };

  return (
    <>
      <div
        ref={frame}
        class={classes("frame", family, isZoomed && "zoomed", heat && "heated", entry instanceof Laying && "laying")}
        style={{ "--columns": board[0].length, "--rows": board.length }}
      >
        <div class="board">
          {isCrossword && <Names side="top" names={board[0].map((_, column) => columnName(column))} />}
          {isCrossword && <Names side="left" names={board.map((_, row) => row + 1)} />}
          <div
            class="grid"
            id="board"
            role="grid"
            tabIndex={0}
            aria-label="Board"
            aria-activedescendant={cursor && `square-${squareName(cursor)}`}
            {...{ onClick, onPointerDown }}
          >
            {board.map((cells, row) => (
              <div role="row">{cells.map((cell, column) => cellView(cell, { row, column }))}</div>
            ))}
          </div>
        </div>
      </div>
      {isZoomed && (
        <IconButton class="unzoom" icon="zoom-out" label="Zoom out" onClick={() => (table.isZoomed = false)} />
      )}
    </>
  );
}

const Names = ({ side, names }: { side: string; names: (string | number)[] }) => (
  <div class={`names ${side}`} aria-hidden="true">
    {names.map((name) => (
      <span>{name}</span>
    ))}
  </div>
);

/** Most of these are plain values, so that a square which has not changed is not drawn again. */
interface CellProps extends Square {
  cell: Cell;
  over?: Laid;
  /** Of the replies, the share that cover it; and the largest such share on the board. */
  share: number;
  hottest: number;
  cursor: false | "across" | "down" | "still";
  isCentre: boolean;
}

function CellView({ cell, row, column, over, share, hottest, cursor, isCentre }: CellProps) {
  const [table, square] = [useTable(), { row, column }];
  const [{ scene, mode }, isDoubtful] = [table, doubtAt(table, square)];
  const { premium, owner, defended, fresh } = cell;
  const [name, face, isHot] = [squareName(square), cell.tile ?? over, share >= LEAST_HEAT];
  const spoken = [
    name,
    face ? `${face.blank ? "blank " : ""}${lettersOf(face.label)}` : premium && premiumWords(premium),
    owner !== undefined && `${defended ? "defended" : "held"} by ${scene.players[owner]}`,
    isDoubtful && "to be checked",
    over && "in the move",
    isHot && `covered by ${percent(share)} of replies`,
  ];
  const looks = [
    fresh && mode !== "setup" && "fresh",
    over && "laid",
    over?.isReply && "reply",
    owner !== undefined && `owner-${owner}`,
    defended && "defended",
  ];
  return (
    <div
      id={`square-${name}`}
      class={classes(
        "cell",
        premium && premiumClass(premium),
        cursor && `cursor ${cursor}`,
        isHot && "hot",
        isDoubtful && "doubtful",
        isCentre && "centre",
      )}
      role="gridcell"
      aria-label={joined(spoken, ", ")}
      data-row={row}
      data-column={column}
      data-premium={premium && premiumName(premium)}
      style={isHot ? { "--heat": share / hottest } : undefined}
    >
      {face && (
        <span
          {...tileProps(scene.family === "crossword" ? face : { ...face, value: 0 }, ...looks)}
          aria-hidden="true"
          data-order={over?.order}
        />
      )}
    </div>
  );
}

/** Keeps a square, or else the last move, in view on a board that is zoomed. Returns the ref of its frame. */
function useFollowing(isZoomed: boolean, square?: string) {
  const [frame, wasZoomed] = [useRef<HTMLDivElement>(null), useRef(false)];
  useLayoutEffect(() => {
    const cell = frame.current?.querySelector(square ? `#square-${square}` : ".fresh");
    if (isZoomed && frame.current && cell) {
      const [inner, outer] = [cell.getBoundingClientRect(), frame.current.getBoundingClientRect()];
      // The board moves only when it must, as a finger is on its way to the next square.
      const shift = (at: number, size: number) =>
        !wasZoomed.current || at < inner.width / 2 || at > size - 1.5 * inner.width ? at - (size - inner.width) / 2 : 0;
      frame.current.scrollBy(shift(inner.left - outer.left, outer.width), shift(inner.top - outer.top, outer.height));
    }
    wasZoomed.current = isZoomed;
  }, [isZoomed, square]);
  return frame;
}
