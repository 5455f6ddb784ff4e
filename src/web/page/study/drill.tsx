// Drills: the user's own mistakes are set again, and those that are failed come back sooner.

import { useSignal } from "@preact/signals";
import { useEffect, useState } from "preact/hooks";
import { moveName, points } from "../app/phrases";
import { useScreen } from "../app/screen";
import { sound } from "../app/sound";
import { ask, change } from "../desk/requests";
import type { Attempt, Puzzle, Solved } from "../desk/types";
import { Panel } from "../game/panels/panels";
import { Unseen } from "../game/panels/unseen";
import type { Table } from "../game/table";
import { TableView, useOpenTable } from "../game/view";
import { BackLink, Button, Paragraphs } from "../ui/controls";
import { TaskProgress } from "../ui/notices";
import { Page } from "../ui/page";
import { GradingNotice, useGrading } from "./grading";

const VERDICTS = {
  best: "That is the best move.",
  good: "That is nearly as good as the best.",
  wrong: "There was better.",
};

const nameOf = ({ game, turn }: Puzzle) => `${game} ${turn}`;

export function DrillScreen() {
  const [screen, { season, left }] = [useScreen(), useGrading()];
  const [{ due, asked }, setDrill] = useState<{ due?: Puzzle[]; asked: string[] }>({ asked: [] });
  async function next() {
    // One that was just failed is due at once, but waits for the others.
    const lastAsked = (puzzle: Puzzle) => asked.lastIndexOf(nameOf(puzzle));
    const due = (await ask({ ask: "puzzles" })).sort((one, other) => lastAsked(one) - lastAsked(other));
    setDrill({ due, asked: [...asked, ...due.slice(0, 1).map(nameOf)] });
  }
  useEffect(() => void (season && !due?.length && next().catch(screen.complain)), [season]);
  if (due?.length) {
    return (
      <PuzzleView key={asked.length} puzzle={due[0]} due={due.length} next={() => next().catch(screen.complain)} />
    );
  }
  return (
    <Page title="Drill">
      <GradingNotice left={left} />
      {due && !left && (
        <p class="empty" id="rest">
          {asked.length
            ? "That is all for now. Each will come back before you forget it."
            : "Nothing is due. Puzzles come from your mistakes in games where your rack is known."}
        </p>
      )}
    </Page>
  );
}

function PuzzleView({ puzzle, due, next }: { puzzle: Puzzle; due: number; next(): unknown }) {
  const [solved, isJudging] = [useSignal<Solved>(), useSignal(false)];
  /** With no attempt, the user gives up. */
  async function examiner(table: Table, attempt?: Attempt) {
    if (solved.value || isJudging.value) return;
    isJudging.value = true;
    try {
      solved.value = await change({ ask: "solve", bookmark: table.bookmark, attempt });
      sound(solved.value.verdict === "wrong" ? "refused" : "good");
      table.choose(solved.value.best);
    } finally {
      isJudging.value = false;
    }
  }
  const { table, problem } = useOpenTable({ game: puzzle.game, turn: puzzle.turn }, { examiner });
  if (!table) return <Page title="Drill">{problem ? <p class="problem">{problem}</p> : <TaskProgress />}</Page>;
  const { scores, mover, bag } = table.scene;
  const header = (
    <>
      <BackLink />
      <h1 class="grow">Drill</h1>
      <p class="faint">
        {points(scores[mover])} – {points(Math.max(...scores.toSpliced(mover, 1)))} · {bag} in bag ·{" "}
        {due - Number(Boolean(solved.value))} due
      </p>
    </>
  );
  return (
    <TableView table={table} header={header}>
      <Panel name="The puzzle">
        {solved.value ? (
          <div class="prose" key="solved">
            <div class="verdict">
              <h2 class="grow" id="verdict">
                {VERDICTS[solved.value.verdict]}
              </h2>
              <Button class="main" onClick={next}>
                Next
              </Button>
            </div>
            <p>
              The best is {moveName(solved.value.best)}. In the game you chose {moveName(puzzle.played)}.
            </p>
            <Paragraphs texts={solved.value.summary} />
            <details>
              <summary>The figures</summary>
              <Paragraphs texts={solved.value.reasons} />
            </details>
          </div>
        ) : (
          <>
            <div class="verdict padded">
              <p class="grow faint">
                {isJudging.value ? "Weighing your move…" : "You had this position, and there was a better move."}
              </p>
              <Button disabled={isJudging.value} onClick={() => examiner(table).catch(table.screen.complain)}>
                Show me
              </Button>
            </div>
            <Unseen />
          </>
        )}
      </Panel>
    </TableView>
  );
}
