// The board as an SVG file. It copies what the page has drawn, so the two cannot differ.

import { cells } from "./board.js";
import { element } from "./dom.js";

/** The side of a square in the file. */
const UNIT = 40;
const MARGIN = 24;
const LINE_HEIGHT = 20;
const CHARACTER_WIDTH = 8;
const INK = "#1f2a28";

/** What board.css paints over a square's colour, by the square's class. */
const PATTERNS = {
  wall: '<rect width="40" height="40" fill="#424d49"/>',
  forest:
    '<path d="M10 4l9 16h-18zm20 0l9 16h-18zm-20 20l9 16h-18zm20 0l9 16h-18z" fill="#2c6a38" opacity=".4"/>',
  swamp: '<path d="M0 9h40M0 19h40M0 29h40M0 39h40" stroke="#2a5f7a" stroke-width="3" opacity=".4"/>',
  "ignored-terrain": '<rect width="40" height="40" fill="#f1e9d6" opacity=".55"/>',
  leg: '<circle cx="20" cy="20" r="6.4" fill="none" stroke="#1d4f4a" stroke-width="2"/>',
};

const pixel = new OffscreenCanvas(1, 1).getContext("2d", { willReadFrequently: true });

/**
 * Many programs that show SVG know no `oklch`, so a colour is written as the screen has it.
 * @param {string} colour
 */
function fill(colour) {
  if (!pixel) {
    return `fill="${colour}"`;
  }
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = colour;
  pixel.fillRect(0, 0, 1, 1);
  const [red, green, blue, alpha = 0] = pixel.getImageData(0, 0, 1, 1).data;
  return `fill="rgb(${red},${green},${blue})" fill-opacity="${(alpha / 255).toFixed(2)}"`;
}

/** @param {string} text */
const escaped = (text) => text.replace(/[&<>]/g, (character) => `&#${character.charCodeAt(0)};`);

/** @param {HTMLElement} cell */
function ground(cell) {
  const patterns = Object.entries(PATTERNS).filter(([name]) => cell.classList.contains(name));
  const colour = fill(getComputedStyle(cell).backgroundColor);
  return `<rect width="${UNIT}" height="${UNIT}" ${colour}/>${patterns.map(([, it]) => it).join("")}`;
}

/**
 * Its disc and its number or symbol, where it has them.
 * @param {HTMLElement} cell
 * @param {number} scale From the page's lengths to the file's.
 */
function marker(cell, scale) {
  const { backgroundColor, boxShadow, color, fontSize, fontWeight, left } = getComputedStyle(cell, "::after");
  const radius = UNIT / 2 - Number.parseFloat(left) * scale;
  const ring = /rgb\(.*?\)/.exec(boxShadow)?.[0] ?? "none";
  const disc = `<circle cx="20" cy="20" r="${radius.toFixed(1)}" ${fill(backgroundColor)} stroke="${ring}" stroke-width="2"/>`;
  const size = Number.parseFloat(fontSize) * scale;
  const text = `<text x="20" y="20" dy=".35em" font-size="${size.toFixed(1)}" font-weight="${fontWeight}" ${fill(color)}>${escaped(cell.dataset.text ?? "")}</text>`;
  return (radius < UNIT / 2 ? disc : "") + (cell.dataset.text && size > 0 ? text : "");
}

/**
 * @param {string} role
 * @returns {string[]}
 */
const labels = (role) =>
  [...document.querySelectorAll(`#board [role="${role}"]`)].flatMap((it) => it.textContent || []);

/**
 * @param {string[]} paragraphs
 * @param {number} width
 */
const wrapped = (paragraphs, width) =>
  paragraphs.flatMap(
    (it) => it.match(new RegExp(`\\S.{0,${Math.floor(width / CHARACTER_WIDTH)}}(?= |$)`, "g")) ?? [],
  );

/** @param {string[]} caption Its paragraphs. The first is also the title. */
export function snapshot(caption) {
  const [rows, columns] = [labels("rowheader"), labels("columnheader")];
  const [width, height] = [columns.length * UNIT, rows.length * UNIT];
  const scale = width / element("overlay", SVGSVGElement).getBoundingClientRect().width;
  /** @param {(cell: HTMLElement) => string} draw */
  const layer = (draw) =>
    [...cells.values()].map((cell, at) => {
      const [x, y] = [at % columns.length, Math.floor(at / columns.length)];
      const parts = draw(cell);
      return (
        parts &&
        `<g data-square="${cell.dataset.square}" transform="translate(${x * UNIT} ${y * UNIT})">${parts}</g>\n`
      );
    });
  const line = element("line", SVGPolylineElement);
  const { stroke, strokeWidth } = getComputedStyle(line);
  const textWidth = Math.max(width, 8 * UNIT);
  const lines = wrapped(caption, textWidth);
  const [fileWidth, fileHeight] = [
    textWidth + 2 * MARGIN,
    height + 2.5 * MARGIN + lines.length * LINE_HEIGHT,
  ];
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" role="img" viewBox="${-MARGIN} ${-MARGIN / 2} ${fileWidth} ${fileHeight}" width="${fileWidth}" height="${fileHeight}" font-family="sans-serif" font-size="14" text-anchor="middle" fill="${INK}">\n`,
    `<title>${escaped(caption[0] ?? "")}</title>\n`,
    `<rect x="${-MARGIN}" y="${-MARGIN / 2}" width="${fileWidth}" height="${fileHeight}" fill="#fff"/>\n`,
    '<g class="squares" shape-rendering="crispEdges">\n',
    ...layer(ground),
    `</g>\n<polyline points="${line.getAttribute("points")}" transform="translate(${UNIT / 2} ${height - UNIT / 2}) scale(${UNIT})" fill="none" stroke="${stroke}" stroke-width="${Number.parseFloat(strokeWidth)}" stroke-linejoin="round" opacity=".7"/>\n`,
    '<g class="markers">\n',
    ...layer((cell) => marker(cell, scale)),
    '</g>\n<g class="coordinates">\n',
    ...rows.map((it, at) => `<text x="${-MARGIN / 2}" y="${(at + 0.5) * UNIT}" dy=".35em">${it}</text>\n`),
    ...columns.map((it, at) => `<text x="${(at + 0.5) * UNIT}" y="${height + MARGIN * 0.75}">${it}</text>\n`),
    '</g>\n<g class="caption" text-anchor="start">\n',
    ...lines.map((it, at) => `<text y="${height + MARGIN + (at + 1) * LINE_HEIGHT}">${escaped(it)}</text>\n`),
    "</g>\n</svg>\n",
  ].join("");
}
