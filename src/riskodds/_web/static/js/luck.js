/** The luck view: the verdict on one battle, or on a whole game's log. */

/** @import { Store } from "./store.js" */
/** @import { Bar } from "./types.js" */
import { endingsChart } from "./charts.js";
import { byId, fill, find, html, svg, table, wholeNumber } from "./dom.js";
import { recall, remember } from "./memory.js";
import { palette } from "./players.js";
import { rulesBox } from "./rules.js";
import { newest } from "./server.js";
import { copy } from "./toast.js";
import { verdict } from "./verdict.js";

/**
 * @typedef {object} Luck
 * @property {string} sentence
 * @property {string} percentile
 * @property {string[][]} players
 * @property {string} footnote
 * @property {string[]} extremes
 * @property {[string, [number, number][]][]} lines
 */

const FIELDS = ["attackers", "defenders", "attackers_left", "defenders_left"];
const DASHES = ["none", "7 4", "2 4", "10 3 2 3"];

/** @param {Store} store */
export function luckView(store) {
  const inputs = FIELDS.map((name) => find(`#luck-form [name=${name}]`, HTMLInputElement));
  /** @type {string[]} */
  const typed = recall("luck") ?? ["21", "8", "", ""];
  /** @type {{name: string, text: string} | null} */
  let log = recall("log");
  const say = verdict("luck");
  const askEndings = newest("endings", drawEndings, (why) =>
    fill(byId("luck-chart"), html("p", { class: "problem" }, why)),
  );
  const askBattle = newest(
    "luck",
    (/** @type {Luck} */ { sentence, percentile, footnote }) => {
      say(sentence, percentile);
      fill(byId("luck-note"), footnote);
    },
    say,
  );
  const askGame = newest("luck", drawGame, (why) =>
    fill(
      byId("luck-log"),
      html(
        "p",
        { class: "problem" },
        why.replace(/^log/, () => log?.name ?? ""),
      ),
    ),
  );

  /** @param {{bars: Bar[]}} endings */
  function drawEndings({ bars }) {
    const [, , ...left] = inputs.map(wholeNumber);
    const chosen = bars.findIndex(({ ending }) => String(ending) === String(left));
    /** @param {Bar} bar */
    const choose = ({ ending }) => {
      if (!ending) return say("That bar holds several endings. Type the armies left instead.");
      [inputs[2].value, inputs[3].value] = ending.map(String);
      judgeBattle();
    };
    fill(
      byId("luck-chart"),
      endingsChart(bars, byId("luck-game").clientWidth - 32, { chosen, choose }),
    );
  }

  function judgeBattle() {
    remember(
      "luck",
      inputs.map((input) => input.value),
    );
    const { rules } = store.scenario;
    const numbers = inputs.map(wholeNumber);
    const [attackers, defenders] = numbers;
    const complete = !numbers.includes(null);
    askEndings(attackers === null || defenders === null ? null : { attackers, defenders, rules });
    askBattle(
      complete
        ? { ...Object.fromEntries(FIELDS.map((name, i) => [name, numbers[i]])), rules }
        : null,
    );
    if (!complete) say("Enter how the battle began, then type or pick how it ended.");
  }

  function update() {
    judgeBattle();
    byId("luck-close").hidden = !log;
    askGame(log && { log: log.text, rules: store.scenario.rules });
  }

  for (const [index, input] of inputs.entries()) input.value = typed[index];
  rulesBox("luck-rules", store, ".tactic");
  byId("luck-form").addEventListener("input", judgeBattle);
  /** @param {{name: string, text: string} | null} next */
  function setLog(next) {
    log = next;
    remember("log", log);
    fill(byId("luck-log"));
  }
  byId("luck-close").addEventListener("click", () => {
    setLog(null);
    update();
    byId("luck-open").focus();
  });
  return {
    update,
    /** @type {(name: string, text: string) => void} */
    useLog(name, text) {
      setLog({ name, text });
      byId("luck-log").dataset.fresh = "";
    },
  };
}

/** @param {Luck} luck */
function drawGame({ sentence, players, extremes, lines, footnote }) {
  const box = byId("luck-log");
  fill(
    box,
    html("p", {}, html("b", {}, sentence)),
    table(players, "Luck by player"),
    ...lineChart(lines),
    ...extremes.map((line) => html("p", {}, line)),
    html("p", { class: "hint" }, footnote),
    html("button", { onclick: () => copy(sentence) }, "Copy the verdict"),
  );
  if ("fresh" in box.dataset) box.scrollIntoView({ block: "start" });
  delete box.dataset.fresh;
}

/** @param {Luck["lines"]} lines */
function lineChart(lines) {
  const colour = palette(lines.map(([name]) => name));
  const points = lines.flatMap(([, line]) => line);
  const battles = points.reduce((most, [battle]) => Math.max(most, battle), 1);
  const reach = Math.ceil(points.reduce((most, [, luck]) => Math.max(most, Math.abs(luck)), 1));
  const paths = lines.map(([name, line], index) =>
    svg("path", {
      d: `M0 0${line.map(([battle, luck]) => `H${battle}V${-luck}`).join("")}`,
      "--tone": colour(name).fill,
      "stroke-dasharray": DASHES[index % DASHES.length],
    }),
  );
  const caption = `Luck so far over ${battles} battles, from ${reach} armies below expectation to ${reach} above.`;
  const attributes = {
    class: "lines",
    viewBox: `0 ${-reach} ${battles} ${2 * reach}`,
    preserveAspectRatio: "none",
  };
  return [
    svg(
      "svg",
      { ...attributes, role: "img", "aria-label": caption },
      svg("path", { class: "zero", d: `M0 0H${battles}` }),
      ...paths,
    ),
    html(
      "ul",
      { class: "key" },
      ...lines.map(([name]) => html("li", { "--tone": colour(name).fill }, name)),
    ),
    html("p", { class: "hint", "aria-hidden": "true" }, caption),
  ];
}
