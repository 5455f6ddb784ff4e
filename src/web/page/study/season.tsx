// The user's season: all their games, graded together.

import { library } from "../app/library";
import {
  capitalised,
  counted,
  joined,
  listedTitle,
  lossOf,
  mistakeName,
  moveName,
  points,
  signed,
} from "../app/phrases";
import type { Season } from "../desk/types";
import { Paragraphs, classes } from "../ui/controls";
import { Cards, Page } from "../ui/page";
import { GradingNotice, useGrading } from "./grading";

function titleOf(name: string) {
  const listed = library.home?.games.find((game) => game.name === name);
  return listed ? listedTitle(listed) : name;
}

export function SeasonScreen() {
  const { season, left } = useGrading();
  return (
    <Page title="Your season">
      <GradingNotice left={left} />
      {season?.games.length === 0 && (
        <p class="empty">
          A season has the crossword games in which you have a seat. In an imported game, tap your name and choose “This
          is me”.
        </p>
      )}
      {season && season.games.length > 0 && (
        <>
          <div class="cards summary">
            <Paragraphs id="summary" texts={season.summary} />
          </div>
          <Cards heading="Games">{season.games.map(gameCard)}</Cards>
          <Cards heading="Worst mistakes">{season.worst.map(turnCard)}</Cards>
          <Cards heading="Missed bingos">{season.missed_bingos.map(turnCard)}</Cards>
        </>
      )}
    </Page>
  );
}

function gameCard({ name, score, opponent_score, result, luck, mistakes, equity_lost }: Season["games"][number]) {
  const lost = `about ${counted(Math.round(equity_lost), "point")} lost`;
  return (
    <li class="game-card">
      <a href={`#/game/${name}/0/end/review`}>
        <span class="grow">
          <strong>{titleOf(name)}</strong>
          <small>{joined([counted(mistakes, "mistake"), lost, luck !== null && `luck ${signed(luck)}`])}</small>
        </span>
        <span class="standing">
          <strong>
            {points(score)} – {points(opponent_score)}
          </strong>
          <small class={classes(result === "win" && "yours")}>{capitalised(result)}</small>
        </span>
      </a>
    </li>
  );
}

const turnCard = ({ name, turn }: Season["worst"][number]) => (
  <li class="game-card">
    <a href={`#/game/${name}/0/${turn.turn}/why`}>
      <span class="grow">
        <strong>
          {moveName(turn.move)}
          {turn.best && `, for ${moveName(turn.best)}`}
        </strong>
        <small>{joined([mistakeName(turn), lossOf(turn), `${titleOf(name)}, turn ${turn.turn}`])}</small>
      </span>
    </a>
  </li>
);
