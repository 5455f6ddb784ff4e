// What the page says beside its screens: trouble, long work, and short messages.

import { useScreen } from "../app/screen";
import { connection } from "../desk/requests";
import { Button, IconButton, classes } from "./controls";

export function Banner() {
  const text = connection.trouble || connection.warning;
  if (!text) return null;
  return (
    <p class="banner" id="banner" role="alert">
      {text}
    </p>
  );
}

/** How far the engine is with its long work, if it has any. Otherwise it says `usual`. */
export function TaskProgress({ usual }: { usual?: string }) {
  const { task } = connection;
  if (!task) return usual ? <p class="empty">{usual}</p> : null;
  return (
    <label class="task">
      {task.task}…{/* A bar that has yet to move would look hung, so until then it only shows that work goes on. */}
      {task.done < 0.03 ? <progress key="begun" /> : <progress value={task.done} />}
    </label>
  );
}

export function Toasts() {
  const screen = useScreen();
  const { text, isError, action } = screen.toast ?? {};
  function act() {
    screen.say("");
    action?.[1]();
  }
  return (
    <div class="toasts" role="status">
      {text && (
        <div class={classes("toast", isError && "error")} id="toast">
          <p class="grow">{text}</p>
          {action && <Button onClick={act}>{action[0]}</Button>}
          <IconButton icon="close" label="Dismiss" onClick={() => screen.say("")} />
        </div>
      )}
    </div>
  );
}
