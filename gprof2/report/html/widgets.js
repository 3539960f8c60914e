// The parts that views are built from.  Text only ever enters the page as text.
"use strict";

const ROWS_PER_PAGE = 200;

// TAG may carry classes, as in "td.number".  An attribute that is a function is a listener.
// CHILDREN are nodes, strings or arrays of them; false and null are left out.
function element(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(key, value);
    else if (value !== undefined) node.setAttribute(key, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child) node.append(child);
  }
  return node;
}

const muted = (text) => element("span.muted", {}, text);
const note = (...text) => element("p.note", {}, text);
const badge = (text) => element("span.badge", {}, text);

function section(title, ...children) {
  return element("section", {}, element("h2", {}, title), children);
}

// Each of FIGURES is [label, value, remark].
function tiles(figures) {
  return element("dl.tiles", {}, figures.map(([label, value, remark]) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, value, " ", muted(remark)))));
}

const warnings = (texts) => texts.map((text) => element("p.warning", {}, text));

function functionLink(id, params = {}) {
  const { name, short } = profile.functions[id];
  return element("a.name", { href: href("function", { id, ...params }), title: name },
    short ?? name);
}

// A share of the total, as a figure beside a bar.
function shareBar(cost, kind = "self") {
  const share = shareOf(cost);
  return element("span.share", {}, cost > 0 ? formatShare(share) : muted("–"),
    element(`span.bar.${kind}`, { style: `--share: ${Math.min(share, 1)}` }));
}

const costText = (cost) => (cost > 0 ? formatCost(cost) : muted("–"));
const countText = (count) => (count > 0 ? formatCount(count) : muted("–"));

// A column has a title, a kind ("number", "text" or "place"), cell(row), and perhaps a hint.
// To be sortable it has an id and key(row).
function headingCell(column, content = column.title) {
  return element(`th.${column.kind}`, { scope: "col", title: column.hint }, content);
}

// Long tables come a page at a time.
function table(columns, rows, { headings, firstPage = ROWS_PER_PAGE } = {}) {
  headings ??= columns.map((column) => headingCell(column));
  const body = element("tbody");
  const more = element("button.more", { click: addPage });
  function addPage() {
    const start = body.rows.length;
    for (const row of rows.slice(start, start ? start + ROWS_PER_PAGE : firstPage)) {
      body.append(element("tr", {}, columns.map((column) =>
        element(`td.${column.kind}`, {}, column.cell(row)))));
    }
    more.textContent = `Show more (${formatCount(rows.length - body.rows.length)} left)`;
    more.hidden = body.rows.length === rows.length;
    if (start > 0) body.rows[start].querySelector("a")?.focus();
  }
  addPage();
  if (rows.length === 0) return element("p.card.empty", {}, "None.");
  return element("div.card", {},
    element("table", {}, element("thead", {}, element("tr", {}, headings)), body), more);
}

// A search box that calls UPDATE, and keeps its text in the address.
function searchBox(label, update) {
  const input = element("input", {
    type: "search", placeholder: `${label}  ( / )`, "aria-label": label, spellcheck: "false",
    input() {
      remember("search", input.value);
      update();
    },
  });
  input.value = route().params.get("search") ?? "";
  return input;
}

// A test of whether a text has every word of the search.
function searchTest(input) {
  const words = input.value.toLowerCase().split(/\s+/);
  return (text) => words.every((word) => text.toLowerCase().includes(word));
}

// Numbers sort from the largest, and text from A.
function sortRows(rows, column, isReversed) {
  const direction = (column.kind === "number") === isReversed ? 1 : -1;
  const keyed = rows.map((row) => [column.key(row), row]);
  keyed.sort(([a], [b]) => direction * ((a > b) - (a < b)));
  return { sorted: keyed.map(([, row]) => row), order: direction > 0 ? "ascending" : "descending" };
}

// A table of functions to search, by textOf(row), and to sort, at first by column FIRST_SORT.
function explorer(columns, rows, textOf, firstSort) {
  const input = searchBox("Search names and files", update);
  const count = element("span.muted", { role: "status" });
  const holder = element("div");

  function sortButton(column, reverses) {
    return element("button", {
      "data-sort": column.id,
      click() {
        remember("sort", column.id);
        remember("reverse", reverses && "1");
        update();
        holder.querySelector(`[data-sort="${column.id}"]`).focus();
      },
    }, column.title);
  }

  function update() {
    const { params } = route();
    const columnOf = (id) => columns.find((column) => column.id === id);
    const chosen = columnOf(params.get("sort")) ?? columnOf(firstSort);
    const matches = searchTest(input);
    const found = rows.filter((row) => matches(textOf(row)));
    const { sorted, order } = sortRows(found, chosen, params.has("reverse"));
    const headings = columns.map((column) => headingCell(column,
      column.id && sortButton(column, column === chosen && !params.has("reverse"))));
    headings[columns.indexOf(chosen)].setAttribute("aria-sort", order);
    count.textContent = (found.length < rows.length ? `${formatCount(found.length)} of ` : "")
      + plural(rows.length, "function");
    holder.replaceChildren(table(columns, sorted, { headings }));
  }

  update();
  return [element("div.toolbar", {}, input, count), holder];
}
