// The buttons that take a turn. Each set has a key, so that a button with a new meaning is a new button.

import { useLayoutEffect, useRef } from "preact/hooks";
import { Button, type ButtonProps, Icon, type IconName } from "../ui/controls";
import { Dialog } from "../ui/dialog";
import { useTable } from "./context";
import { FirstPosition } from "./dialogs/first-position";
import { Picking } from "./entry/picking";
import { RackEntry } from "./entry/rack";
import { focusBoard } from "./keyboard";
import type { Table } from "./table";

const Action = ({ icon, label, ...props }: { icon?: IconName; label: string } & ButtonProps) => (
  <Button class="action" {...props}>
    {icon && <Icon name={icon} />}
    {label}
  </Button>
);

export function Actions() {
  const table = useTable();
  const { entry, scene, mode, visit } = table;
  const kind = mode === "setup" ? "setup" : entry instanceof RackEntry ? "rack" : entry.isEmpty ? "idle" : "move";
  // In Backwords one draw follows another, with the same buttons.
  const key = `${kind} ${scene.family === "backwords" ? "" : visit}`;
  useKeptFocus(key);
  const Buttons = { setup: SetupActions, rack: RackActions, idle: IdleActions, move: MoveActions }[kind];
  return (
    <div class="actions" key={key}>
      <Buttons />
    </div>
  );
}

/** When a button that had the focus goes, the board gets it. */
function useKeptFocus(key: string) {
  const hadFocus = useRef(false);
  hadFocus.current = Boolean(document.activeElement?.closest(".actions, .candidate"));
  useLayoutEffect(() => void (hadFocus.current && document.activeElement === document.body && focusBoard()), [key]);
}

function SetupActions() {
  const table = useTable();
  const label = table.scene.family === "crossword" ? "Scores and turn" : "Letters, words and turn";
  return (
    <>
      <Button class="two-lines" onClick={() => table.screen.open(<FirstPosition table={table} />)}>
        {label}
      </Button>
      <Button class="main" onClick={() => table.goTo()}>
        Done
      </Button>
    </>
  );
}

function RackActions() {
  const table = useTable();
  const { entry } = table;
  return (
    <>
      <Action icon="close" label="Cancel" onClick={() => table.clear()} />
      <Button class="main" onClick={() => entry instanceof RackEntry && entry.finish()}>
        Done
      </Button>
    </>
  );
}

function MoveActions() {
  const table = useTable();
  const { entry, scene, mode, examiner, isAtEnd } = table;
  const { trial } = entry;
  const playing = examiner || scene.duplicate ? "Answer" : isAtEnd ? "Play" : "Try";
  const verb = mode === "correct" ? "Replace" : mode === "insert" ? "Insert" : playing;
  const isExchange = entry instanceof Picking && entry.isExchange;
  const isReady = entry.attempts.length > 0 && table.mayMove && !trial?.problem;
  return (
    <>
      <Action icon="close" label="Clear" onClick={() => table.clear()} />
      <Button class="main" id="play" disabled={!isReady} onClick={() => table.commit()}>
        {isExchange ? "Exchange" : trial?.words.length ? `${verb} for ${trial.score}` : verb}
      </Button>
    </>
  );
}

function IdleActions() {
  const table = useTable();
  const { scene, mayMove, isAtEnd, examiner } = table;
  const { family, duplicate } = scene;
  const move = (text: string) => () => table.commit({ move: text });
  const exchange = () => (table.isRackKnown ? table.startExchange() : table.screen.open(<Swap table={table} />));
  const mayDraw = mayMove && table.rack.length < scene.rack_size;
  const mayChallenge =
    scene.is_dealt && scene.may_challenge && !scene.computers.includes(scene.mover) && isAtEnd && !examiner;
  return (
    <>
      {!examiner && <Leave />}
      {family !== "backwords" && !scene.over && (
        <Action icon="pass" label="Pass" disabled={!mayMove} onClick={move("pass")} />
      )}
      {family === "crossword" && !duplicate && !scene.over && (
        <Action icon="exchange" label="Exchange" disabled={!mayMove || !scene.may_exchange} onClick={exchange} />
      )}
      {mayChallenge && <Action icon="flag" label="Challenge" onClick={() => table.edit({ do: "challenge" })} />}
      {family === "backwords" && !scene.over && (
        <>
          <Action icon="plus" label="Vowel" disabled={!mayDraw} onClick={move("draw.vowel")} />
          <Action icon="plus" label="Consonant" disabled={!mayDraw} onClick={move("draw.consonant")} />
          <Action
            icon="watch"
            label="Watch"
            aria-pressed={table.isWatched}
            onClick={() => (table.isWatched = !table.isWatched)}
          />
        </>
      )}
    </>
  );
}

/** The way back: from a correction, a variation, an earlier turn, or else the last move. */
function Leave() {
  const table = useTable();
  const { duplicate, rows, computers, mover, line } = table.scene;
  if (table.mode !== "play") return <Action icon="close" label="Cancel" onClick={() => table.goTo()} />;
  const mayTakeBack = duplicate
    ? duplicate.turns.length > 0 || mover > 0
    : rows.some((row) => !computers.includes(row.seat));
  const news = duplicate ? "Taken back." : "Taken back. The move stays as a variation.";
  return (
    <>
      {line > 0 && <Action icon="back" label="To the game" onClick={() => table.goTo(undefined, { line: 0 })} />}
      {table.isAtEnd ? (
        <Action
          icon="undo"
          label="Take back"
          disabled={!mayTakeBack}
          onClick={() => table.edit({ do: "take_back" }, news)}
        />
      ) : (
        <Action icon="end" label="To the end" onClick={() => table.goTo()} />
      )}
    </>
  );
}

/** An exchange by a player whose tiles are not known is only a number. */
function Swap({ table }: { table: Table }) {
  const { held, mover, bag } = table.scene;
  function swap(count: number) {
    table.screen.close();
    void table.commit({ swap: count });
  }
  return (
    <Dialog title="How many tiles were exchanged?">
      <div class="buttons counts">
        {Array.from({ length: Math.min(held[mover], bag) }, (_, at) => (
          <Button onClick={() => swap(at + 1)}>{at + 1}</Button>
        ))}
      </div>
    </Dialog>
  );
}
