// A function's source, with heat by line.
"use strict";

const CONTEXT_LINES = profile.context_lines;
// A stretch without cost is folded away if it is longer than this.
const LONGEST_COLD_STRETCH = 12;
// In a function with many lines, those below this share of it count as cold.
const FEW_LINES = 40;
const LEAST_WARM_SHARE = 0.002;

// The text of a line, or undefined if the report does not hold it.
function sourceLine(fileId, number) {
  const file = profile.files[fileId];
  if (!file) return undefined;
  file.text ??= new Map(file.excerpts.flatMap(({ first, lines }) =>
    lines.map((text, index) => [first + index, text])));
  return file.text.get(number);
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    if (!groups.has(keyOf(item))) groups.set(keyOf(item), []);
    groups.get(keyOf(item)).push(item);
  }
  return groups;
}

const sitesByLine = groupBy(profile.sites, (site) => site.line);

function calleeLinks(lineId) {
  const sites = [...(sitesByLine.get(lineId) ?? [])]
    .sort((a, b) => b.total[shown] - a.total[shown] || b.calls - a.calls);
  return sites.length > 0 && element("span.callees", {}, "→ ", functionLink(sites[0].callee),
    sites.length > 1 && ` and ${sites.length - 1} more`);
}

// LINE_ID is undefined for a line that is only context.  HOTTEST is the cost of full heat.
function sourceRow(fileId, number, lineId, hottest) {
  const line = profile.lines[lineId];
  const [self, total] = line ? [line.self[shown], line.total[shown]] : [0, 0];
  const heat = (cost) => `--heat: ${cost > 0 ? Math.sqrt(Math.min(cost / hottest, 1)) : 0}`;
  const figure = (cost, kind) => element(`td.number.${kind}`,
    { style: heat(cost), title: cost > 0 ? formatCost(cost) : undefined },
    cost > 0 && formatShare(shareOf(cost)));
  return element("tr", { id: line && `line-${lineId}`, style: heat(total) },
    figure(self, "self"), figure(total, "total"),
    element("td.number.muted", {}, line?.calls > 0 && formatCount(line.calls)),
    element("td.number.muted.line", {}, number > 0 && String(number)),
    element("td.code", {}, sourceLine(fileId, number), line && calleeLinks(lineId)));
}

// Stands for the lines NUMBERS, until it is pressed.
function foldRow(numbers, rowOf) {
  const unfold = () => {
    const rows = numbers.map(rowOf);
    const fragment = new DocumentFragment();
    rows.forEach((each) => fragment.append(each));
    row.replaceWith(fragment);
    rows[0].tabIndex = -1;
    rows[0].focus({ preventScroll: true });
  };
  const row = element("tr.fold", {}, element("td", { colspan: 4 }), element("td", {},
    numbers.length > 0
      ? element("button", { click: unfold }, `Show ${plural(numbers.length, "line")}`) : "⋯"));
  return row;
}

// The line numbers ANCHORS, with their context, and with any gap of up to REACH filled in.
function linesAround(fileId, anchors, reach) {
  const numbers = new Set(anchors);
  for (const [index, anchor] of anchors.entries()) {
    const next = anchors[index + 1] ?? anchor;
    const last = next - anchor <= reach ? Math.max(next, anchor + CONTEXT_LINES)
      : anchor + CONTEXT_LINES;
    for (let number = anchor - CONTEXT_LINES; number <= last; number++) {
      if (sourceLine(fileId, number) !== undefined) numbers.add(number);
    }
  }
  return [...numbers].sort((a, b) => a - b);
}

// The lines up to START, a function's first with code, back to a blank one or a closing brace.
function headingLines(fileId, start) {
  const numbers = [start];
  while (numbers.length <= profile.heading_lines
    && /^\s*[^\s}]/.test(sourceLine(fileId, numbers[0] - 1) ?? "")) {
    numbers.unshift(numbers[0] - 1);
  }
  return numbers;
}

