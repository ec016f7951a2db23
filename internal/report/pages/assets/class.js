// @ts-check
"use strict";

const grid = /** @type {HTMLTableElement} */ (document.getElementById("grid"));
const search = /** @type {HTMLInputElement} */ (document.getElementById("search"));
const shown = /** @type {HTMLOutputElement} */ (document.getElementById("shown"));
const finder = /** @type {HTMLElement} */ (document.getElementById("finder"));
const controls = [.../** @type {NodeListOf<HTMLInputElement | HTMLSelectElement>} */ (finder.querySelectorAll("[name]"))];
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
 * Sorts by a column. Rows without a value stay last, since no mark is not a low mark.
 * @param {HTMLTableCellElement} heading
 * @param {number} sign
 */
function sortBy(heading, sign) {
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

/** Keeps the rows that fit every control, and have every word searched for, in any order. */
function filter() {
  const chosen = Object.fromEntries(controls.filter((c) => c.value.trim()).map((c) => [c.name, c.value]));
  const words = fold(search.value).split(/[\s,]+/).filter(Boolean);
  const facets = ["status", "rule", "group"].filter((name) => chosen[name]).map((name) => `${name}=${chosen[name]}`);
  const [from, to] = [chosen.from, chosen.to].map((bound) => parseFloat(bound?.replace(",", ".")));
  rows.forEach((row, i) => {
    const own = row.dataset.facets?.split(" ") ?? [];
    const mark = Number(row.cells[1].dataset.key);
    const inRange = (isNaN(from) || mark >= from) && (isNaN(to) || mark <= to);
    row.hidden = !(inRange && facets.every((f) => own.includes(f)) && words.every((w) => searchable[i].includes(w)));
  });
  shown.value = Object.keys(chosen).length ? `${rows.filter((row) => !row.hidden).length} of ${rows.length}` : "";
  remember(chosen);
}

/**
 * Keeps the filter and the order in the address, so that Back and Reload find them.
 * @param {Record<string, string>} chosen
 */
function remember(chosen) {
  const query = new URLSearchParams(chosen);
  const sorted = headings.find((heading) => heading.hasAttribute("aria-sort"));
  if (sorted) query.set("sort", (sorted.ariaSort === "descending" ? "-" : "") + (sorted.cellIndex + 1));
  const address = new URL(location.href);
  address.search = String(query);
  try {
    if (address.href !== location.href) history.replaceState(null, "", address);
  } catch {
    // Some browsers refuse this to a file, whose filter then lasts only for the visit.
  }
}

for (const heading of headings) {
  heading.addEventListener("click", () => {
    sortBy(heading, heading.ariaSort === "ascending" ? -1 : 1);
    filter();
  });
}
const asked = new URLSearchParams(location.search);
for (const control of controls) {
  const value = asked.get(control.name) ?? "";
  // A choice that nobody fits any more must show nobody, and not everyone.
  if (control instanceof HTMLSelectElement && ![...control.options].some((option) => option.value === value)) {
    control.add(new Option("Nobody is left", value));
  }
  control.value = value;
}
const order = Number(asked.get("sort"));
if (headings[Math.abs(order) - 1]) sortBy(headings[Math.abs(order) - 1], Math.sign(order));
finder.addEventListener("input", filter);
finder.hidden = false;
filter();
