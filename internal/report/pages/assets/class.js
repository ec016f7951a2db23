// @ts-check
"use strict";

const grid = /** @type {HTMLTableElement} */ (document.getElementById("grid"));
const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const shown = /** @type {HTMLOutputElement} */ (document.getElementById("shown"));
const finder = /** @type {HTMLElement} */ (document.getElementById("finder"));
const headings = [...grid.rows[0].cells];
const rows = [...grid.tBodies[0].rows];
const collator = new Intl.Collator(undefined, { numeric: true });

/** @type {Record<string, string>} Letters that Unicode does not take apart. */
const plainLetters = { ß: "ss", æ: "ae", œ: "oe", ø: "o", ł: "l", đ: "d", ð: "d", þ: "th", ı: "i", ħ: "h", ς: "σ", "’": "'" };

/** @type {Record<string, number>} */
const statusOrder = { fail: 0, open: 1, note: 2, pass: 3 };

/**
 * Drops case and accents.
 * @param {string} text
 * @returns {string}
 */
function fold(text) {
  const bare = text.normalize("NFKD").toLowerCase().replace(/\p{M}/gu, "");
  return [...bare].map((letter) => plainLetters[letter] ?? letter).join("");
}

/**
 * Returns what a cell is sorted by, or undefined if it has no value.
 * @param {HTMLTableCellElement} cell
 * @returns {string | number | undefined}
 */
function sortKey(cell) {
  const key = cell.dataset.key;
  if (key === undefined) return statusOrder[cell.className];
  return cell.cellIndex === 0 ? key : Number(key);
}

/**
 * Sorts by a column, or reverses it. Rows without a value stay last, since no mark is not a low mark.
 * @param {HTMLTableCellElement} heading
 */
function sortBy(heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  for (const other of headings) other.removeAttribute("aria-sort");
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const keyed = rows.map((row) => ({ row, key: sortKey(row.cells[heading.cellIndex]) }));
  keyed.sort(({ key: a }, { key: b }) => {
    if (a === undefined || b === undefined) return Number(a === undefined) - Number(b === undefined);
    return sign * (typeof a === "string" ? collator.compare(a, String(b)) : a - Number(b));
  });
  grid.tBodies[0].append(...keyed.map(({ row }) => row));
}

const searchable = rows.map((row) => fold(row.dataset.search ?? ""));

/** Keeps the rows that have every word searched for, in any order. */
function filter() {
  const words = fold(search.value).split(/[\s,]+/).filter(Boolean);
  rows.forEach((row, i) => (row.hidden = !words.every((word) => searchable[i].includes(word))));
  shown.value = words.length ? `${rows.filter((row) => !row.hidden).length} of ${rows.length}` : "";
}

for (const heading of headings) heading.addEventListener("click", () => sortBy(heading));
search.addEventListener("input", filter);
finder.hidden = false;