// The lines of a function that starts at START and has code on ANCHORS, without the context that
// belongs to its neighbours.
function bodyLines(fileId, start, anchors) {
  const heading = headingLines(fileId, start);
  const sorted = [...heading, ...anchors].sort((a, b) => a - b);
  const numbers = linesAround(fileId, sorted, profile.longest_gap);
  const end = numbers.find((number) =>
    number >= sorted[sorted.length - 1] && sourceLine(fileId, number)?.startsWith("}"));
  return numbers.filter((number) => number >= sorted[0] && number <= (end ?? Infinity));
}

// The rows for LINE_IDS, which are in one file.  START is the function's first line, if here.
function sourceRows(fileId, lineIds, start, isWarm, hottest) {
  const numbersOf = (ids) => ids.map((id) => profile.lines[id].line);
  const idAt = new Map(lineIds.map((id) => [profile.lines[id].line, id]));
  const rowOf = (number) => sourceRow(fileId, number, idAt.get(number), hottest);
  const listed = start ? bodyLines(fileId, start, numbersOf(lineIds))
    : linesAround(fileId, numbersOf(lineIds), 0);
  const open = new Set(linesAround(fileId,
    [...(start ? headingLines(fileId, start) : []), ...numbersOf(lineIds.filter(isWarm))], 0));
  const rows = [];
  let cold = [];
  function endStretch() {
    rows.push(cold.length > LONGEST_COLD_STRETCH ? foldRow(cold, rowOf) : cold.map(rowOf));
    cold = [];
  }
  for (const [index, number] of listed.entries()) {
    if (!open.has(number)) {
      cold.push(number);
      continue;
    }
    const skips = cold.length === 0 && number > listed[index - 1] + 1;
    endStretch();
    if (skips && profile.files[fileId].excerpts.length > 0) rows.push(foldRow([], rowOf));
    rows.push(rowOf(number));
  }
  endStretch();
  return rows;
}

function sourceCard(fileId, title, rows) {
  const file = profile.files[fileId];
  const remarks = { missing: "source not found", stale: "changed since the program was built" };
  const headings = [
    ["Self", "In the instructions of this very line"],
    ["Total", "With what the line inlined and called"],
    ["Calls", "Made from the line"],
    ["Line"],
  ].map(([text, hint]) => headingCell({ title: text, kind: "number", hint }));
  return element("div.card.source", {},
    element("h3", {}, title, " ", muted(file?.path), file?.state && badge(remarks[file.state])),
    element("table", {}, element("thead", {}, element("tr", {}, headings, element("td"))),
      element("tbody", {}, rows)));
}

// The function's own lines come first, then what it inlined, the costlier file first.
function sourceSection(fn, chosenLine) {
  const ids = Array.from({ length: fn.line_count }, (_, index) => fn.first_line + index);
  const totalOf = (id) => profile.lines[id].total[shown];
  const hottest = ids.reduce((most, id) => Math.max(most, totalOf(id)), 0);
  const isWarm = (id) => id === chosenLine || ids.length <= FEW_LINES || hottest === 0
    || profile.lines[id].self[shown] > 0 || totalOf(id) >= LEAST_WARM_SHARE * fn.total[shown];
  const isOwn = (id) => !profile.lines[id].is_inlined && profile.lines[id].file === fn.file;
  const selfOf = (group) => group.reduce((sum, id) => sum + profile.lines[id].self[shown], 0);
  const others = ids.filter((id) => !isOwn(id)
    && (totalOf(id) > 0 || id === chosenLine || !profile.lines[id].is_inlined));
  const cards = [...groupBy(others, (id) => profile.lines[id].file)]
    .sort(([, a], [, b]) => selfOf(b) - selfOf(a))
    .map(([fileId, group]) =>
      sourceCard(fileId, fileId === null ? "Code that has no line" : "Inlined from",
        sourceRows(fileId, group, 0, isWarm, hottest)));
  if (fn.file === null && ids.every((id) => profile.lines[id].file === null)) {
    return section("Source", note("The program has no debug data for this function."));
  }
  return section("Source",
    fn.file !== null
      && sourceCard(fn.file, "", sourceRows(fn.file, ids.filter(isOwn), fn.line, isWarm, hottest)),
    cards, fn.total.every((cost) => cost === 0) && note("Only source with a cost is included."));
}
