/** The board as a PNG, for friends who do not run it. */

/** @import { Box } from "../types.js" */
import { byId } from "../dom.js";

// A picture of an SVG cannot see the page's style sheets, so these are written into it.
const STYLES = [
  ...["fill", "fill-opacity", "stroke", "stroke-width", "stroke-opacity", "stroke-dasharray"],
  ...["stroke-linecap", "stroke-linejoin", "paint-order", "text-anchor"],
  ...["font-family", "font-size", "font-weight"],
];
const WIDTH = 2400;
const TALLEST = 2400;
const KEY = { Conquered: "won", Repelled: "lost", Unreached: "unreached" };

/**
 * @param {SVGSVGElement} root
 * @param {Box} box
 * @param {string} caption
 * @returns {Promise<Blob>}
 */
export async function picture(root, box, caption) {
  const scale = Math.min(WIDTH / box.width, TALLEST / box.height);
  const [width, height] = [box.width * scale, box.height * scale];
  const image = new Image();
  image.src = URL.createObjectURL(new Blob([standalone(root, box)], { type: "image/svg+xml" }));
  await image.decode();

  const canvas = Object.assign(document.createElement("canvas"), {
    width: WIDTH,
    height: height + 170,
  });
  const pen = canvas.getContext("2d");
  if (!pen) throw new Error("This browser cannot draw pictures.");
  const page = getComputedStyle(document.body);
  pen.fillStyle = getComputedStyle(byId("stage")).backgroundColor;
  pen.fillRect(0, 0, canvas.width, canvas.height);
  pen.drawImage(image, (WIDTH - width) / 2, 110, width, height);
  URL.revokeObjectURL(image.src);
  pen.fillStyle = page.color;
  pen.font = `600 42px ${page.fontFamily}`;
  pen.fillText(caption, 40, 72, WIDTH - 80);
  pen.font = `28px ${page.fontFamily}`;
  pen.fillText("riskodds", WIDTH - 160, canvas.height - 26);
  Object.entries(root.querySelector(".pies g") ? KEY : {}).forEach(([label, kind], index) => {
    const swatch = byId("pie-key").querySelector(`.${kind}`);
    pen.fillStyle = page.color;
    pen.fillText(label, 80 + 230 * index, canvas.height - 26);
    if (swatch) pen.fillStyle = getComputedStyle(swatch, "::before").backgroundColor;
    pen.fillRect(40 + 230 * index, canvas.height - 50, 28, 28);
  });
  return new Promise((resolve, reject) =>
    canvas.toBlob((blob) => (blob ? resolve(blob) : reject(new Error("No picture was made.")))),
  );
}

/**
 * @param {SVGSVGElement} root
 * @param {Box} box
 */
function standalone(root, { x, y, width, height }) {
  const copy = /** @type {SVGSVGElement} */ (root.cloneNode(true));
  const copies = copy.querySelectorAll("*");
  copy.querySelector(".continents")?.remove();
  copy.removeAttribute("style");
  for (const [index, original] of root.querySelectorAll("*").entries()) {
    const style = getComputedStyle(original);
    for (const name of STYLES) copies[index].setAttribute(name, style.getPropertyValue(name));
    copies[index].removeAttribute("style");
  }
  for (const [name, value] of Object.entries({
    viewBox: `${x} ${y} ${width} ${height}`,
    width,
    height,
  })) {
    copy.setAttribute(name, String(value));
  }
  return new XMLSerializer().serializeToString(copy);
}
