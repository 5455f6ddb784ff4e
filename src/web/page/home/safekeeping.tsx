// On the static site, the browser may clear the user's games, and an installed app may start without them.

import { saveBackup } from "../app/download";
import { library } from "../app/library";
import { counted } from "../app/phrases";
import { useScreen } from "../app/screen";
import { changeWith, connection } from "../desk/requests";
import { Button, FileButton } from "../ui/controls";

/** A user who has a backup this fresh is left in peace. */
const WEEK_SECONDS = 7 * 24 * 3600;

/** Restores a backup, and says what came of it. */
export async function restore(file: Blob) {
  const { games, lists, remarks } = await changeWith(file, { ask: "restore" });
  await library.load();
  const news = `Restored ${counted(games, "game")} and ${counted(lists, "word list")} that you did not have.`;
  return [news, ...remarks].join(" ");
}

export const RISK =
  "This browser has not promised to keep your games. Safari clears a site after seven days without a visit, and a private window when it closes.";

export function Safekeeping() {
  const [screen, games] = [useScreen(), library.home?.games ?? []];
  const { backed_up = 0 } = library.preferences;
  if (!games.length && matchMedia("(display-mode: standalone)").matches) {
    return (
      <p class="notice" id="carry-over">
        <span class="grow">
          An installed app may not see your browser’s games. To bring them, choose Back up in the browser’s Cazique,
          then restore that file here.
        </span>
        <FileButton onFiles={([file]) => restore(file).then((news) => screen.say(news), screen.complain)}>
          Restore
        </FileButton>
      </p>
    );
  }
  const isBackedUp = Date.now() / 1000 - backed_up < WEEK_SECONDS || games.every(({ changed }) => changed <= backed_up);
  if (!connection.isAtRisk || isBackedUp) return null;
  return (
    <p class="notice" id="risk">
      <span class="grow">{RISK}</span>
      <Button onClick={() => saveBackup().catch(screen.complain)}>Back up</Button>
    </p>
  );
}
