// State that components follow: a component is drawn again when a value that it has read changes.

import { type Signal, computed, effect, signal } from "@preact/signals";

/** Keeps a field of a class in a signal: `@state accessor tab = "best"`. */
export function state<This, T>(field: ClassAccessorDecoratorTarget<This, T>): ClassAccessorDecoratorResult<This, T> {
  const signalOf = (owner: This) => field.get.call(owner) as Signal<T>;
  return {
    init: (value) => signal(value) as T,
    get() {
      return signalOf(this).value;
    },
    set(value) {
      signalOf(this).value = value;
    },
  };
}

/**
 * Acts on a value now and whenever it changes, once the code that changed it has finished.
 * Returns the way to stop.
 */
export function watch<T>(read: () => T, act: (value: T) => void): () => void {
  const value = computed(read);
  let [isDue, isLive] = [false, true];
  const stop = effect(() => {
    void value.value;
    if (isDue) return;
    isDue = true;
    queueMicrotask(() => {
      isDue = false;
      if (isLive) act(value.peek());
    });
  });
  return () => {
    isLive = false;
    stop();
  };
}
