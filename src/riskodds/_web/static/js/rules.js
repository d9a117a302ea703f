/** The box of rules and tactics. Every view has one, which shows and changes that view's. */

/** @import { Store } from "./store.js" */
/** @import { Rules, Tactics, Work } from "./types.js" */
import { byId, fill, find, setNumber, setOptions, wholeNumber } from "./dom.js";
import { underEdition } from "./editions.js";
import { drawModifiers } from "./modifiers.js";
import { translator } from "./names.js";
import { BLANK, withDice } from "./state/edits.js";
import { modifiersIn } from "./state/fight.js";
import { isSame } from "./state/game.js";
import { undone } from "./state/state.js";
import { editionOf, withoutBoard } from "./state/trials.js";
import { toast } from "./toast.js";

/**
 * This is the list's choice for a number of armies that is typed in, and the number that it starts
 * at.
 */
const ANOTHER = "5+";
const SIDES = /** @type {const} */ (["attack", "defend"]);

/**
 * Builds the box in the element with this id, and returns the function that draws it.
 * @param {string} id
 * @param {Store} store
 * @param {string} [without] A selector for the controls that mean nothing in this view.
 * @returns {() => void}
 */
export function rulesBox(id, store, without = "") {
  const box = byId(id);
  box.append(find("#rules-box", HTMLTemplateElement).content.cloneNode(true));
  /** @param {string} name */
  const input = (name) => find(`[name=${name}]`, HTMLInputElement, box);
  const [fewest, until, leave, balanced] = ["fewest", "until", "leave", "balanced"].map(input);
  const whiles = find("[name=while]", HTMLSelectElement, box);
  const edition = find("[name=edition]", HTMLSelectElement, box);
  const otherWhile = find(".other-while", HTMLElement, box);
  const aside = find(".aside", HTMLElement, box);
  const useBoard = find(".use-board", HTMLButtonElement, box);
  const { catalogue } = store;
  const editionName = () => editionOf(store.ruled.scenario);
  /** An edition that is chosen, and that the engine has yet to apply. */
  let awaitedEdition = "";

  /** @param {Partial<Rules>} change */
  function setRules(change) {
    const { scenario, stopsAside } = store.ruled;
    const rules = { ...scenario.rules, ...change };
    store.editRules({ scenario: { ...scenario, rules }, stopsAside });
  }

  /** @type {(change: Partial<Tactics>, run?: string) => void} */
  function setTactics(change, run) {
    const { scenario, stopsAside } = store.ruled;
    const tactics = { ...scenario.tactics, ...change };
    store.editRules({ scenario: { ...scenario, tactics }, stopsAside }, { run });
  }

  /** @type {Store["editRules"]} */
  function setDice(ruled, options) {
    store.editRules(ruled, options);
    aside.scrollIntoView({ block: "nearest" });
  }

  /** Returns whether the board plays otherwise, in anything that this box shows. */
  function differsFromBoard() {
    const board = withoutBoard(store.state.work).scenario;
    const own = withoutBoard(store.ruled).scenario;
    if (!isSame([board.rules, board.game], [own.rules, own.game])) return true;
    return box.contains(whiles) && !isSame(board.tactics, own.tactics);
  }

  /**
   * Says why a value is refused, and puts back the one in use.
   * @param {HTMLInputElement} field
   * @param {string} why
   */
  function refuse(field, why) {
    toast(why);
    draw(field);
    field.select();
  }

  whiles.addEventListener("change", () => setTactics({ attack_while: whiles.value }));
  fewest.addEventListener("input", () => {
    const armies = wholeNumber(fewest);
    if (armies) setTactics({ attack_while: `${armies}+` }, "while");
    else if (armies === 0) refuse(fewest, "An attack needs armies, so this is 1 or more.");
  });
  until.addEventListener("input", () => {
    const defenders = wholeNumber(until);
    if (defenders !== null || !until.value.trim())
      setTactics({ until: defenders || undefined }, "until");
  });
  leave.addEventListener("input", () => {
    const garrison = wholeNumber(leave);
    if (garrison) setTactics({ leave: garrison }, "leave");
    else if (garrison === 0) refuse(leave, "At least 1 army is always left behind.");
  });
  for (const step of box.querySelectorAll("[data-add]")) {
    const change = Number(step.getAttribute("data-add"));
    step.addEventListener("click", () =>
      setTactics({ leave: Math.max(store.ruled.scenario.tactics.leave + change, 1) }),
    );
  }
  for (const field of [fewest, until, leave]) {
    field.addEventListener("focus", () => field.select());
    field.addEventListener("blur", () => setTimeout(() => draw()));
  }
  edition.addEventListener("change", async () => {
    const name = edition.value;
    const { view } = store.state.look;
    awaitedEdition = name;
    const changed = await underEdition(store, name);
    if (awaitedEdition === name) awaitedEdition = "";
    if (!changed) return draw();
    setDice(changed.ruled, { view, also: changed.also });
    if (catalogue.editions[name].modifiers.some((own) => catalogue.modifiers[own].changes_dice))
      find("details", HTMLDetailsElement, box).open = true;
    const lost = changed.replaced.join(", ");
    const undo = { label: "Undo that", run: () => store.set(undone(store.state)) };
    if (lost) toast(`This edition replaces your own rules: ${lost}.`, undo);
  });
  balanced.addEventListener("change", () =>
    setDice(withDice(store.ruled, catalogue.dice[balanced.checked ? "balanced" : "fair"])),
  );
  useBoard.addEventListener("click", () => {
    store.editRules(store.state.work);
    edition.focus();
  });
  for (const side of SIDES) {
    input(side).addEventListener("change", () => {
      const faces = input(side)
        .value.split(/[\s,]+/)
        .filter(Boolean)
        .map(Number);
      if (!faces.every(Number.isInteger))
        return refuse(input(side), "Give the faces of each die, as in 8, 6, 6.");
      setRules({
        [`${side}_dice`]: undefined,
        [`${side}_faces`]: faces.length ? faces : undefined,
      });
    });
  }

  /**
   * Draws the box. A field that is being typed in is left be, unless it is the `refused` one.
   * @param {Element} [refused]
   */
  function draw(refused) {
    const { rules, tactics } = store.ruled.scenario;
    find(".trial", HTMLElement, box).hidden = !store.isTrial;
    useBoard.hidden = !differsFromBoard();
    const listed =
      Object.hasOwn(catalogue.whiles, tactics.attack_while) && document.activeElement !== fewest;
    const choices = Object.entries({ ...catalogue.whiles, [ANOTHER]: "another number of armies…" });
    setOptions(whiles, choices, listed ? tactics.attack_while : ANOTHER);
    otherWhile.hidden = listed;
    if (!listed) setNumber(fewest, Number.parseInt(tactics.attack_while, 10));
    if (tactics.until) setNumber(until, tactics.until);
    else if (until !== document.activeElement) {
      until.value = "";
      until.removeAttribute("aria-invalid");
    }
    setNumber(leave, tactics.leave);
    setOptions(
      edition,
      // A script lists a name such as "2210" first, wherever the server put it.
      Object.entries(catalogue.editions)
        .sort(([name], [other]) => Number(other === "classic") - Number(name === "classic"))
        .map(([name, { title }]) => [name, title]),
      awaitedEdition || editionName(),
    );
    balanced.checked = rules.dice === catalogue.dice.balanced;
    fill(aside, asideNote(store.ruled.stopsAside, catalogue.whiles));
    for (const side of SIDES) {
      const dice = rules[`${side}_dice`];
      const faces = rules[`${side}_faces`]?.slice(0, dice) ?? Array(dice ?? 0).fill(6);
      if (input(side) !== document.activeElement || input(side) === refused)
        input(side).value = faces.join(", ");
    }
    find(".badge", HTMLElement, box).textContent = String(rules.modifiers.length || "");
    drawModifiers(find(".modifiers", HTMLElement, box), store, {
      current: () => store.ruled.scenario.rules.modifiers,
      change: setModifiers,
      countedAlready,
    });
  }

  /**
   * Returns where a modifier already counts in the battles in view, or false if it does not.
   * @param {string} modifier
   */
  function countedAlready(modifier) {
    const { work, look } = store.state;
    if (look.view === "quick")
      return modifiersIn(work.fight).includes(modifier) && "under Modifiers here";
    if (look.view !== "board") return false;
    for (const [name, { modifiers }] of Object.entries(work.scenario.territories))
      if (modifiers?.includes(modifier)) return `at ${translator(store)(name)}`;
    return false;
  }

  /** @param {string[]} modifiers */
  function setModifiers(modifiers) {
    const { title, always } = catalogue.editions[editionName()];
    if (always.every((name) => modifiers.includes(name))) setRules({ modifiers });
    else toast(`${title} always plays with this. Choose another edition to drop it.`);
  }

  if (without) for (const control of box.querySelectorAll(without)) control.remove();
  return draw;
}

/**
 * Returns a sentence on the tactics that Balanced Blitz has set aside, if there are any.
 * @param {Work["stopsAside"]} stops
 * @param {Record<string, string>} whiles
 */
function asideNote(stops, whiles) {
  if (!stops) return "";
  const { attack_while, until } = stops;
  const named = [
    attack_while !== BLANK.tactics.attack_while &&
      `Attack while ${whiles[attack_while] ?? `${attack_while} armies`}`,
    until && `Stop at ${until}`,
  ];
  const list = named.filter(Boolean).join(", and ");
  return `Set aside until Balanced Blitz is off, since a blitz cannot be broken off: ${list}.`;
}
