// A function's source, with heat by line.
"use strict";

// A stretch without cost is folded away if it is longer than this.
const LONGEST_COLD_STRETCH = 12;

// The columns of figures for the lines IDS, and the heat of a cost among them.
function figureColumns(ids) {
  const hottest = ids.reduce((most, id) => Math.max(most, weightOf(id)), 0);
  const makesCalls = ids.some((id) => lines.calls[id] > 0 || lines.old_calls?.[id] > 0);
  const format = isCompared() ? (cost) => formatCost(perRun(cost)) : formatShare;
  const heat = (cost) => (cost > 0 ? Math.sqrt(Math.min(cost / hottest, 1)) : 0);
  // Inlined library code is charged to the user's line, so on its own it is in parentheses.
  const self = (title, charged, own, spare) => ({
    title, kind: "number.self", spare, hint: "On this line, with the library code inlined there",
    cell: (id) => (charged[id] > 0 ? format(charged[id]) : own[id] > 0 && `(${format(own[id])})`),
    cost: (id) => charged[id] || own[id], heat: (id) => heat(charged[id]),
  });
  const total = (title, costs, spare) => ({
    title, kind: "number.total", spare,
    hint: `With what the line inlined and called. ${basisCaption()}`,
    cell: (id) => costs[id] > 0 && format(costs[id]),
    cost: (id) => costs[id], heat: (id) => heat(costs[id]),
  });
  const calls = (title, counts) => makesCalls && {
    title, kind: "number.muted", spare: 3, hint: "Made from the line",
    cell: (id) => counts[id] > 0 && formatCount(perRun(counts[id])),
  };
  const columns = !isCompared()
    ? [self("Self", lines.charged, lines.self), total("Total", lines.total),
      calls("Calls", lines.calls)]
    : [self("Self before", lines.old_charged, lines.old_self),
      self("Self after", lines.charged, lines.self),
      total("Total before", lines.old_total, 2), total("Total after", lines.total, 2),
      calls("Calls before", lines.old_calls), calls("Calls after", lines.calls)];
  return { columns: columns.filter(Boolean), heat };
}

// Where a line's total went, by the sites IDS.  The first is shown until the others are asked for.
function calleeLinks(ids) {
  const key = `callees ${sites.from[ids[0]]}`;
  const link = (site) => element("span", {}, "→ ", isInlined(sites.callee[site]) && "inlined ",
    functionLink(sites.callee[site]),
    step.opened.has(key) && sites.total[site] > 0 && ` ${formatShare(sites.total[site])}`);
  if (step.opened.has(key)) return element("span.callees.all", {}, ids.map(link));
  function expand() {
    step.opened.set(key, true);
    const all = calleeLinks(ids);
    node.replaceWith(all);
    all.querySelectorAll("a")[1].focus();
  }
  const node = element("span.callees", {}, link(ids[0]),
    ids.length > 1 && element("button", { click: expand }, ` and ${ids.length - 1} more`));
  return node;
}

// How the figures of line ID here make up those that the summary gives for it.
function lineRemarks(id) {
  function sum(column, what) {
    const copies = copiesOf(id, column);
    const others = copies.filter((copy) => copy !== id);
    const whole = copies.reduce((cost, copy) => cost + column[copy], 0);
    const links = others.map((copy) =>
      [functionLink(lines.function[copy], lineHref(copy)), ` ${formatShare(column[copy])}`]);
    return element("div", {}, `${what}: ${formatShare(column[id])}`, others.length > 0 && [
      ` here, of ${formatShare(whole)} in all copies of this line. The others are in `,
      commaList(links)], ".");
  }
  return [
    copiesOf(id, lines.charged).some((copy) => copy !== id) && sum(lines.charged, "Self"),
    lines.library[id] > 0 && sum(lines.library, "Library code, inlined or called"),
  ].filter(Boolean);
}

// Choosing a line leaves the listing as it is.
function numberLink(address, number) {
  return element("a", {
    href: address,
    tabindex: -1,
    click(event) {
      if (event.ctrlKey || event.metaKey || event.shiftKey) return;
      event.preventDefault();
      const { top } = event.target.closest("tr").getBoundingClientRect();
      go(address, { opened: new Map(step.opened), top });
    },
  }, String(number));
}

// A SHEET is what the rows of one function share: its id, the columns and their heat, the sites
// by line, and the entry that the address names.
function sourceRow(sheet, id, number, ...code) {
  const figures = sheet.columns.map((column) => element(`td.${cellClasses(column)}`, {
    style: column.heat && `--heat: ${column.heat(id)}`,
    title: column.cost?.(id) > 0 ? formatCost(perRun(column.cost(id))) : undefined,
  }, column.cell(id)));
  return element("tr", { style: `--heat: ${sheet.heat(lines.total[id])}` }, figures,
    element("td.number.muted.line", {}, number), element("td.code", {}, code));
}

