// The tiles that the user cannot see, with the odds that the opponent kept each.

import { counted, lettersOf, percent, whose } from "../../app/phrases";
import { classes } from "../../ui/controls";
import { useTable } from "../context";

export function Unseen() {
  const { scene, advice, isCovered } = useTable();
  if (isCovered) return <p class="empty">The unseen tiles would give the rack away.</p>;
  if (scene.family === "letterpress") {
    return (
      <div class="prose">
        <h3>Words played</h3>
        <p class="word-list">{scene.played.join(" ") || "None yet."}</p>
      </div>
    );
  }
  const { odds = [], leaves = [] } = advice.inference.result ?? {};
  const total = scene.unseen.reduce((sum, [, count]) => sum + count, 0);
  const opponent = whose(scene, (scene.mover + 1) % scene.players.length, "your");
  return (
    <div class="prose">
      <p class="faint">
        {counted(total, "tile")} unseen, {scene.bag} of them in the bag.
        {scene.in_bag?.length
          ? ` You threw back ${scene.in_bag.map(({ label }) => lettersOf(label) || "?").join("")}, which must still be there.`
          : ""}
      </p>
      <ul class="unseen" id="unseen">
        {scene.unseen.map(([{ label }, count]) => {
          const { chance, usual = 0 } = odds.find(({ tile }) => tile === label) ?? {};
          const excess = Math.max(0, (chance ?? 0) - usual) / (1 - usual || 1);
          return (
            <li class={classes(count === 0 && "gone")} style={{ "--excess": excess }}>
              <strong>{lettersOf(label) || "?"}</strong>
              <span>{count || "–"}</span>
              {odds.length > 0 && <small>{chance !== undefined && percent(chance)}</small>}
            </li>
          );
        })}
      </ul>
      {odds.length > 0 && (
        <p class="faint">Under each is the chance that {opponent} rack has one; red is likelier than usual.</p>
      )}
      {leaves.length > 0 && (
        <>
          <h3>Probably kept from the last move</h3>
          <div class="draws" id="leaves">
            {leaves.map(([leave, chance]) => (
              <span>
                {leave || "nothing"} {percent(chance)}
              </span>
            ))}
          </div>
        </>
      )}
    </div>
  );
}
