// The review of the line in view: the chances turn by turn, and the mistakes.

import { counted, joined, lossOf, mistakeName, moveName, who, whose } from "../../app/phrases";
import type { Graded } from "../../desk/types";
import { Button, classes } from "../../ui/controls";
import { useTable } from "../context";

const [WIDTH, HEIGHT, MARGIN] = [340, 64, 6];

export function ReviewPanel() {
  const { review, scene } = useTable();
  const { turns, mistakes } = review;
  if (scene.is_shared) return <p class="empty">A review would give the racks away, so it waits for the end.</p>;
  if (!turns?.length) return <p class="empty">{turns ? "There is no move to review yet." : "Reading the grades…"}</p>;
  const due = review.jobs.filter((job) => job.isDue).length;
  const graded = turns.filter((turn) => turn.best).length;
  const unproven = turns.filter((turn) => turn.is_unproven).length;
  const skipped = turns.length - graded;
  const tally = `${counted(mistakes.filter((turn) => turn.mistake).length, "mistake")} in ${counted(graded, "graded turn")}.`;
  return (
    <>
      <div class="prose">
        <Plot turns={turns} seat={scene.me ?? 0} />
        <p class="faint" id="grading">
          {due ? `Grading… ${counted(due, "turn")} to go.` : tally}
          {!due && skipped > 0 && ` ${skipped} had no full rack to grade by.`}
          {!due && unproven > 0 && ` ${unproven} in the ending could not be proven, and count as no mistake.`}
        </p>
      </div>
      {mistakes.length > 0 && (
        <ol class="rows" id="mistakes" aria-label="Mistakes">
          {mistakes.map((turn) => {
            const loss = lossOf(turn);
            const better = turn.mistake && turn.best && `${moveName(turn.best)} was better${loss && ` by ${loss}`}`;
            return (
              <li key={turn.turn}>
                <Button class="step" aria-current={turn.turn === scene.turn} onClick={() => review.open(turn)}>
                  <span class={`ply seat-${turn.seat}`}>{turn.turn}</span>
                  <span class="grow">
                    <strong>
                      {who(scene, turn.seat)}: {moveName(turn.move)}
                    </strong>
                    <small>{joined([mistakeName(turn), better], ". ")}</small>
                  </span>
                </Button>
              </li>
            );
          })}
        </ol>
      )}
    </>
  );
}

/** One player's chances. */
function Plot({ turns, seat }: { turns: Graded[]; seat: number }) {
  const table = useTable();
  const { scene } = table;
  const x = (turn: number) => MARGIN + ((WIDTH - 2 * MARGIN) * (turn - 1)) / Math.max(1, turns.length - 1);
  const dots = turns.flatMap((turn) => {
    // With more than two players, one's chance does not give another's.
    if (turn.chance === null || (turn.seat !== seat && scene.players.length > 2)) return [];
    const chance = turn.seat === seat ? turn.chance : 1 - turn.chance;
    return [{ turn, cx: x(turn.turn), cy: MARGIN + (HEIGHT - 2 * MARGIN) * (1 - chance) }];
  });
  if (!dots.length) return null;
  function onClick({ currentTarget, clientX }: MouseEvent) {
    const box = (currentTarget as Element).getBoundingClientRect();
    void table.goTo(1 + Math.round(((clientX - box.left) / box.width) * (turns.length - 1)));
  }
  const label = `${whose(scene, seat)} estimated chance of winning, turn by turn`;
  const line = dots.map(({ cx, cy }) => `${cx},${cy}`).join(" ");
  return (
    <figure>
      <svg class="plot" id="plot" viewBox={`0 0 ${WIDTH} ${HEIGHT}`} role="img" aria-label={label} onClick={onClick}>
        <polygon points={`${dots[0].cx},${HEIGHT / 2} ${line} ${dots.at(-1)!.cx},${HEIGHT / 2}`} />
        <line class="even" x1={0} x2={WIDTH} y1={HEIGHT / 2} y2={HEIGHT / 2} />
        {scene.turn <= turns.length && <line class="here" x1={x(scene.turn)} x2={x(scene.turn)} y1={0} y2={HEIGHT} />}
        <polyline points={line} />
        {dots.map(({ turn, cx, cy }) => (
          <circle class={classes(turn.mistake && "mistake")} {...{ cx, cy }} r={turn.mistake ? 4 : 1.8} />
        ))}
      </svg>
      <figcaption class="faint">{label}</figcaption>
    </figure>
  );
}
