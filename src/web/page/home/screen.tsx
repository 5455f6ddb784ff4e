// The first screen: the user's games.

import { library } from "../app/library";
import { ago, counted, gameName, joined, listedTitle, points, result, usualTitle, whose } from "../app/phrases";
import { useScreen } from "../app/screen";
import { place } from "../desk/requests";
import type { Home, Listed } from "../desk/types";
import { Button, Icon, IconButton, classes } from "../ui/controls";
import { TaskProgress } from "../ui/notices";
import { Cards, Page } from "../ui/page";
import { DeletedGames, ListedMenu } from "./games";
import { ImportDialog, PictureButton } from "./importing";
import { Safekeeping } from "./safekeeping";
import { NewGame } from "./new-game";
import { Settings } from "./settings";

const GROUPS = ["Your turn", "Their turn", "Unfinished", "Finished", "Cannot be opened"] as const;

function groupOf({ summary, me }: Listed): (typeof GROUPS)[number] {
  if (!summary) return "Cannot be opened";
  if (summary.over) return "Finished";
  return me === null ? "Unfinished" : summary.mover === me ? "Your turn" : "Their turn";
}

export function HomeScreen() {
  const [screen, { home }] = [useScreen(), library];
  return (
    <Page
      title="Cazique"
      lead={<img src="icon.svg" alt="" width={32} height={32} />}
      tools={<IconButton icon="settings" label="Settings" disabled={!home} onClick={() => screen.open(<Settings />)} />}
    >
      {home ? <Games {...home} /> : <TaskProgress usual="Loading the engine…" />}
    </Page>
  );
}

function Games({ games, deleted, problem }: Home) {
  const screen = useScreen();
  return (
    <>
      {problem && <p class="problem">{problem}</p>}
      {!games.length && <Welcome />}
      <div class="starts">
        <PictureButton class="main">Read a screenshot</PictureButton>
        <Button onClick={() => screen.open(<NewGame />)}>
          <Icon name="plus" />
          New game
        </Button>
        <Button onClick={() => screen.open(<ImportDialog />)}>
          <Icon name="import" />
          Import
        </Button>
      </div>
      <Safekeeping />
      {games.length > 0 && (
        <nav class="starts" aria-label="Study">
          <a class="button quiet" href="#/season">
            <Icon name="chart" />
            Your season
          </a>
          <a class="button quiet" href="#/drill">
            <Icon name="target" />
            Drill your mistakes
          </a>
        </nav>
      )}
      {GROUPS.map((heading) => (
        <Cards heading={heading}>
          {games.flatMap((listed) =>
            groupOf(listed) === heading ? <GameCard key={listed.name} listed={listed} /> : [],
          )}
        </Cards>
      ))}
      <p class="footnote">
        Your games are kept {place}.
        {deleted.length > 0 && (
          <Button class="link" onClick={() => screen.open(<DeletedGames />)}>
            {counted(deleted.length, "deleted game")}
          </Button>
        )}
      </p>
    </>
  );
}

const Welcome = () => (
  <section class="welcome">
    <div class="word" aria-hidden="true">
      {[..."CAZIQUE"].map((letter, at) => (
        <span class="tile" data-value={[3, 1, 10, 1, 10, 1, 1][at]}>
          {letter}
        </span>
      ))}
    </div>
    <h2>Find the best move in your word games</h2>
    <p>
      Start from a screenshot of Crossplay, Wordfeud, Words With Friends or Letterpress, which never leaves this device.
      Or follow a game of Scrabble, see where you lost it, and play here.
    </p>
  </section>
);

function GameCard({ listed }: { listed: Listed }) {
  const [screen, title, { name, summary, me, changed, error }] = [useScreen(), listedTitle(listed), listed];
  const game = summary && { ...summary, me };
  const others = <T,>(all: T[], own: number | null) => all.filter((_, seat) => seat !== own);
  const isRenamed = game && game.players.length > 1 && title !== usualTitle(game, game.kind);
  const details = game && [
    gameName(game.kind),
    isRenamed && others(game.players, me).join(", "),
    changed && ago(changed),
  ];
  return (
    <li class="game-card">
      <a href={`#/game/${name}`}>
        <span class="tile badge" data-skin={summary?.kind} aria-hidden="true">
          {summary
            ? gameName(summary.kind)
                .replace(/[^A-Z]/g, "")
                .slice(0, 2)
            : "!"}
        </span>
        <span class="grow">
          <strong>{title}</strong>
          <small>{error ?? joined(details ?? [])}</small>
        </span>
        {game && (
          <span class="standing">
            <strong>{[game.scores[me ?? 0], ...others(game.scores, me ?? 0)].map(points).join(" – ")}</strong>
            <small class={classes(!game.over && game.mover === me && "yours")}>
              {game.over ? result(game) : `${whose(game, game.mover)} turn`}
            </small>
          </span>
        )}
      </a>
      <IconButton icon="more" label={`More for ${title}`} onClick={() => screen.open(<ListedMenu listed={listed} />)} />
    </li>
  );
}
