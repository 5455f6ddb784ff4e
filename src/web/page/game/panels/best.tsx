// The best moves. A tap shows one on the board, and the rows hold still while one may be about to be tapped.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useEffect, useRef } from "preact/hooks";
import { counted, estimate, moveName, percent, points, result, signed, whose } from "../../app/phrases";
import type { Found, Move, Scene } from "../../desk/types";
import { Button, classes } from "../../ui/controls";
import { TaskProgress } from "../../ui/notices";
import { useTable } from "../context";
import { Chosen } from "../entry/chosen";

/** How long the order stays after a finger or the mouse has last moved over the list. */
const HOLD_MS = 2000;
/** In Letterpress, an equity beyond this is the end of the game. */
const DECISIVE = 500;

/** The candidates in their order; or, while that is held, the old rows with their latest figures. */
function useHeldOrder(latest: Found[], isChosen: boolean) {
  const [drawn, timer, isTouched] = [useRef<Found[]>([]), useRef(0), useSignal(false)];
  const updated = (old: Found) => latest.find(({ move }) => move.text === old.move.text) ?? old;
  drawn.current = (isTouched.value || isChosen) && drawn.current.length ? drawn.current.map(updated) : latest;
  function touch({ type, buttons }: PointerEvent) {
    clearTimeout(timer.current);
    isTouched.value = true;
    if (!buttons || type !== "pointerdown") timer.current = setTimeout(() => (isTouched.value = false), HOLD_MS);
  }
  const handlers = { onPointerDown: touch, onPointerMove: touch, onPointerUp: touch, onPointerCancel: touch };
  return { rows: drawn.current, handlers };
}

export function Best() {
  const table = useTable();
  const { advice, entry, played, scene } = table;
  const { findings } = advice;
  const { rows, handlers } = useHeldOrder(findings?.candidates ?? [], entry instanceof Chosen && Boolean(entry.given));
  if (!advice.isOpen) return <NoMoves />;
  if (!findings || !rows.length) return <TaskProgress usual={advice.problem ?? "Finding moves…"} />;
  const tries = findings.worth_a_try;
  const doubtful = tries.map(({ move, score, words, gain }) => (
    <Candidate key={move.text} move={move} score={score} aside={`${words.join(", ")} may be refused`} isDoubtful>
      <strong>worth a try</strong>
      <small>gains about {Math.max(1, Math.round(gain))}</small>
    </Candidate>
  ));
  const sure = rows.map((found) => (
    <Candidate key={found.move.text} {...found} aside={aside(scene, found, findings.is_proven)}>
      <strong>{worth(scene, found, findings.is_proven)}</strong>
      {scene.family === "crossword" && <small>equity {signed(found.equity, 1)}</small>}
      {scene.family === "backwords" && <small>at the end</small>}
    </Candidate>
  ));
  const isPlayedListed = [...rows, ...tries].some(({ move }) => move.text === played?.move?.text);
  return (
    <>
      <ol class="rows" id="candidates" aria-label="Best moves" {...handlers}>
        {/* A sure move always leads, and the best gamble is in view beside it. */}
        {[...sure.slice(0, 1), ...doubtful.slice(0, 1), ...sure.slice(1), ...doubtful.slice(1)]}
        {played?.move && !isPlayedListed && <Candidate move={played.move} score={played.score} aside="" />}
      </ol>
      <Progress />
    </>
  );
}

function aside({ family }: Scene, { leave, line, draws, move }: Found, isProven: boolean) {
  if (draws) return `${isProven ? "wins" : "may win"} ${draws[0].length} of ${counted(draws.flat().length, "draw")}`;
  if (line.length) return `then ${line.map(moveName).join(", ")}`;
  return family === "crossword" && move.kind !== "pass" ? `keeps ${leave || "nothing"}` : "";
}

/** What is not proven never reads as a fact. */
export function worth({ family }: Scene, { chance, spread, equity, draws }: Found, isProven: boolean) {
  const may = isProven ? "" : "may ";
  if (family === "backwords") return `${isProven ? "" : "about "}${Math.round(spread ?? equity)}`;
  if (family === "letterpress") {
    return Math.abs(equity) > DECISIVE ? `${may}${equity > 0 ? "win" : "lose"}` : signed(equity, 1);
  }
  if (spread !== null && !draws) {
    return spread === 0 ? `${may}tie` : `${may}${spread > 0 ? "win" : "lose"} by ${Math.abs(Math.round(spread))}`;
  }
  return chance === null ? "" : isProven ? percent(chance, 1) : estimate(chance);
}

