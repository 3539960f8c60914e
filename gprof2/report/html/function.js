// One function: its figures, its callers and callees, and its source.
"use strict";

const ARCS_SHOWN = 8;

// Only an estimate has cycles.
const cycleOf = (id) => (slice().basis === "estimated" ? functions.cycle[id] : 0);

// Where ARC's calls are made: the lines, the costliest first.
function callLines(arc, sitesByCaller) {
  return (sitesByCaller.get(arcs.from[arc]) ?? []).map((site) => sites.from[site])
    .filter((line) => lines.file[line] !== NONE);
}

// A caller leads to the line that makes the call.
function callerCells(id) {
  const sitesByCaller = groupBy(
    ranked(idsOf(sites, (site) => sites.callee[site] === id), sites.total, sites.count),
    (site) => lines.function[sites.from[site]]);
  return (arc) => {
    const places = callLines(arc, sitesByCaller);
    const shortPlace = (line, index) => (index > 0 && lines.file[line] === lines.file[places[0]]
      ? element("a.name", { href: lineHref(line) }, String(lines.line[line])) : lineLink(line));
    if (places.length === 0) return functionLink(arcs.from[arc]);
    return [functionLink(arcs.from[arc], lineHref(places[0])), " ",
      element("span.sites", {}, commaList(places.map(shortPlace)))];
  };
}

// The arcs that have function ID in column NEAR, listed by column FAR.
function arcSection(title, id, near, far, cell) {
  const ids = idsOf(arcs,
    (arc) => near[arc] === id && (arcs.total[arc] > 0 || arcs.count[arc] > 0));
  const cycle = cycleOf(id);
  function totalCell(arc) {
    if (far[arc] === id && slice().basis === "estimated") return muted("recursion");
    if (cycle && cycleOf(far[arc]) === cycle) return muted(`in cycle ${cycle}`);
    return shareBar(arcs.total[arc], "total");
  }
  const callsCell = (arc) => countText(perRun(arcs.count[arc]));
  const columns = [
    { title: "Total", kind: "number", hint: basisCaption(), cell: totalCell },
    hasCounts() && { title: "Calls", kind: "number", spare: 1, cell: callsCell },
    { title: "Function", kind: "text", cell },
  ];
  return section(title,
    table(title, columns, ranked(ids, arcs.total, arcs.count), { firstPage: ARCS_SHOWN }));
}

function neighbours(id) {
  if (functions.is_gone?.[id]) return note("The newer profile has no sample or call of it.");
  if (!hasTotals()) return note(basisCaption());
  return element("div.pair", {},
    arcSection("Callers", id, arcs.callee, arcs.from, callerCells(id)),
    arcSection("Callees", id, arcs.from, arcs.callee, (arc) => functionLink(arcs.callee[arc])));
}

// By total, so that calls count.  Of equals, the one that does the work itself.
function hottestLineTile(ids) {
  const placed = ids.filter((id) => lines.file[id] !== NONE && lines.total[id] > 0);
  const users = placed.filter((id) => !profile.files[lines.file[id]].is_system);
  const [id] = ranked(users.length > 0 ? users : placed, lines.total, lines.charged);
  return id !== undefined
    && ["Hottest line", lineLink(id), `${formatShare(lines.total[id])} total`];
}

function functionTiles(id, ids) {
  const figure = (cost) => [formatShare(cost), formatCost(cost)];
  const change = (before, after) => [
    `${formatCost(perRun(before))} → ${formatCost(perRun(after))}`,
    before > 0 && sign(after - before) + formatShare(Math.abs(after - before), before)];
  const costs = (name) => (isCompared() ? change(functions[`old_${name}`][id], functions[name][id])
    : figure(functions[name][id]));
  const calls = perRun(functions.calls[id]);
  return tiles([
    ["Self", ...costs("self")],
    hasTotals() && [`Total, ${slice().basis}`, ...costs("total")],
    hasCounts() && ["Calls",
      [isCompared() && [countText(perRun(functions.old_calls[id])), " → "], countText(calls)],
      calls === 0 && !isCompared() && "none counted"],
    hottestLineTile(ids),
  ]);
}

function changeBadge(id) {
  return isCompared()
    && (functions.is_new[id] ? badge("new") : functions.is_gone[id] && badge("gone"));
}

// The file and number of the line that PARAMS name in function ID, whose lines are IDS.
function chosenLine(id, ids, params) {
  if (!params.has("line")) return undefined;
  const files = [...new Set(ids.map((line) => lines.file[line]))];
  const [file] = params.has("in") ? nearestByPath(files, (each) => each, params.get("in"))
    : [functions.file[id]];
  return { file, number: Number(params.get("line")) };
}

function missingFunctionView(params) {
  const name = params.get("name");
  const what = name === null ? "The function of this link"
    : `The function ${name}${params.has("file") ? ` of ${params.get("file")}` : ""}`;
  return {
    title: "Not in this report",
    tab: "functions",
    content: notInReport(what, "It may not have run, or it may have been inlined or renamed. ",
      element("a", { href: href("functions", { search: name }) }, "Search the functions"), "."),
  };
}

function functionView() {
  const { params } = route();
  const id = findFunction(params);
  if (id === undefined) return missingFunctionView(params);
  const ids = idsOf(lines,
    (line) => lines.function[line] === id && (isCompared() || !isOldOnly(line)));
  const source = sourceSection(id, ids, chosenLine(id, ids, params));
  const target = source.querySelector(".chosen");
  const cycle = cycleOf(id);
  const content = [
    params.has("line") && !target && notInReport(
      `Line ${params.get("line")} of ${params.get("in") ?? params.get("file") ?? "its file"}, as a `
      + "part of this function,"),
    element("h1.name", {}, labelOf(id), changeBadge(id), isRecording() && badge(objectOf(id)),
      cycle > 0 && badge(`cycle ${cycle}`)),
    labelOf(id) !== nameOf(id) && disclosure("Full name", element("p.signature", {}, nameOf(id))),
    functionTiles(id, ids), isCompared() && comparisonCaptions(), neighbours(id), source,
  ];
  const focus = target?.querySelector(".line a");
  return { title: labelOf(id), tab: "functions", content, target, focus };
}
