// The tiles that the user cannot see, with the odds that the opponent kept each; and look-ups.

import { ask } from "./desk.js";
import { attempt, choiceField, openDialog, textField } from "./dialog.js";
import { button, h } from "./dom.js";
import { counted, lettersOf, percent, whose } from "./phrases.js";
import { scene, spot } from "./table.js";
import { known } from "./thinking.js";

const MOST_WORDS = 300;

export function openLookUp() {
  const draft = { look_up: "check", text: "" };
  /** @type {LookedUp | undefined} */
  let found;
  const look = () => attempt(async () => (found = await ask({ ask: "words", spot: spot(), ...draft })));
  const onkeydown = (/** @type {KeyboardEvent} */ event) => {
    if (event.key !== "Enter") return;
    event.preventDefault();
    void look();
  };
  /** @param {LookedUp} own */
  const answer = ({ words, unknown = [], definitions = {} }) => [
    unknown.length > 0 && h("p.bad", `Not in ${scene().list}: ${unknown.join(", ")}`),
    (words.length > 0 || !unknown.length) &&
      h(
        "p.faint",
        `${counted(words.length, "word")} in ${scene().list}${words.length > MOST_WORDS ? `; the first ${MOST_WORDS}` : ""}`,
      ),
    h("p.word-list", words.slice(0, MOST_WORDS).join(" ")),
    Object.entries(definitions).map(([word, meaning]) => h("p", h("strong", word), ` ${meaning}`)),
  ];
  openDialog({
    title: "Look up words",
    body: () => [
      choiceField("Find", draft, "look_up", [
        ["check", "Whether they are words"],
        ["anagram", "Anagrams"],
        ["build", "Words in these tiles"],
        ["pattern", "A pattern, with ? and *"],
        ["hooks", "Hooks"],
      ]),
      textField("Letters", draft, "text", {
        autofocus: true,
        class: { letters: true },
        autocapitalize: "characters",
        enterkeyhint: "search",
        onkeydown,
      }),
      button("Look up", look, { class: { main: true } }),
      h("div.prose", { role: "status" }, found && answer(found)),
    ],
  });
}

export function unseenView() {
  const now = scene();
  if (now.family === "letterpress") {
    return h("div.prose", h("h3", "Words played"), h("p.word-list", now.played.join(" ") || "None yet."));
  }
  const odds = new Map(known.inference?.odds.map((own) => [own.tile, own]));
  const total = now.unseen.reduce((sum, [, count]) => sum + count, 0);
  const kind = (/** @type {[Face, number]} */ [{ label }, count]) => {
    const { chance, usual = 0 } = odds.get(label) ?? {};
    return h(
      "li",
      { class: { gone: count === 0 }, vars: { chance: String(Math.max(0, (chance ?? 0) - usual) / (1 - usual || 1)) } },
      h("strong", lettersOf(label) || "?"),
      h("span", count || "–"),
      odds.size > 0 && h("small", chance === undefined ? "" : percent(chance)),
    );
  };
  const next = (now.mover + 1) % now.players.length;
  const leaves =
    known.inference?.leaves.map(([leave, chance]) => h("span", `${leave || "nothing"} ${percent(chance)}`)) ?? [];
  return h(
    "div.prose",
    h(
      "p.faint",
      `${counted(total, "tile")} unseen, ${now.bag} of them in the bag.`,
      odds.size > 0 &&
        ` Under each is the chance that ${whose(now, next).replace("Your", "your")} rack has one; red is likelier than usual.`,
    ),
    h("ul.unseen#unseen", now.unseen.map(kind)),
    leaves.length > 0 && [h("h3", "Probably kept from the last move"), h("div.draws#leaves", leaves)],
  );
}
