/** The dice view: one roll for each pairing, and die against die. */

/** @import { Pairing, Rank } from "./answers.js" */
/** @import { Store } from "./store.js" */
import { splitBar } from "./charts.js";
import { byId, fill, find, html } from "./dom.js";
import { rulesBox } from "./rules.js";
import { verdict } from "./verdict.js";

/**
 * Sets up the view, and returns the function that draws it.
 * @param {Store} store
 * @returns {() => void}
 */
export function diceView(store) {
  const say = verdict("dice", store);
  const drawRules = rulesBox("dice-rules", store, ".tactic, .blitz");
  const ask = store.query("dice");
  find("#dice-rules details", HTMLDetailsElement).open = true;

  return () => {
    const { answer, fresh, why: problem } = ask({ rules: store.ruled.scenario.rules });
    const { rolls = [], ranks = [] } = answer ?? {};
    say({ figure: answer?.figure, text: answer?.sentence ?? problem ?? "", stale: !fresh });
    drawRules();
    const why = answer?.why_ahead;
    fill(
      byId("dice-why"),
      why && html("h2", {}, "Why the attacker is ahead"),
      why && html("p", {}, why),
    );
    fill(byId("dice-rolls"), answer && html("h2", {}, "One roll"), ...rolls.map(pairing));
    const faces = ranks.flatMap(({ attack, defend }) => [...attack.faces, ...defend.faces]);
    const likeliest = Math.max(...faces.map((face) => face.chance));
    fill(byId("dice-ranks"), ...ranks.map((rank) => dieAgainstDie(rank, likeliest)));
    for (const id of ["dice-rolls", "dice-ranks"]) byId(id).classList.toggle("stale", !fresh);
  };
}

/**
 * Returns the outcomes of one roll, for so many dice against so many.
 * @param {Pairing} roll
 */
function pairing({ dice, losses, outcomes }) {
  const title = html("b", {}, `${dice[0]} ${dice[0] === 1 ? "die" : "dice"} against ${dice[1]}`);
  const means = html("small", {}, `Mean losses: attacker ${losses[0]}, defender ${losses[1]}`);
  const labels = outcomes.map(({ kind, text, label, count }) =>
    html(
      "li",
      { class: kind },
      html("b", {}, text),
      html("span", {}, label),
      html("span", {}, count),
    ),
  );
  return html(
    "div",
    { class: "pairing" },
    html("p", {}, title, means),
    splitBar(outcomes),
    html("ul", { class: "key" }, ...labels),
  );
}

/**
 * Returns a card that compares one of the attacker's dice, such as the highest, with the
 * defender's.
 * @param {Rank} rank
 * @param {number} likeliest The chance that fills a bar.
 */
function dieAgainstDie({ title, verdict, attack, defend }, likeliest) {
  const headings = ["Face", `Attacker, of ${attack.throws}`, `Defender, of ${defend.throws}`];
  const rows = attack.faces.map((face, index) => {
    const cells = Object.entries({ won: face, lost: defend.faces[index] }).map(
      ([kind, { chance, count, text }]) =>
        html(
          "td",
          {},
          html("b", {}, count),
          html("small", {}, ` ${text}`),
          splitBar([{ kind, chance: chance / likeliest }]),
        ),
    );
    return html("tr", {}, html("th", { scope: "row" }, index + 1), ...cells);
  });
  const header = html("tr", {}, ...headings.map((text) => html("th", { scope: "col" }, text)));
  return html(
    "div",
    { class: "card stack" },
    html("h2", {}, title),
    html(
      "table",
      { class: "faces", "aria-label": title },
      html("thead", {}, header),
      html("tbody", {}, ...rows),
    ),
    html("p", {}, verdict),
  );
}