function strayRow(sheet, id) {
  const text = oldText(id);
  return sourceRow(sheet, id, `was ${lines.old_line[id]}`,
    text === undefined ? muted("A line of the older build, near here") : element("del", {}, text));
}

function entryRows(sheet, file, entry) {
  const { number, id, strays } = entry;
  const row = sourceRow(sheet, id,
    number > 0 && numberLink(functionHref(sheet.id, file, number), number),
    sourceLine(file, number), sheet.sites.has(id) && calleeLinks(sheet.sites.get(id)));
  const rows = [row, ...strays.map((stray) => strayRow(sheet, stray))];
  if (entry !== sheet.chosen) return rows;
  row.classList.add("chosen");
  const remarks = id === undefined ? [] : lineRemarks(id);
  if (remarks.length > 0) rows.splice(1, 0, spanningRow(sheet, "remark", remarks));
  return rows;
}

function spanningRow(sheet, kind, content) {
  return element(`tr.${kind}`, {},
    sheet.columns.map((column) => element(`td.${cellClasses(column)}`)),
    element("td.line"), element("td", {}, content));
}

// The rows of ENTRIES, which follow PREVIOUS, with a mark wherever text is left out.
function stretchRows(sheet, file, entries, previous) {
  return entries.flatMap((entry, index) => {
    const skips = entry.number > (entries[index - 1] ?? previous)?.number + 1
      && profile.files[file].excerpts.length > 0;
    const rows = entryRows(sheet, file, entry);
    return skips ? [spanningRow(sheet, "fold", "⋯"), ...rows] : rows;
  });
}

// The same for cold entries: one row that stands for them all, until it is pressed.
function foldedRows(sheet, file, entries, previous) {
  const key = `fold ${file} ${entries[0].number}`;
  if (entries.length <= LONGEST_COLD_STRETCH || step.opened.has(key)
    || entries.includes(sheet.chosen)) {
    step.opened.set(key, true);
    return stretchRows(sheet, file, entries, previous);
  }
  function unfold() {
    step.opened.set(key, true);
    const rows = stretchRows(sheet, file, entries, previous);
    const fragment = new DocumentFragment();
    rows.forEach((each) => fragment.append(each));
    const first = fragment.querySelector("a");
    row.replaceWith(fragment);
    first.focus({ preventScroll: true });
  }
  const row = spanningRow(sheet, "fold",
    element("button", { click: unfold }, `Show ${plural(entries.length, "line")}`));
  return row;
}

function listingRows(sheet, { file, entries }) {
  const rows = [];
  for (let start = 0, end = 0; start < entries.length; start = end) {
    const { isWarm } = entries[start];
    while (entries[end]?.isWarm === isWarm) end++;
    rows.push((isWarm ? stretchRows : foldedRows)(
      sheet, file, entries.slice(start, end), entries[start - 1]));
  }
  return rows;
}

function sourceCard(sheet, listing) {
  const { file, isOwn, entries } = listing;
  const title = isOwn ? "" : file === NONE ? "Code that has no line" : "Inlined from";
  const headings = [...sheet.columns, { title: "Line", kind: "number" }]
    .map((column) => headingCell(column));
  return element("div.card.source", {},
    element("h3", {}, title, " ", muted(pathOf(file)), fileBadge(file)),
    entries.length === 0
      ? element("p.empty", {}, `It starts on line ${functions.line[sheet.id]}. No line has a cost.`)
      : element("table", {}, element("thead", {}, element("tr", {}, headings, element("td"))),
        element("tbody", {}, listingRows(sheet, listing))));
}

// The source of function ID, whose lines are IDS.  CHOSEN is a file and a number, or undefined.
function sourceSection(id, ids, chosen) {
  const listings = listingsOf(id, ids, chosen);
  if (listings.every(({ file }) => file === NONE)) {
    return section("Source", note("There is no debug data for this function."));
  }
  const isShown = (site) => lines.function[sites.from[site]] === id
    && (sites.total[site] > 0 || sites.count[site] > 0);
  const entries = listings.filter(({ file }) => file === chosen?.file)
    .flatMap((listing) => listing.entries).filter(({ number }) => number === chosen.number);
  const sheet = {
    id,
    ...figureColumns(ids),
    sites: groupBy(ranked(idsOf(sites, isShown), sites.total, sites.count),
      (site) => sites.from[site]),
    chosen: entries.find((entry) => entry.id !== undefined) ?? entries[0],
  };
  return section("Source", listings.map((listing) => sourceCard(sheet, listing)),
    ids.some((line) => lines.self[line] > 0 && lines.charged[line] === 0)
      && note("A figure in parentheses is part of the Self of your line that inlined it."));
}
