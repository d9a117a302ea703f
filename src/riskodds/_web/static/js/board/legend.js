/** The key to an imported map: its continents, and how its borders are drawn. */

/** @import { GameMap, Layout } from "../types.js" */
import { byId, fill, html } from "../dom.js";

/**
 * @param {Layout} layout
 * @param {GameMap} map
 */
export function drawLegend({ places, lanes }, { territories, continents }) {
  byId("legend").hidden = lanes.length > 0;
  const hues = new Map(
    territories.map(({ name, continent }) => [continent, places.get(name)?.hue]),
  );
  const rows = continents.map(({ name, bonus }) =>
    html("li", { "--hue": hues.get(name) }, `${name} (${bonus})`),
  );
  fill(byId("continents"), ...rows);
}
