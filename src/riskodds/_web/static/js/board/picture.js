/** The board or a chart as a PNG, for friends who do not run it. */

/** @import { Box } from "../types.js" */
import { byId, svg } from "../dom.js";
import { widthOf } from "./labels.js";

// A picture of an SVG cannot see the page's style sheets, so these are written into it.
const STYLES = [
  "fill",
  "fill-opacity",
  "stroke",
  "stroke-width",
  "stroke-opacity",
  "stroke-dasharray",
  "stroke-linecap",
  "stroke-linejoin",
  "paint-order",
  "text-anchor",
  "font-family",
  "font-size",
  "font-weight",
];
const WIDTH = 2400;
const TALLEST = 2400;
const MARGIN = 48;
const CAPTION = { size: 42, leading: 56, weight: 700 };
const WRITTEN = { size: 34, leading: 48, weight: 400 };
const KEY = { size: 30, leading: 52, icon: 38 };

/**
 * Returns a PNG with a caption, the map or chart, its key, and any paragraphs. The page is copied
 * before this returns, so it may be drawn again at once.
 * @param {object} parts
 * @param {SVGSVGElement} parts.root
 * @param {Box} parts.box The part of it that is wanted.
 * @param {Element} parts.key Each icon in it is copied, with the words that follow it.
 * @param {string} parts.caption
 * @param {string[]} parts.written Paragraphs for the foot, such as the orders.
 */
export function picture({ root, box, key: icons, caption, written }) {
  const page = getComputedStyle(document.body);
  const sheet = svg("svg", { width: WIDTH, fill: page.color, "font-family": page.fontFamily });
  const sea = getComputedStyle(byId("stage")).backgroundColor;
  sheet.append(svg("rect", { width: "100%", height: "100%", fill: sea }));

  const top = write(sheet, caption, MARGIN, CAPTION);
  const height = Math.round(Math.min((WIDTH * box.height) / box.width, TALLEST));
  const map = styledCopy(root, { x: 0, y: top, width: WIDTH, height });
  map.setAttribute("viewBox", `${box.x} ${box.y} ${box.width} ${box.height}`);
  for (const ring of map.querySelectorAll(".ring")) ring.remove();
  sheet.append(map);

  const entries = [...icons.querySelectorAll("svg")].map((icon) => {
    const { width, height } = icon.viewBox.baseVal;
    return { icon, width: (KEY.icon * width) / height, text: icon.nextSibling?.textContent ?? "" };
  });
  const key = flow(entries.map(({ width, text }) => width + KEY.size * (widthOf(text) + 1.2)));
  for (const [index, { x, row }] of key.spots.entries()) {
    const { icon, width, text } = entries[index];
    const y = top + height + 16 + row * KEY.leading;
    sheet.append(
      styledCopy(icon, { x, y, width, height: KEY.icon }),
      svg("text", { x: x + width + 10, y: y + KEY.size, "font-size": KEY.size }, text),
    );
  }

  let foot = top + height + key.rows * KEY.leading + MARGIN / 2;
  for (const line of written) foot = write(sheet, line, foot, WRITTEN) + WRITTEN.size / 3;
  foot += MARGIN;
  const signature = { x: WIDTH - MARGIN, y: foot, "font-size": KEY.size, "text-anchor": "end" };
  sheet.append(svg("text", signature, "riskodds"));
  sheet.setAttribute("height", String(foot + MARGIN / 2));
  return asPng(sheet);
}

/**
 * Sets a paragraph on the sheet, and returns how far down it ends.
 * @param {SVGSVGElement} sheet
 * @param {string} text
 * @param {number} top
 * @param {typeof CAPTION} type
 */
function write(sheet, text, top, { size, leading, weight }) {
  const words = text.split(" ").filter(Boolean);
  const { spots, rows } = flow(words.map((word) => size * (widthOf(word) + 0.33)));
  for (let row = 0; row < rows; row++) {
    const line = words.filter((_, index) => spots[index].row === row).join(" ");
    const y = top + size + row * leading;
    sheet.append(svg("text", { x: MARGIN, y, "font-size": size, "font-weight": weight }, line));
  }
  return top + rows * leading;
}

/**
 * Sets things in rows, like words in a paragraph. Returns the spot of each, and the number of rows.
 * @param {number[]} widths
 */
function flow(widths) {
  const spots = [];
  let x = MARGIN;
  let row = 0;
  for (const width of widths) {
    if (x > MARGIN && x + width > WIDTH - MARGIN) {
      x = MARGIN;
      row++;
    }
    spots.push({ x, row });
    x += width;
  }
  return { spots, rows: spots.length ? row + 1 : 0 };
}

/**
 * Returns a copy of an SVG that looks the same without the page's style sheets.
 * @param {SVGSVGElement} root
 * @param {Box} box Where on the sheet it goes.
 */
function styledCopy(root, box) {
  const copy = /** @type {SVGSVGElement} */ (root.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  copy.removeAttribute("style");
  for (const [index, original] of root.querySelectorAll("*").entries()) {
    const style = getComputedStyle(original);
    for (const name of STYLES) copies[index].setAttribute(name, style.getPropertyValue(name));
    copies[index].removeAttribute("style");
  }
  for (const [name, value] of Object.entries(box)) copy.setAttribute(name, String(value));
  return copy;
}

/**
 * @param {SVGSVGElement} sheet
 * @returns {Promise<Blob>}
 */
async function asPng(sheet) {
  const image = new Image();
  const text = new XMLSerializer().serializeToString(sheet);
  image.src = URL.createObjectURL(new Blob([text], { type: "image/svg+xml" }));
  await image.decode();
  const { width, height } = image;
  const canvas = Object.assign(document.createElement("canvas"), { width, height });
  canvas.getContext("2d")?.drawImage(image, 0, 0);
  URL.revokeObjectURL(image.src);
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("No picture was made.")))),
  );
}
