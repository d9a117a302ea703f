/** The one scenario, its history, and the server's newest answer about it. */

/** @import { BoardAnswer, Catalogue, GameMap, Scenario } from "./types.js" */
import { recall, remember } from "./memory.js";
import { newest } from "./server.js";
import { dismiss, toast, warn } from "./toast.js";

const MOST_UNDOS = 200;
const UNDOS_KEPT_WITH_MAPS = 25; // Each holds its map, and storage is small.

/** Fires "change" when the scenario changes, and "answer" when the server has caught up. */
export class Store extends EventTarget {
  /** @param {Catalogue} catalogue */
  constructor(catalogue) {
    super();
    this.catalogue = catalogue;
    const kept = recall("history");
    /** @type {Scenario} */
    this.scenario = recall("scenario", true) ?? this.blank();
    /** @type {Scenario[]} */
    this.past = kept?.past ?? [];
    /** @type {Scenario[]} */
    this.future = kept?.future ?? [];
    /** @type {BoardAnswer | null} */
    this.answer = null;
    /** Whether `answer` is about the scenario as it now stands. */
    this.fresh = false;
    /** @type {string} */
    this.edition = recall("edition", true) ?? Object.keys(catalogue.editions)[0];
    this.lastEdit = "";
    this.ask = newest(
      "board",
      (answer) => this.#accept(answer),
      (why) => this.#refuse(why),
    );
    // Writing the whole history on every edit would be slow with a large map.
    addEventListener("pagehide", () => {
      const [past, future] = [this.past, this.future].map((all) =>
        all.some(({ map }) => map) ? all.slice(-UNDOS_KEPT_WITH_MAPS) : all,
      );
      remember("history", { past, future });
    });
  }

  /** @returns {Scenario} */
  blank() {
    const rules = { modifiers: [], dice: this.catalogue.dice.fair };
    return {
      format: 1,
      territories: {},
      path: [],
      rules,
      tactics: { attack_while: "2+", leave: 1 },
    };
  }

  /** @returns {GameMap} */
  get map() {
    return this.scenario.map ?? this.catalogue.classic;
  }

  /**
   * @param {Scenario} scenario
   * @param {string} [kind] Edits of one kind in a row, such as typed digits, undo together.
   */
  edit(scenario, kind = "") {
    if (JSON.stringify(scenario) === JSON.stringify(this.scenario)) return;
    if (!kind || kind !== this.lastEdit)
      this.past = [...this.past, this.scenario].slice(-MOST_UNDOS);
    this.future = [];
    dismiss();
    this.show(scenario);
    this.lastEdit = kind;
  }

  undo() {
    this.#travel(this.past, this.future);
  }

  redo() {
    this.#travel(this.future, this.past);
  }

  /** Offer the edition that a newly opened scenario names, or else whose modifiers it uses. */
  guessEdition() {
    const { rules, territories, game } = this.scenario;
    const used = [rules, ...Object.values(territories)].flatMap(({ modifiers }) => modifiers ?? []);
    const editions = Object.entries(this.catalogue.editions);
    const found =
      editions.find(
        ([title, names]) => names.length && this.catalogue.edition_names[title] === game?.edition,
      ) ?? editions.find(([, names]) => names.some((name) => used.includes(name)));
    if (found) this.chooseEdition(found[0]);
  }

  /** @param {string} edition */
  chooseEdition(edition) {
    this.edition = edition;
    remember("edition", edition, true);
    this.dispatchEvent(new Event("edition"));
  }

  /** @param {Scenario} scenario */
  show(scenario) {
    this.scenario = scenario;
    this.fresh = false;
    this.lastEdit = "";
    remember("scenario", scenario, true);
    this.ask({ scenario });
    this.dispatchEvent(new Event("change"));
  }

  /**
   * @param {string[]} events
   * @param {() => void} listener
   */
  on(events, listener) {
    for (const event of events) this.addEventListener(event, listener);
  }

  /**
   * @param {Scenario[]} from
   * @param {Scenario[]} to
   */
  #travel(from, to) {
    const scenario = from.pop();
    if (!scenario) return;
    to.push(this.scenario);
    dismiss();
    this.show(scenario);
  }

  /** @param {BoardAnswer} answer */
  #accept(answer) {
    if (answer.notice) {
      toast(answer.notice);
      this.scenario = { ...this.scenario, path: answer.path };
      remember("scenario", this.scenario, true);
    }
    warn(answer.warnings?.filter((one) => !this.answer?.warnings?.includes(one)));
    this.answer = answer;
    this.fresh = true;
    Object.assign(this.catalogue.modifiers, answer.modifiers);
    history.replaceState(null, "", answer.link);
    remember("link", answer.link);
    this.dispatchEvent(new Event("answer"));
  }

  /** @param {string} why The edit broke a rule or a limit, so it is taken back. */
  #refuse(why) {
    const earlier = this.past.pop() ?? this.blank();
    if (JSON.stringify(earlier) !== JSON.stringify(this.scenario) || this.past.length)
      this.show(earlier);
    toast(why.replace(/^rules: |^tactics: /, ""));
  }
}
