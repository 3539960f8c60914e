// Tables that come a page at a time, give way on a narrow screen, and can be searched and sorted.
"use strict";

const ROWS_PER_PAGE = 200;

// As style.css has them.  Bars give way first, then the columns from the highest SPARE down.
const SHEDDING = ["bars", "spare-4", "spare-3", "spare-2", "spare-1"];

// A column has a title, a kind ("number", "text" or "place"), cell(row), and perhaps a hint and a
// spare.  To be sortable it has an id and key(row).
const cellClasses = (column) => column.kind + (column.spare ? `.spare-${column.spare}` : "");

function headingCell(column, content = column.title) {
  return element(`th.${cellClasses(column)}`, { scope: "col", title: column.hint }, content);
}

// Take the minor columns from each table under ROOT, until its text has the room that it needs.
function fitTables(root) {
  const tables = [...root.querySelectorAll("table")];
  for (const node of tables) node.className = "";
  for (const minor of SHEDDING) {
    for (const node of tables.filter((each) => each.offsetWidth > each.parentNode.clientWidth)) {
      node.classList.add(`without-${minor}`);
    }
  }
}

// A column that is false is left out.  KEY names the table among those of its view.
function table(key, allColumns, rows, { heading = headingCell, firstPage = ROWS_PER_PAGE } = {}) {
  if (rows.length === 0) return element("p.card.empty", {}, "None.");
  const columns = allColumns.filter(Boolean);
  const body = element("tbody");
  const more = element("button.more", {
    click() {
      const start = body.rows.length;
      step.opened.set(key, start + ROWS_PER_PAGE);
      fill();
      fitTables(card);
      body.rows[start].querySelector("a")?.focus();
    },
  });
  function fill() {
    for (const row of rows.slice(body.rows.length, step.opened.get(key) ?? firstPage)) {
      body.append(element("tr", {}, columns.map((column) =>
        element(`td.${cellClasses(column)}`, {}, column.cell(row)))));
    }
    more.textContent = `Show more (${formatCount(rows.length - body.rows.length)} left)`;
    more.hidden = body.rows.length === rows.length;
  }
  const head = element("thead", {}, element("tr", {}, columns.map((column) => heading(column))));
  const card = element("div.card", {}, element("table", {}, head, body), more);
  fill();
  return card;
}

// Numbers sort from the largest, and text from A.
function sortRows(rows, column, isReversed) {
  const direction = (column.kind === "number") === isReversed ? 1 : -1;
  const keys = rows.map(column.key);
  const places = idsOf(rows)
    .sort((a, b) => direction * ((keys[a] > keys[b]) - (keys[a] < keys[b])));
  return {
    sorted: places.map((place) => rows[place]),
    order: direction > 0 ? "ascending" : "descending",
  };
}

// A table of functions to search, by textOf(row), and to sort, at first by column FIRST_SORT.
// The rows INLINED appear only when they are searched for.
function explorer(columns, rows, { textOf, firstSort, inlined = [] }) {
  const input = searchBox("Search names, files and folders", change);
  const count = element("span.muted", { role: "status" });
  const holder = element("div");

  function change() {
    step.opened.delete("explorer");
    update();
    fitTables(holder);
  }

  function sortButton(column, reverses) {
    return element("button", {
      "data-sort": column.id,
      click() {
        remember("sort", column.id);
        remember("reverse", reverses && "1");
        change();
        holder.querySelector(`[data-sort="${column.id}"]`).focus();
      },
    }, column.title);
  }

  function update() {
    const { params } = route();
    const columnOf = (id) => columns.find((column) => column.id === id);
    const chosen = columnOf(params.get("sort")) ?? columnOf(firstSort);
    const matches = searchTest(input);
    const search = (among) => among.filter((row) => matches(textOf(row)));
    const [found, copies] = input.value.trim() ? [search(rows), search(inlined)] : [rows, []];
    const { sorted, order } = sortRows(found.concat(copies), chosen, params.has("reverse"));
    function heading(column) {
      const cell = headingCell(column,
        column.id && sortButton(column, column === chosen && !params.has("reverse")));
      if (column === chosen) cell.setAttribute("aria-sort", order);
      return cell;
    }
    count.textContent = (found.length < rows.length ? `${formatCount(found.length)} of ` : "")
      + plural(rows.length, "function")
      + (copies.length > 0 ? `, and ${formatCount(copies.length)} inlined` : "");
    holder.replaceChildren(table("explorer", columns, sorted, { heading }));
  }

  update();
  return [element("div.toolbar", {}, input, count), holder];
}
