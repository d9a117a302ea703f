/** The quick battle's numbers: a row for each attacking stack, and for each territory. */

/** @import { Fight } from "./state/fight.js" */
/** @import { Store } from "./store.js" */
import { button, byId, fill, find, html, setDisabled, setNumber, wholeNumber } from "./dom.js";
import { drawModifiers, inEveryBattle } from "./modifiers.js";
import { withStack, withStage } from "./state/fight.js";

/**
 * @param {Store} store
 * @returns {(rolling: number | undefined) => void} Draws them, marking the stack that rolls next.
 */
export function armiesForm(store) {
  const [stacks, path] = [byId("quick-stacks"), byId("quick-path")];
  const currentFight = () => store.state.work.fight;
  /** @type {(fight: Fight, run?: string) => void} */
  const change = (fight, run) => store.edit({ fight }, run);

  /**
   * Returns a labelled count of armies, between buttons for one fewer and one more.
   * @param {string} side
   * @param {number} index
   * @param {number} least
   * @param {(armies: number) => Fight} edit
   */
  function stepper(side, index, least, edit) {
    const name = index ? `${side} ${index + 1}` : side;
    const id = `quick-${side.toLowerCase()}-${index}`;
    const input = html("input", { id, inputmode: "numeric", autocomplete: "off" });
    input.addEventListener("focus", () => input.select());
    // Leaving a field ends its run of digits, and puts back a number that was rubbed out.
    input.addEventListener("blur", () => setTimeout(() => store.look({})));
    input.addEventListener("input", () => {
      const armies = wholeNumber(input);
      if (armies !== null) change(edit(armies), id);
    });
    /** @type {(step: number, sign: string, words: string) => HTMLElement} */
    const nudge = (step, sign, words) => {
      const onclick = () => change(edit(Math.max((wholeNumber(input) ?? least) + step, least)));
      return html("button", { "aria-label": `${name}: ${words}`, onclick }, sign);
    };
    const controls = [nudge(-1, "−", "one fewer"), input, nudge(1, "+", "one more")];
    return html(
      "div",
      { class: "field" },
      html("label", { for: id }, name),
      html("div", { class: "stepper" }, ...controls),
    );
  }

  /** @param {number} index */
  const stackRow = (index) =>
    stepper("Attackers", index, 1, (armies) => withStack(currentFight(), index, armies));

  /** @param {number} index */
  const stageRow = (index) =>
    html(
      "div",
      {},
      stepper("Defenders", index, 0, (defenders) =>
        withStage(currentFight(), index, { defenders }),
      ),
      html("details", { class: "fold" }, html("summary"), html("div", { class: "modifiers" })),
    );

  /** @type {(id: string, edit: (fight: Fight) => Fight, box?: HTMLElement) => void} */
  const onPress = (id, edit, box) =>
    button(id).addEventListener("click", () => {
      change(edit(currentFight()));
      box?.lastElementChild?.querySelector("input")?.focus();
    });
  onPress("quick-add-stack", (fight) => withStack(fight, fight.stacks.length, 5), stacks);
  onPress("quick-remove-stack", (fight) => withStack(fight, fight.stacks.length - 1, null));
  onPress("quick-add", (fight) => withStage(fight, fight.stages.length, {}), path);
  onPress("quick-remove", (fight) => withStage(fight, fight.stages.length - 1, null));

  return (rolling) => {
    const fight = currentFight();
    for (const [index, row] of rows(stacks, fight.stacks.length, stackRow)) {
      setNumber(find("input", HTMLInputElement, row), fight.stacks[index]);
      row.classList.toggle("rolling", index === rolling);
    }
    for (const [index, row] of rows(path, fight.stages.length, stageRow)) {
      const { defenders, modifiers } = fight.stages[index];
      setNumber(find("input", HTMLInputElement, row), defenders);
      const chosen = html("span", { class: "badge" }, modifiers.join(", ") || null);
      fill(find("summary", HTMLElement, row), "Modifiers here, such as a capital ", chosen);
      drawModifiers(find(".modifiers", HTMLElement, row), store, {
        current: () => currentFight().stages[index].modifiers,
        change: (modifiers) => change(withStage(currentFight(), index, { modifiers })),
        countedAlready: inEveryBattle(store),
      });
    }
    setDisabled(button("quick-remove-stack"), fight.stacks.length === 1);
    setDisabled(button("quick-remove"), fight.stages.length === 1);
  };
}

/**
 * Makes `box` hold so many rows, and returns them with their indexes. Those already there stay,
 * since someone may be typing in one.
 * @param {HTMLElement} box
 * @param {number} count
 * @param {(index: number) => HTMLElement} make
 */
function rows(box, count, make) {
  while (box.children.length < count) box.append(make(box.children.length));
  for (const row of [...box.children].slice(count)) {
    if (row.contains(document.activeElement))
      box.children[count - 1].querySelector("input")?.focus();
    row.remove();
  }
  return [...box.children].entries();
}
