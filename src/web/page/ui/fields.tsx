// The fields of a form. Each shows a value, and reports the next.

import type { ComponentProps } from "preact";
import { useState } from "preact/hooks";
import { Refusal } from "../desk/requests";

export interface Bound<T> {
  value: T;
  set(value: T): void;
}

/** A form's values, those that it opened with, and `bind`, which joins one of them to its field. */
export function useForm<T extends object>(values: T) {
  const [first] = useState(values);
  const [form, setForm] = useState(first);
  const update = (changes: Partial<T>) => setForm((old) => ({ ...old, ...changes }));
  const bind = <K extends keyof T>(name: K): Bound<T[K]> => ({
    value: form[name],
    set: (value) => setForm((old) => ({ ...old, [name]: value })),
  });
  return { form, first, bind, update };
}

/** Binds one item of a list that is itself bound. */
export const itemOf = <T,>(list: Bound<T[]>, at: number): Bound<T> => ({
  value: list.value[at],
  set: (item) => list.set(list.value.with(at, item)),
});

type TextProps = Bound<string> & { label: string; rows?: number; placeholder?: string } & Pick<
    ComponentProps<"textarea">,
    "autofocus" | "maxLength" | "class" | "inputMode" | "readOnly" | "spellcheck" | "autocapitalize"
  >;

/** For tiles and words, which a phone must not correct. */
export const LETTERS = { class: "letters", autocapitalize: "characters" } as const;

/** With `rows`, it has several lines. */
export function TextField({ label, set, rows, ...props }: TextProps) {
  const all = {
    autocomplete: "off",
    spellcheck: false,
    onInput: ({ target }: Event) => set((target as HTMLInputElement).value),
    ...props,
  };
  return (
    <label class="field">
      <span>{label}</span>
      {rows ? <textarea rows={rows} {...all} /> : <input {...all} />}
    </label>
  );
}

export type Option<T> = readonly [value: T, label: string];
type ChoiceProps<T> = Bound<T> & { label: string; options: readonly Option<NoInfer<T>>[] };

export const numbers = (from: number, to: number) =>
  Array.from({ length: to - from + 1 }, (_, at): Option<number> => [from + at, String(from + at)]);

export function SelectField<T>({ label, value, set, options }: ChoiceProps<T>) {
  return (
    <label class="field">
      <span>{label}</span>
      <select
        value={options.findIndex(([own]) => own === value)}
        onChange={({ currentTarget }) => set(options[currentTarget.selectedIndex][0])}
      >
        {options.map(([, text], at) => (
          <option value={at}>{text}</option>
        ))}
      </select>
    </label>
  );
}

/** A choice among few, all in view. */
export function RadioField<T>({ label, value, set, options }: ChoiceProps<T>) {
  return (
    <fieldset class="field">
      <legend>{label}</legend>
      <div class="choices">
        {options.map(([own, text]) => (
          <label>
            <input type="radio" name={label} checked={own === value} onChange={() => set(own)} />
            <span>{text}</span>
          </label>
        ))}
      </div>
    </fieldset>
  );
}

export const SwitchField = ({ label, value, set }: Bound<boolean> & { label: string }) => (
  <label class="switch">
    <input type="checkbox" checked={value} onChange={({ currentTarget }) => set(currentTarget.checked)} />
    {label}
  </label>
);

/** A whole number as people type it, or a refusal. */
export function wholeNumber(text: string) {
  const plain = text.trim().replace("−", "-");
  if (!/^[-+]?\d{1,8}$/.test(plain)) throw new Refusal(`“${text}” is not a whole number.`);
  return Number(plain);
}
