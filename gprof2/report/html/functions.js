// The table of all functions, and the columns that other tables of functions share with it.
"use strict";

// An inlined copy is not found by the name of its holder, which is a row already.
const searchText = (id) => [nameOf(id), labelOf(id), isRecording() ? objectOf(id) : "",
  `${pathOf(functions.file[id])}:${functions.line[id]}`].join(" ");

function functionCell(id) {
  return [functionLink(id),
    isInlined(id) && [muted(" inlined in "), functionLink(functions.holder[id])]];
}

// Columns for rows that stand for function idOf(row).  Those that do not apply are false.
function functionColumns(idOf = (id) => id) {
  const of = (describe) => (row) => describe(idOf(row));
  return {
    self: {
      id: "self", title: "Self", kind: "number", hint: "In the function's own code",
      key: of((id) => functions.self[id]), cell: of((id) => shareBar(functions.self[id])),
    },
    total: hasTotals() && {
      id: "total", title: "Total", kind: "number", spare: 1,
      hint: `With what it calls. ${basisCaption()}`,
      key: of((id) => functions.total[id]),
      cell: of((id) => shareBar(functions.total[id], "total")),
    },
    calls: hasCounts() && {
      id: "calls", title: "Calls", kind: "number", spare: 2,
      key: of((id) => functions.calls[id]), cell: of((id) => countText(functions.calls[id])),
    },
    name: {
      id: "name", title: "Function", kind: "text",
      key: of((id) => labelOf(id).toLowerCase()), cell: of(functionCell),
    },
    object: isRecording() && {
      id: "object", title: "Object", kind: "place", spare: 3,
      key: of(objectOf), cell: of((id) => muted(objectOf(id))),
    },
    file: {
      id: "file", title: "File", kind: "place", spare: 3,
      key: of((id) => placeOf(functions, id).replace(/\d+$/, (line) => line.padStart(10))),
      cell: of((id) =>
        element("span.muted", { title: pathOf(functions.file[id]) }, placeOf(functions, id))),
    },
  };
}

// Whether function ID has a part in the slice that is shown.
function isSeen(id) {
  return !functions.is_gone?.[id] && (functions.total[id] > 0 || !shownThread());
}

function functionsView() {
  const { self, total, calls, name, object, file } = functionColumns();
  const cost = (column) =>
    ({ title: "", kind: "number", spare: 4, cell: (id) => costText(column[id]) });
  const columns = [
    self, cost(functions.self), total, total && cost(functions.total), calls, name, object, file];
  // Sorting is stable, so this order breaks its ties.
  const ids = ranked(idsOf(functions, isSeen), functions.total, functions.calls);
  return {
    title: "Functions",
    content: explorer(columns, ids.filter((id) => !isInlined(id)),
      { textOf: searchText, firstSort: "self", inlined: ids.filter(isInlined) }),
  };
}
