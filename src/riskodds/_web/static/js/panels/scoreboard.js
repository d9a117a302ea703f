/** What Turn shows in place of advice: the latest turns in words, and what each player has. */

/** @import { Store } from "../store.js" */
import { byId, fill, html } from "../dom.js";
import { translator } from "../names.js";
import { emblem } from "../players.js";
import { seatOf } from "../state/playing.js";

const COLUMNS = ["Player", "Lands", "Armies", "Income", "Cards"];

/** @type {(store: Store, isWanted: boolean) => void} */
export function drawScoreboard(store, isWanted) {
  const { story } = store.state.work;
  const { players = [], choices, winning } = store.board.answer ?? {};
  const box = byId("scoreboard");
  box.hidden = !isWanted || players.length === 0;
  if (box.hidden) return;
  const lines = story.map((line) => html("li", {}, translator(store)(line)));
  const headings = COLUMNS.map((title) => html("th", { scope: "col" }, title));
  const rows = store.seats.flatMap((name) => {
    const totals = players.find((player) => player.name === name);
    return totals ? row(store, totals) : [];
  });
  const notes = [
    winning?.reminder,
    choices?.next_set && `The next set brings ${choices.next_set}.`,
  ];
  fill(
    box,
    html("p", { class: "hint" }, notes.filter(Boolean).join(" ")),
    lines.length > 0 && html("ul", { class: "story", "aria-label": "The last turns" }, ...lines),
    html(
      "table",
      { "aria-label": "What each player has" },
      html("thead", {}, html("tr", {}, ...headings)),
      html("tbody", {}, ...rows),
    ),
  );
}

/** @type {(store: Store, totals: import("../answers.js").PlayerTotals) => HTMLElement} */
function row(store, { name, territories, armies, income }) {
  const hand = store.scenario.cards?.[name] ?? 0;
  const figures = [territories, armies, income, typeof hand === "number" ? hand : hand.length];
  const seat = seatOf(store.state.work.dealer, name);
  const heading = [emblem(store.liveryOf(name)), ` ${name}`];
  return html(
    "tr",
    {},
    html("th", { scope: "row" }, ...heading, seat !== "person" && html("small", {}, ` ${seat}`)),
    ...figures.map((figure) => html("td", {}, figure.toLocaleString("en"))),
  );
}
