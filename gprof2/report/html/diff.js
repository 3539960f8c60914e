// What changed since the base profile.
"use strict";

const sign = (value) => (value > 0 ? "+" : value < 0 ? "−" : "");

// Coloured only if the change exceeds the sampling noise.
function trend(change) {
  return !change.is_significant ? "muted" : change.growth > 0 ? "worse" : "better";
}

function diffView() {
  const { total, rows } = profile.diff;
  const unit = profile.dimensions[profile.diff.dimension];
  const cost = (value) => formatCost(value, unit);
  const growth = (change) => element(`span.${trend(change)}`, {},
    sign(change.growth) + cost(Math.abs(change.growth)));
  const largest = rows.reduce((most, row) => Math.max(most, Math.abs(row.growth)), 0);
  const growthBar = (row) => element("span.share", {}, row.growth ? growth(row) : muted("–"),
    element(`span.bar.${trend(row)}`,
      { style: `--share: ${Math.abs(row.growth) / largest || 0}` }));
  const sideColumn = (id, title, side, field, format) => ({
    id, title, kind: "number", key: (row) => row[field][side],
    cell: (row) => (row[field][side] > 0 ? format(row[field][side]) : muted("–")),
  });
  const nameCell = (row) => [
    row.is_new && badge("new"), row.function === null && badge("gone"),
    row.function === null
      ? element("span.name", { title: row.name }, row.short ?? row.name)
      : functionLink(row.function),
  ];
  const nameOf = (row) => (profile.functions[row.function] ?? row).name;
  const textOf = (row) =>
    (row.function === null ? row.name : searchText(profile.functions[row.function]));
  const columns = [
    {
      id: "change", title: "Change in self", kind: "number",
      key: (row) => Math.abs(row.growth), cell: growthBar,
    },
    {
      id: "noise", title: "Noise", kind: "number", hint: "Two standard deviations of the change",
      key: (row) => row.noise,
      cell: (row) => muted(row.noise > 0 ? `± ${cost(row.noise)}` : "–"),
    },
    sideColumn("before", "Before", 0, "cost", cost),
    sideColumn("after", "After", 1, "cost", cost),
    sideColumn("calls-before", "Calls before", 0, "calls", formatCount),
    sideColumn("calls-after", "Calls after", 1, "calls", formatCount),
    { id: "name", title: "Function", kind: "text", key: nameOf, cell: nameCell },
  ];
  const percent = total.cost[0] > 0
    && sign(total.growth) + formatShare(Math.abs(total.growth) / total.cost[0]);
  const verdict = { muted: "Within noise", worse: "Costlier", better: "Cheaper" }[trend(total)];
  return {
    title: "Diff",
    content: [
      tiles([["Before", cost(total.cost[0])], ["After", cost(total.cost[1])],
        ["Change", growth(total), percent], ["Verdict", verdict, `± ${cost(total.noise)}`]]),
      warnings(profile.diff.warnings),
      note(`Compares ${unit.name} with ${profile.diff.base.join(", ")}. `
        + "A change is coloured if it exceeds the sampling noise."),
      explorer(columns, rows, textOf, "change")],
  };
}
