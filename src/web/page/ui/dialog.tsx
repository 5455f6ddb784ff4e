// The one dialog that a screen can have open.

import { useSignal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";
import { useScreen } from "../app/screen";
import { refusal } from "../desk/requests";
import { Button, IconButton } from "./controls";
import { TaskProgress } from "./notices";

export type Work = ReturnType<typeof useWork>;

/** Work that a dialog does, one piece at a time. A refusal is shown beside the form, which stays. */
export function useWork() {
  const [isBusy, problem] = [useSignal(false), useSignal("")];
  /** Returns whether it was accepted. */
  async function attempt(work: () => unknown) {
    if (isBusy.value) return false;
    [isBusy.value, problem.value] = [true, ""];
    try {
      await work();
      return true;
    } catch (error) {
      problem.value = refusal(error).message;
      return false;
    } finally {
      isBusy.value = false;
    }
  }
  return { isBusy, problem, attempt };
}

interface DialogProps {
  title: string;
  children?: ComponentChildren;
  /** The main button, which closes the dialog if its work is accepted. */
  submit?: [label: string, work: () => unknown];
  /** What Enter does in a dialog that has no main button. */
  onEnter?(): unknown;
  work?: Work;
}

export function Dialog({ title, children, submit, onEnter, ...props }: DialogProps) {
  const [screen, element, own] = [useScreen(), useRef<HTMLDialogElement>(null), useWork()];
  const { isBusy, problem, attempt } = props.work ?? own;
  const { current: shown } = useRef(screen.dialog);
  const close = () => screen.dialog === shown && screen.close();
  useLayoutEffect(() => {
    const dialog = element.current;
    dialog?.showModal();
    // Closing it before it is removed gives the focus back to where that was.
    return () => dialog?.close();
  }, []);
  async function onSubmit(event: Event) {
    event.preventDefault();
    if (!submit) onEnter?.();
    else if (await attempt(submit[1])) close();
  }
  function closeFromOutside({ target, currentTarget }: Event) {
    if (target === currentTarget && !element.current?.hasAttribute("data-settling")) close();
  }
  return (
    <dialog ref={element} aria-labelledby="dialog-title" onClose={close} onMouseDown={closeFromOutside}>
      <form onSubmit={onSubmit} aria-busy={isBusy.value}>
        <div class="dialog-head">
          <h2 id="dialog-title">{title}</h2>
          <IconButton icon="close" label="Close" onClick={close} />
        </div>
        <div class="dialog-body">{children}</div>
        {isBusy.value && <TaskProgress />}
        {problem.value && (
          <p class="problem" role="alert">
            {problem.value}
          </p>
        )}
        {submit && (
          <button class="main submit" disabled={isBusy.value}>
            {submit[0]}
          </button>
        )}
      </form>
    </dialog>
  );
}

/** A line of a menu. It closes the menu first, and tells the user if its work is refused. */
export function Item({ label, act }: { label: string; act(): unknown }) {
  const screen = useScreen();
  function onClick() {
    screen.close();
    Promise.resolve(act()).catch(screen.complain);
  }
  return <Button onClick={onClick}>{label}</Button>;
}
