// The summary: where the time went.
"use strict";

function totalTiles() {
  const { name, total, samples } = dimension();
  return tiles([
    [name === "seconds" ? "Time sampled" : name, formatCost(total)],
    ["Samples", formatCount(samples)],
    ["Calls", formatCount(profile.summary.mcount.calls)],
    ["Functions seen", formatCount(profile.functions.length)],
  ]);
}

// The columns for hot items, each with an id, a cost and its sampling error.
function hotColumns(title) {
  return [
    { title, kind: "number", cell: (hot) => shareBar(hot.cost) },
    {
      title: "Cost ± error", kind: "number", hint: "One standard deviation of the sampling",
      cell: (hot) => [formatCost(hot.cost), muted(` ± ${formatCost(hot.error)}`)],
    },
  ];
}

function hottestFunctions() {
  const functionOf = (hot) => profile.functions[hot.id];
  return section("Hottest functions", table([
    ...hotColumns("Self"),
    { title: "Function", kind: "text", cell: (hot) => functionLink(hot.id) },
    {
      title: "Total", kind: "number", hint: ESTIMATE,
      cell: (hot) => shareBar(functionOf(hot).total[shown], "total"),
    },
    { title: "Calls", kind: "number", cell: (hot) => countText(functionOf(hot).calls) },
  ], dimension().hot_functions));
}

function lineSection(title, heading, rows, explanation) {
  function lineLink(hot) {
    const line = profile.lines[hot.id];
    const link = functionLink(line.function, { line: hot.id });
    link.textContent = placeOf(line);
    return [link, " ", element("code", {}, sourceLine(line.file, line.line)?.trim())];
  }
  const holderLink = (hot) => functionLink(profile.lines[hot.id].function);
  return rows.length > 0 && section(title, table([
    ...hotColumns(heading),
    { title: "Line", kind: "text", cell: lineLink },
    { title: "Mostly in", kind: "place", cell: holderLink },
  ], rows), note(explanation));
}

function unsampledTime() {
  const { mcount, outside } = profile.summary;
  const seconds = (value) => formatCost(value, { name: "seconds", per_sample: 0.01 });
  const causes = mcount.causes.map((id, index) => [index > 0 && ", ", functionLink(id)]);
  return [
    outside !== null && note(`A further ${seconds(outside)} of CPU time was spent where no sample `
      + "could see it: in shared libraries and the kernel."),
    mcount.is_estimated && mcount.most >= 0.005 && note("The profiler itself (mcount) was not "
      + `sampled. From the number of calls, it took an estimated ${seconds(mcount.least)} to `
      + `${seconds(mcount.most)}.`),
    causes.length > 0 && note(`${formatShare(mcount.caused_calls / mcount.calls)} of all calls go `
      + "to small functions, which profiling slows most: ", causes, "."),
  ];
}

function account() {
  const parts = Object.entries({
    own: "The program's own code",
    stub: "PLT stubs, on the way to shared libraries",
    profiler: "The profiler itself, where sampled",
    unknown: "Addresses in no function",
  });
  const costOf = ([kind]) => profile.summary.account[kind][shown];
  return section("Account", table([
    { title: "Share", kind: "number", cell: (part) => shareBar(costOf(part)) },
    { title: "Cost", kind: "number", cell: (part) => costText(costOf(part)) },
    { title: "Spent in", kind: "text", cell: ([, title]) => title },
  ], parts), unsampledTime());
}

function summaryView() {
  return {
    title: "Summary",
    content: [
      totalTiles(), warnings(profile.summary.warnings), hottestFunctions(),
      lineSection("Hottest lines", "Self", dimension().hot_lines,
        "Code inlined from system headers is charged to the line that asked for it."),
      lineSection("Your lines that run library code", "In libraries", dimension().library_lines,
        "Code from system headers, whether inlined or called. What is called is an estimate."),
      account(),
    ],
  };
}
