// The table of all functions.
"use strict";

function functionsView() {
  const all = profile.functions;
  const columns = [
    {
      id: "self", title: "Self", kind: "number", hint: "In the function's own code",
      key: (id) => all[id].self[shown], cell: (id) => shareBar(all[id].self[shown]),
    },
    { title: "", kind: "number", cell: (id) => costText(all[id].self[shown]) },
    {
      id: "total", title: "Total", kind: "number", hint: `With what it calls. ${ESTIMATE}`,
      key: (id) => all[id].total[shown], cell: (id) => shareBar(all[id].total[shown], "total"),
    },
    { title: "", kind: "number", cell: (id) => costText(all[id].total[shown]) },
    {
      id: "calls", title: "Calls", kind: "number",
      key: (id) => all[id].calls, cell: (id) => countText(all[id].calls),
    },
    {
      id: "name", title: "Function", kind: "text",
      key: (id) => (all[id].short ?? all[id].name).toLowerCase(), cell: (id) => functionLink(id),
    },
    {
      id: "file", title: "File", kind: "place",
      key: (id) => placeOf(all[id]).replace(/\d+$/, (line) => line.padStart(10)),
      cell: (id) => muted(placeOf(all[id])),
    },
  ];
  // Sorting is stable, so this order breaks its ties.
  const ids = [...all.keys()].sort((a, b) =>
    all[b].total[shown] - all[a].total[shown] || all[b].calls - all[a].calls);
  const textOf = (id) => searchText(all[id]);
  return { title: "Functions", content: explorer(columns, ids, textOf, "self") };
}
