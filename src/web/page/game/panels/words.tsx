// The words of a move. One tap bans a word that the user's app refuses, or allows one that the list lacks.

import { library } from "../../app/library";
import type { Trial, Verdict } from "../../desk/types";
import { Button, Icon, classes } from "../../ui/controls";
import { useTable } from "../context";

export function Words({ trial: { words, bonus }, hasScores }: { trial: Trial; hasScores?: boolean }) {
  const { scene, screen } = useTable();
  if (!words.length) return null;
  const likeliestRefused = words.toSorted((one, other) => Number(other.is_doubtful) - Number(one.is_doubtful));
  async function overrule(word: string, verdict: Verdict) {
    const undo = () => library.judge(scene.list, word, "listed").catch(screen.complain);
    await library.judge(scene.list, word, verdict);
    screen.say(`${word} is now ${verdict} in games with ${scene.list}.`, { action: ["Undo", undo] });
  }
  return (
    <div class="words" role="group" aria-label="Its words">
      {likeliestRefused.map(({ word, score, is_listed, is_doubtful }) =>
        is_listed === null ? null : (
          <Button
            key={`${word} ${is_listed}`}
            class={classes("chip", !is_listed && "bad", is_doubtful && "doubt")}
            aria-label={`${is_listed ? "Ban" : "Allow"} ${word}${hasScores ? ` ${score}` : ""}`}
            title={is_listed ? "Ban it, if your app refuses it" : "Allow it, if your app takes it"}
            onClick={() => overrule(word, is_listed ? "banned" : "allowed").catch(screen.complain)}
          >
            <Icon name={is_listed ? "ban" : "check"} />
            <span class="verb">{is_listed ? "Ban" : "Allow"}</span> <strong>{word}</strong>
            {hasScores && <span class="faint"> {score}</span>}
          </Button>
        ),
      )}
      {hasScores && bonus > 0 && <span class="faint">and {bonus} for a whole rack</span>}
    </div>
  );
}
