// Icons, buttons and tiles.

import type { ComponentChildren, ComponentProps } from "preact";
import { lettersOf } from "../app/phrases";
import type { Face } from "../desk/types";

const ICONS = {
  back: "M15 5l-7 7 7 7",
  forward: "M9 5l7 7-7 7",
  end: "M6 5l7 7-7 7M18 5v14",
  more: "M5 12h.01M12 12h.01M19 12h.01",
  close: "M6 6l12 12M18 6L6 18",
  check: "M5 13l4 4L19 7",
  plus: "M12 5v14M5 12h14",
  undo: "M9 14L4 9l5-5M4 9h10a6 6 0 0 1 0 12h-3",
  pass: "M4 15a8 8 0 0 1 15-3M20 6v6h-6",
  exchange: "M8 20V4M4 8l4-4 4 4M16 4v16M12 16l4 4 4-4",
  flag: "M6 21V4h12l-3 4 3 4H6",
  shuffle: "M3 7h3l11 10h4M3 17h3l11-10h4M18 4l3 3-3 3M18 14l3 3-3 3",
  edit: "M4 20l1-5L16 4l4 4L9 19zM13 7l4 4",
  "zoom-in": "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM21 21l-6-6M10 7v6M7 10h6",
  "zoom-out": "M10 3a7 7 0 1 0 0 14 7 7 0 0 0 0-14zM21 21l-6-6M7 10h6",
  erase: "M9 5h12v14H9l-7-7zM12 9l6 6M18 9l-6 6",
  across: "M4 12h16M14 6l6 6-6 6",
  down: "M12 4v16M6 14l6 6 6-6",
  hide: "M5 9l7 7 7-7",
  keys: "M3 6h18v12H3zM7 10h.01M12 10h.01M17 10h.01M8 14h8",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
  ban: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM6 6l12 12",
  picture: "M4 4h16v16H4zM4 16l5-5 4 4 2-2 5 5M15.5 8.5h.01",
  import: "M12 4v11M7 10l5 5 5-5M5 20h14",
  chart: "M4 4v16h16M8 15l4-5 3 3 5-7",
  target: "M12 3a9 9 0 1 0 0 18 9 9 0 0 0 0-18zM12 8a4 4 0 1 0 0 8 4 4 0 0 0 0-8zM12 12h.01",
  watch: "M8 5v14l11-7z",
};
export type IconName = keyof typeof ICONS;

/** The names of classes that apply. */
export const classes = (...names: unknown[]) => names.filter(Boolean).join(" ");

export const Icon = ({ name }: { name: IconName }) => (
  <svg class={`icon icon-${name}`} viewBox="0 0 24 24" aria-hidden="true">
    <path d={ICONS[name]} />
  </svg>
);

export type ButtonProps = Omit<ComponentProps<"button">, "type" | "icon" | "label">;

export const Button = (props: ButtonProps) => <button type="button" {...props} />;

export const IconButton = ({ icon, label, ...props }: { icon: IconName; label: string } & ButtonProps) => (
  <Button aria-label={label} title={label} {...props} class={classes("bare square", props.class)}>
    <Icon name={icon} />
  </Button>
);

export const BackLink = () => (
  <a class="button bare square" href="#/" aria-label="Your games" title="Your games">
    <Icon name="back" />
  </a>
);

interface FileButtonProps {
  onFiles(files: File[]): unknown;
  children: ComponentChildren;
  class?: string;
  /** Its name, if it shows only an icon. */
  label?: string;
  accept?: string;
  multiple?: boolean;
}

export function FileButton({ onFiles, children, label, accept, multiple, ...props }: FileButtonProps) {
  function take(input: HTMLInputElement) {
    const files = [...(input.files ?? [])];
    // The same file can then be chosen again.
    input.value = "";
    if (files.length) onFiles(files);
  }
  return (
    <label class={classes("button file", props.class)} title={label}>
      {children}
      <input type="file" aria-label={label} {...{ accept, multiple }} onChange={(event) => take(event.currentTarget)} />
    </label>
  );
}

/** The attributes that draw an element as a tile. */
export function tileProps({ label, value, blank }: Face, ...more: unknown[]) {
  const letters = lettersOf(label);
  return {
    class: classes("tile", blank && "blank", letters.length > 1 && "long", ...more),
    "data-value": value > 0 && !blank ? value : undefined,
    children: letters,
  };
}

export const Paragraphs = ({ texts, id }: { texts: string[]; id?: string }) => (
  <div class="paragraphs" id={id}>
    {texts.map((text) => (
      <p>{text}</p>
    ))}
  </div>
);
