// All that is known of one move: why it ranks as it does, its words, its line and its draws.

import { useLayoutEffect } from "preact/hooks";
import { counted, mistakeName, moveName, percent, signed, who } from "../../app/phrases";
import type { Explanation, Found, Move } from "../../desk/types";
import { Button, Paragraphs, classes } from "../../ui/controls";
import { TaskProgress } from "../../ui/notices";
import { useTable } from "../context";
import { Chosen } from "../entry/chosen";
import { MoveName, NoMoves } from "./best";
import { Words } from "./words";

export function Why() {
  const table = useTable();
  const { advice, entry } = table;
  const { subject, isOpen, explanation, findings } = advice;
  // An explanation is always of a move that is on the board.
  useLayoutEffect(() => void (isOpen && entry.isEmpty && !entry.cursor && table.choose()), [advice, isOpen]);
  if (!isOpen && !entry.trial?.move) return <NoMoves />;
  if (!subject) return <TaskProgress usual={entry.trial?.problem ?? "Finding moves…"} />;
  const found = isOpen ? findings?.candidates.find(({ move }) => move.text === subject.text) : undefined;
  const own = explanation?.result;
  return (
    <div class="prose">
      {isOpen && <Comparison subject={subject} other={own?.other ?? undefined} />}
      {explanation && !own && <p class="faint">{explanation.problem ?? "Playing it out…"}</p>}
      {own && <Paragraphs id="reasons" texts={own.summary} />}
      {found && found.line.length > 0 && <Line found={found} />}
      {found?.draws && <Draws draws={found.draws} />}
      {entry.trial && <Words trial={entry.trial} hasScores />}
      {own && <Figures {...own} />}
    </div>
  );
}

/** At an earlier turn, the move that was played beside the one that it is compared with. */
function Comparison({ subject, other }: { subject: Move; other?: Move }) {
  const table = useTable();
  const { played, advice, review, scene } = table;
  if (!played?.move) return null;
  const graded = review.mistakes.find(({ turn }) => turn === scene.turn);
  const next = graded && review.mistakes.find(({ turn }) => turn > scene.turn);
  const rival = [subject, graded?.best, other, advice.best].find((move) => move && move.text !== played.move?.text);
  const isBetter = rival && rival.text === (graded?.best ?? advice.best)?.text;
  const side = (label: string, move: Move) => (
    <Button aria-pressed={move.text === subject.text} onClick={() => table.choose(move)}>
      <small>{label}</small>
      <MoveName move={move} />
    </Button>
  );
  return (
    <>
      <div class="comparison" id="comparison">
        {side(`${who(scene, played.seat)} played`, played.move)}
        {rival && side(isBetter ? "Cazique prefers" : "Compared with", rival)}
      </div>
      {graded && (
        <p class="verdict">
          <strong class="grow">{mistakeName(graded)}</strong>
          {next && (
            <Button class="link" onClick={() => review.open(next)}>
              Next mistake
            </Button>
          )}
        </p>
      )}
    </>
  );
}

function Line({ found: { move, line } }: { found: Found }) {
  const table = useTable();
  const { scene, entry, advice } = table;
  const moves = [move, ...line];
  const shown = entry instanceof Chosen ? entry.line.length : 0;
  function show(ply: number) {
    table.entry = Object.assign(new Chosen(table, move), { line: line.slice(0, ply) });
  }
  const explore = () =>
    table.edit({ do: "explore", moves: moves.map(({ text }) => text) }, "The line is kept as a variation.");
  return (
    <>
      <h3>{advice.findings?.is_proven ? "Best play from here" : "The best play found so far"}</h3>
      <ol class="rows" id="line">
        {moves.map((own, ply) => {
          const seat = (scene.mover + ply) % scene.players.length;
          return (
            <li>
              <Button class="step" aria-pressed={ply === shown} onClick={() => show(ply)}>
                <span class={`ply seat-${seat}`}>{ply + 1}</span>
                <span class="grow">
                  {who(scene, seat)}: <MoveName move={own} />
                </span>
              </Button>
            </li>
          );
        })}
      </ol>
      {!scene.duplicate && !scene.is_dealt && <Button onClick={explore}>Explore this line</Button>}
    </>
  );
}

function Draws({ draws }: { draws: NonNullable<Found["draws"]> }) {
  const isProven = useTable().advice.findings?.is_proven;
  const labels = isProven ? ["Wins", "Ties", "Loses"] : ["May win", "May tie", "May lose"];
  const total = draws.flat().length;
  return (
    <details id="draws">
      <summary>
        {labels[0]} {draws[0].length} of {counted(total, "draw")} from the bag
      </summary>
      {draws.map(
        (group, at) =>
          group.length > 0 && (
            <div class={`draws ${["wins", "ties", "loses"][at]}`}>
              <strong>{labels[at]}</strong>
              {group.map((tiles) => (
                <span>{tiles || "none"}</span>
              ))}
            </div>
          ),
      )}
    </details>
  );
}

function Figures({ reasons, parts, other, replies }: Explanation) {
  const largest = Math.max(5, ...parts.map(([, value]) => Math.abs(value)));
  return (
    <details id="figures">
      <summary>The figures</summary>
      <div class="prose">
        <Paragraphs texts={reasons} />
        {other && parts.length > 0 && <h3>Against {moveName(other)}, in points</h3>}
        <ul class="parts">
          {parts.map(([name, value]) => (
            <li>
              <span>{name}</span>
              <span class="scale">
                <i class={classes(value < 0 && "below")} style={{ "--size": Math.abs(value) / largest }} />
              </span>
              <span class="score">{signed(value, 1)}</span>
            </li>
          ))}
        </ul>
        {replies.length > 0 && (
          <>
            <h3>Likeliest replies</h3>
            <p class="faint">On the board, the redder a square, the more often the reply covers it.</p>
            <ul class="items tight">
              {replies.map(({ move, score, share }) => (
                <li>
                  <span class="grow">{moveName(move)}</span>
                  <span class="score">{score}</span>
                  <span class="score faint">{percent(share)}</span>
                </li>
              ))}
            </ul>
          </>
        )}
      </div>
    </details>
  );
}
