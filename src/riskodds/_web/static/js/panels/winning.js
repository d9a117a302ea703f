/** The controls for how the game is won, and for what a capital brings. */

/** @import { Store } from "../store.js" */
/** @import { Scenario } from "../types.js" */
import { byId, find, setNumber, setOptions, wholeNumber } from "../dom.js";
import { withGame } from "../state/setup.js";
import { editionOf } from "../state/trials.js";
import { toast } from "../toast.js";

/** The list's one choice for every share of the map. It starts at the online game's. */
const USUAL_SHARE = "70%";

/**
 * Sets up the controls, and returns the function that draws them.
 * @param {Store} store
 * @returns {() => void}
 */
export function winningBox(store) {
  const way = find("#win-by", HTMLSelectElement);
  const share = find("#win-share", HTMLInputElement);
  const income = find("#capital-income", HTMLInputElement);
  /** @type {(change: Scenario["game"], run?: string) => void} */
  const setGame = (change, run) => store.editScenario(withGame(store.scenario, change), run);

  way.addEventListener("change", () => setGame({ win_by: way.value }, "way to win"));
  // The 7 on the way to 75 would end the game, so a share counts only once it is all typed.
  share.addEventListener("change", () => {
    const percent = Number(share.value.replace("%", "").replace(",", "."));
    if (percent >= 1 && percent <= 100) setGame({ win_by: `${percent}%` });
    else toast("A share of the map is from 1% to 100%.");
    share.value = wayInUse();
  });
  income.addEventListener("input", () => {
    const armies = wholeNumber(income);
    if (armies !== null) setGame({ capital_income: armies }, "capital income");
  });
  income.addEventListener("blur", () => store.look({}));
  for (const field of [share, income]) field.addEventListener("focus", () => field.select());

  /** Returns the way that was chosen, or else the one that the engine finds for this board. */
  const wayInUse = () => store.scenario.game?.win_by ?? store.board.answer?.winning.way ?? "world";

  return () => {
    const isShare = wayInUse().endsWith("%");
    const chosen = isShare ? USUAL_SHARE : wayInUse();
    setOptions(way, Object.entries(store.catalogue.ways_to_win), chosen);
    byId("win-share-label").hidden = !isShare;
    if (share.defaultValue !== wayInUse()) {
      share.defaultValue = wayInUse();
      share.value = wayInUse();
    }
    const edition = store.catalogue.editions[editionOf(store.scenario)];
    setNumber(income, store.scenario.game?.capital_income ?? edition.capital_income);
  };
}
