// What changed since the base profile.  The first row of the changes is the total.
"use strict";

// Coloured only if the change exceeds the sampling noise.
function trend(row) {
  const { is_significant, growth } = profile.diff.changes;
  return !is_significant[row] ? "muted" : growth[row] > 0 ? "worse" : "better";
}

const meansCaption = () =>
  profile.diff.per_run && note("Costs and calls are the means of each side's runs.");

// What it takes to read a function's figures before and after.
function comparisonCaptions() {
  const words = (basis) => (basis === "none" ? "without callees" : basis);
  const [before, after] = [profile.diff.old_basis, slice().basis].map(words);
  return [meansCaption(), before !== after
    && warning(`The totals do not compare: they are ${before} before, and ${after} after.`)];
}

function growthText(row) {
  const growth = profile.diff.changes.growth[row];
  return element(`span.${trend(row)}`, {}, sign(growth) + formatCost(Math.abs(growth)));
}

function changeColumns(rows) {
  const { changes } = profile.diff;
  const size = (row) => Math.abs(changes.growth[row]);
  const largest = rows.reduce((most, row) => Math.max(most, size(row)), 0);
  const side = (id, title, spare, column, text) => ({
    id, title, spare, kind: "number", key: (row) => column[row], cell: (row) => text(column[row]),
  });
  const noiseText = (noise) => muted(noise > 0 ? `± ${formatCost(noise)}` : "–");
  const { name, object } = functionColumns((row) => changes.function[row]);
  return [
    {
      id: "change", title: "Change in self", kind: "number", key: size,
      cell: (row) =>
        withBar(size(row) ? growthText(row) : muted("–"), trend(row), size(row) / largest),
    },
    {
      ...side("noise", "Noise", 3, changes.noise, noiseText),
      hint: "What chance exceeds about once in twenty times",
    },
    side("before", "Before", 2, changes.before, costText),
    side("after", "After", 2, changes.after, costText),
    hasCounts() && side("calls-before", "Calls before", 4, changes.calls_before, countText),
    hasCounts() && side("calls-after", "Calls after", 4, changes.calls_after, countText),
    { ...name, cell: (row) => [changeBadge(changes.function[row]), name.cell(row)] },
    object,
  ];
}

function diffView() {
  const { changes, base, per_run } = profile.diff;
  const rows = idsOf(changes).slice(1);
  const percent = changes.before[0] > 0
    && sign(changes.growth[0]) + formatShare(Math.abs(changes.growth[0]), changes.before[0]);
  const verdict = { muted: "Within noise", worse: "Costlier", better: "Cheaper" }[trend(0)];
  return {
    title: "Diff",
    showsWarnings: true,
    content: [
      tiles([["Before", formatCost(changes.before[0])], ["After", formatCost(changes.after[0])],
        ["Change", growthText(0), percent],
        ["Verdict", verdict, `± ${formatCost(changes.noise[0])}`]]),
      note(`Compares ${shownEvent()} with ${listOfProfiles(base)}. A change is coloured if it `
        + `exceeds the noise ${per_run ? "of sampling and between runs" : "of sampling"}.`),
      meansCaption(),
      explorer(changeColumns(rows), rows,
        { textOf: (row) => searchText(changes.function[row]), firstSort: "change" })],
  };
}