export const MoveName = ({ move }: { move: Move }) => (
  <strong class="move">
    {move.at ? (
      <>
        <span class="at">{move.at}</span> {move.word}
      </>
    ) : (
      moveName(move)
    )}
  </strong>
);

function Candidate(props: {
  move: Move;
  score: number;
  aside: string;
  isDoubtful?: boolean;
  children?: ComponentChildren;
}) {
  const table = useTable();
  const [{ move }, { entry }] = [props, table];
  const isChosen = entry instanceof Chosen && entry.move?.text === move.text;
  const unpoint = () => void (table.pointed?.text === move.text && (table.pointed = undefined));
  useEffect(() => unpoint, []);
  function onClick({ detail }: MouseEvent) {
    // Enter on the move that is shown already plays it. A second tap puts it away.
    if (!isChosen || !entry.given) table.choose(move);
    else if (detail === 0) void table.commit();
    else if (detail === 1) table.clear();
  }
  function point({ pointerType }: PointerEvent) {
    if (pointerType === "mouse" && table.pointed?.text !== move.text) table.pointed = move;
  }
  return (
    <li class={classes(isChosen && "chosen", props.isDoubtful && "worth-a-try")}>
      <Button
        class="candidate"
        aria-pressed={isChosen}
        onClick={onClick}
        onPointerMove={point}
        onPointerLeave={unpoint}
      >
        <span class="grow">
          <MoveName move={move} />
          <small>
            {table.played?.move?.text === move.text && <span class="tag">played</span>}
            {props.aside}
          </small>
        </span>
        <span class="score">{points(props.score)}</span>
        <span class="worth">{props.children}</span>
      </Button>
    </li>
  );
}

function Progress() {
  const { advice, scene, isRackKnown } = useTable();
  const { findings, isThinking } = advice;
  const depth = findings?.depth ? `Looked ${counted(findings.depth, "move")} ahead` : "Ranked without looking ahead";
  return (
    <div class="progress">
      <span class="grow faint" id="progress">
        {findings?.is_proven ? "Proven" : isThinking ? "Thinking…" : depth}
        {scene.family === "crossword" && !isRackKnown && ", with only part of the rack"}
      </span>
      {!findings?.is_proven && (
        <Button key={isThinking} onClick={() => (isThinking ? advice.stop() : advice.thinkLonger())}>
          {isThinking ? "Stop" : "Think longer"}
        </Button>
      )}
    </div>
  );
}

/** Why there is no list, with what can be done about that. */
export function NoMoves() {
  const table = useTable();
  const { scene, advice, isAtEnd } = table;
  const { mover, players } = scene;
  const offer = (text: ComponentChildren, label: string | false, act: () => unknown) => (
    <div class="empty">
      <p>{text}</p>
      {label && <Button onClick={act}>{label}</Button>}
    </div>
  );
  if (scene.over) {
    const label = scene.turns > 0 && !scene.duplicate && "Review the game";
    return offer(<span class="result">{result(scene)}</span>, label, () => (table.tab = "review"));
  }
  if (scene.computers.includes(mover)) {
    const text = isAtEnd
      ? `${players[mover]} is thinking…`
      : `${players[mover]}’s tiles stay hidden until the game is over.`;
    return <TaskProgress usual={text} />;
  }
  if (table.isCovered) return <p class="empty">Pass the device to {players[mover]}.</p>;
  if (advice.isSecret) {
    return offer("The best moves are hidden while you play.", "Show a hint", () => (table.isHinted = true));
  }
  if (table.entry.isRack) return <p class="empty">The best moves appear once the rack is in.</p>;
  if (table.mayEditRack && scene.viewer === mover) {
    return offer(`${whose(scene, mover)} rack is not known.`, "Enter the rack", () => table.editRack());
  }
  return (
    <p class="empty">
      Enter {whose(scene, mover, "your")} move: tap its first square, tap again to go down, and type it. Tap a tile that
      you typed to make it a blank.
    </p>
  );
}
