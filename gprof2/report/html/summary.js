// The summary: where the time went.
"use strict";

function totalTiles() {
  const seen = idsOf(functions, (id) => isSeen(id) && !isInlined(id));
  return tiles([
    [shownEvent() === "seconds" ? "Time sampled" : shownEvent(), formatCost(wholeCost())],
    ["Samples", formatCount(slice().samples)],
    hasCounts() && ["Calls", formatCount(profile.mcount.calls)],
    ["Functions seen", formatCount(seen.length)],
  ]);
}

// The columns for the rows of RANKING, each with an id, a cost and its sampling error.
function hotColumns(title, ranking, kind) {
  return [
    { title, kind: "number", cell: (row) => shareBar(ranking.cost[row], kind) },
    {
      title: "Cost ± error", kind: "number", spare: 4,
      hint: "One standard deviation of the sampling",
      cell: (row) =>
        [formatCost(ranking.cost[row]), muted(` ± ${formatCost(ranking.error[row])}`)],
    },
  ];
}

function hottestFunctions() {
  const ranking = slice().hot_functions;
  const { name, total, calls, object } = functionColumns((row) => ranking.id[row]);
  return section("Hottest functions",
    table("hot", [...hotColumns("Self", ranking), name, total, calls, object], idsOf(ranking)),
    note(basisCaption()));
}

function functionsByTotal() {
  const ranking = slice().by_total;
  const { name, self, calls, object } = functionColumns((row) => ranking.id[row]);
  const allCopies = { ...self, spare: 1, cell: (row) => shareBar(ranking.self[row]) };
  const columns = [...hotColumns("Total", ranking, "total"), name, allCopies, calls, object];
  return hasTotals() && ranking.length > 0 && section("Functions by total, with all that they call",
    table("totals", columns, idsOf(ranking)));
}

// The lines of RANKING, which adds up COLUMN over their copies.
function lineSection(title, heading, ranking, column, explanation) {
  const copies = idsOf(ranking).map((row) => copiesOf(ranking.id[row], column));
  function lineCell(row) {
    const [id] = copies[row];
    const file = lines.file[id];
    return element("div.quote", {}, lineLink(id),
      profile.files[file].state === "stale" && fileBadge(file),
      element("code", {}, sourceLine(file, lines.line[id])?.trim()));
  }
  const copiesCell = (row) => copies[row].length > 1 && formatCount(copies[row].length);
  return ranking.length > 0 && section(title, table(title, [
    ...hotColumns(heading, ranking),
    { title: "Line", kind: "text", cell: lineCell },
    copies.some((ids) => ids.length > 1) && {
      title: "Copies", kind: "number", spare: 1, cell: copiesCell,
      hint: "The functions that hold a copy of the line. Their costs are added up.",
    },
    {
      title: "Mostly in", kind: "place", spare: 3,
      cell: (row) => functionLink(lines.function[copies[row][0]]),
    },
  ], idsOf(ranking)), note(explanation));
}

function unsampledTime() {
  const { mcount, outside } = profile;
  const seconds = (value) => formatCost(value, { is_time: true, decimals: 2 });
  const [least, most] = [seconds(mcount.least), seconds(mcount.most)];
  const isRange = least !== most && mcount.least >= 0.005;
  const unseen = { program: "in shared libraries and the kernel", library: "outside this library" }[
    profile.coverage];
  return [
    outside >= 0.005 && note(`A further ${seconds(outside)} of CPU time was spent where no sample `
      + `could see it${unseen ? `: ${unseen}` : ""}.`),
    outside === null && unseen && note(`Time ${unseen} is not sampled.`),
    mcount.is_estimated && mcount.most >= 0.01 && note("The profiler itself (mcount) was not "
      + "sampled. From the number of calls, it took an estimated "
      + (isRange ? `${least} to ${most}.` : `${most}.`)),
    mcount.causes.length > 0 && note(`${formatShare(mcount.caused_calls, mcount.calls)} of all `
      + "calls go to small functions, which profiling slows most: ",
    commaList(mcount.causes.map((id) => functionLink(id))), "."),
  ];
}

// Rows that each have a part, costOf(row), of WHOLE.
function partsTable(title, rows, costOf, cell, whole) {
  return table(title, [
    { title: "Share", kind: "number", cell: (row) => shareBar(costOf(row), "self", whole) },
    { title: "Cost", kind: "number", spare: 1, cell: (row) => costText(costOf(row)) },
    { title, kind: "text", cell },
  ], rows, { firstPage: 8 });
}

function accountSection() {
  const { account, texts } = profile;
  const rows = ranked(idsOf(account, (row) => account.cost[row] > 0), account.cost);
  function titleCell(row) {
    const title = texts[account.title[row]];
    return account.is_object[row]
      ? element("a.name", { href: href("functions", { search: title }) }, title) : title;
  }
  return section("Account", partsTable("Spent in", rows, (row) => account.cost[row], titleCell),
    !shownThread() && unsampledTime());
}

function threadSection() {
  const { threads, other_threads } = profile;
  const event = profile.events.indexOf(shownEvent());
  const costOf = (row) => wholeCost(profile.slices[sliceIndex(event, row)]);
  const link = (row) => element("a.name",
    { href: href("summary", { thread: threadName(threads[row]) }) }, threadLabel(threads[row]));
  return threads.length > 0 && !shownThread() && section("Threads",
    partsTable("Thread", idsOf(threads).sort((a, b) => costOf(b) - costOf(a)), costOf, link),
    threads.some(({ count }) => count > 1)
      && note("Threads that share a name are listed together, and one by one."),
    other_threads > 0 && note(`Not listed one by one: ${plural(other_threads, "lesser thread")}. `
      + "--thread makes a report of any."));
}

function summaryView() {
  return {
    title: "Summary",
    showsWarnings: true,
    content: [
      totalTiles(), hottestFunctions(), functionsByTotal(),
      lineSection("Hottest lines", "Self", slice().hot_lines, lines.charged,
        "Code inlined from system headers is charged to the line that asked for it."),
      lineSection("Your lines that run library code", "In libraries", slice().library_lines,
        lines.library, {
          measured: "Code of libraries and the kernel, whether inlined or called.",
          estimated: "Code from system headers, inlined or called. What is called is an estimate.",
          none: "Code inlined from system headers. What is called is unknown.",
        }[slice().basis]),
      accountSection(), threadSection(),
    ],
  };
}
