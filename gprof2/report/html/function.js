// One function: its figures, its callers and callees, and its source.
"use strict";

const ARCS_SHOWN = 8;

// The arcs that have function ID at end NEAR, listed by their end FAR.
function arcSection(title, id, near, far) {
  const arcs = profile.arcs.filter((arc) => arc[near] === id)
    .sort((a, b) => b.total[shown] - a.total[shown] || b.calls - a.calls);
  const { cycle } = profile.functions[id];
  const costCell = (arc) => (arc[far] === id ? muted("recursion")
    : cycle && profile.functions[arc[far]].cycle === cycle ? muted(`in cycle ${cycle}`)
    : shareBar(arc.total[shown], "total"));
  const columns = [
    { title: "Total", kind: "number", hint: ESTIMATE, cell: costCell },
    { title: "Calls", kind: "number", cell: (arc) => countText(arc.calls) },
    { title: "Function", kind: "text", cell: (arc) => functionLink(arc[far]) },
  ];
  return section(title, table(columns, arcs, { firstPage: ARCS_SHOWN }));
}

function hottestLineLink(id, fn) {
  const lines = profile.lines.slice(fn.first_line, fn.first_line + fn.line_count);
  const index = lines.reduce((best, line, each) =>
    (line.charged[shown] > lines[best].charged[shown] ? each : best), 0);
  if (!(lines[index]?.charged[shown] > 0) || lines[index].file === null) return "–";
  return element("a", { href: href("function", { id, line: fn.first_line + index }) },
    placeOf(lines[index]));
}

function functionView() {
  const id = indexParam("id", profile.functions);
  const fn = profile.functions[id];
  if (!fn) return functionsView();
  const { params } = route();
  const chosenLine = params.has("line") ? indexParam("line", profile.lines) : undefined;
  const figure = (label, cost) => [label, formatShare(shareOf(cost)), formatCost(cost)];
  const content = element("div", {},
    element("h1.name", {}, fn.short ?? fn.name, fn.cycle > 0 && badge(`cycle ${fn.cycle}`)),
    fn.short && element("details", {},
      element("summary", {}, "Full name"), element("p.signature", {}, fn.name)),
    tiles([figure("Self", fn.self[shown]), figure("Total, estimated", fn.total[shown]),
      ["Calls", formatCount(fn.calls)], ["Hottest line", hottestLineLink(id, fn)]]),
    element("div.pair", {},
      arcSection("Callers", id, "callee", "caller"), arcSection("Callees", id, "caller", "callee")),
    sourceSection(fn, chosenLine));
  const target = content.querySelector(`#line-${chosenLine}`);
  target?.classList.add("chosen");
  return { title: fn.short ?? fn.name, tab: "functions", content, target };
}
