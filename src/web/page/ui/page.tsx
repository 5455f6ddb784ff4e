// The frame of a screen that is a column of cards.

import type { ComponentChildren } from "preact";
import { useEffect } from "preact/hooks";
import { BackLink } from "./controls";
import { Toasts } from "./notices";

interface PageProps {
  title: string;
  /** What stands before the title, and after it. */
  lead?: ComponentChildren;
  tools?: ComponentChildren;
  children: ComponentChildren;
}

export function Page({ title, lead = <BackLink />, tools, children }: PageProps) {
  useEffect(() => void (document.title = title === "Cazique" ? title : `${title} · Cazique`), [title]);
  return (
    <div class="screen">
      <header class="bar wide">
        {lead}
        <h1 class="grow">{title}</h1>
        {tools}
      </header>
      <main class="page">
        {children}
        <Toasts />
      </main>
    </div>
  );
}

export function Cards({ heading, children }: { heading: string; children: ComponentChildren[] }) {
  if (!children.length) return null;
  return (
    <section>
      <h2>{heading}</h2>
      <ul class="cards">{children}</ul>
    </section>
  );
}
