// Which lines of which files make up a function's listing, and which of them matter.
"use strict";

// In a function with many lines, those below this share of it count as cold.
const FEW_LINES = 40;
const LEAST_WARM_SHARE = 0.002;

// Whether only the older side of a comparison has line ID.
const isOldOnly = (id) => lines.old_line?.[id] > 0;

// The total of line ID, or its old total if that is shown and greater.
const weightOf = (id) => Math.max(lines.total[id], isCompared() ? lines.old_total[id] : 0);

// The older build's text of line ID, if its file is still as it was then.
function oldText(id) {
  const file = lines.old_file[id];
  return profile.files[file]?.state ? undefined : sourceLine(file, lines.old_line[id]);
}

// Whether the place of line ID in the newer source is known, and not just a guess.
function isPlaced(id) {
  if (!isOldOnly(id) || lines.old_file[id] === lines.file[id]) return true;
  return (lines.is_inlined[id] || lines.line[id] <= functions.last[lines.function[id]])
    && oldText(id) !== undefined && oldText(id) === sourceLine(lines.file[id], lines.line[id]);
}

// NUMBERS, and the lines around them whose text is at hand.
function withContext(file, numbers) {
  const all = new Set(numbers);
  const reach = profile.context_lines;
  for (const number of numbers) {
    for (let near = number - reach; near <= number + reach; near++) {
      if (sourceLine(file, near) !== undefined) all.add(near);
    }
  }
  return all;
}

const range = (first, last) => (first > 0 ? idsOf({ length: last - first + 1 }) : [])
  .map((index) => first + index);

// The lines IDS of FILE, and all of BODY.  Each entry has a number, perhaps the id of its line,
// the ids of old lines that stood near it, and whether it is too warm to be folded away.
function listingEntries(file, ids, body, warmNumbers) {
  const inBody = new Set(body);
  // A function that has shrunk still holds its old lines, above its last.
  const last = body.at(-2) ?? body[0] ?? Infinity;
  const idsAt = groupBy(ids, (id) => Math.min(lines.line[id], isPlaced(id) ? Infinity : last));
  const numbers = withContext(file, [...idsAt.keys()].filter((number) => !inBody.has(number)));
  const warm = withContext(file, warmNumbers);
  return [...new Set([...body, ...numbers])].sort((a, b) => a - b).map((number) => {
    const here = idsAt.get(number) ?? [];
    const id = here.find(isPlaced);
    const strays = here.filter((other) => other !== id);
    return { number, id, strays, isWarm: warm.has(number) || strays.length > 0 };
  });
}

// The listings of function ID: its own lines, then what it inlined, by file, the user's first.
// IDS are its lines, and CHOSEN is the file and number that the address names, if it does.
function listingsOf(id, ids, chosen) {
  const home = functions.file[id];
  const whole = Math.max(functions.total[id], isCompared() ? functions.old_total[id] : 0);
  const isWarm = (line) => ids.length <= FEW_LINES || lines.charged[line] > 0
    || lines.self[line] > 0 || weightOf(line) >= LEAST_WARM_SHARE * whole;
  const warmNumbers = (group) => group.filter(isWarm).map((line) => lines.line[line]);
  const body = range(functions.first[id], functions.last[id]);
  const isOwn = (line) => home !== NONE && lines.file[line] === home && (!lines.is_inlined[line]
    || (lines.line[line] >= functions.first[id] && lines.line[line] <= functions.last[id]));
  const own = ids.filter(isOwn);
  const heading = range(functions.first[id], functions.line[id]);

  const matters = (line) => weightOf(line) > 0 || !lines.is_inlined[line]
    || (lines.calls[line] > 0 && !profile.files[lines.file[line]]?.is_system)
    || (lines.file[line] === chosen?.file && lines.line[line] === chosen.number);
  const isLibrary = (file) => profile.files[file]?.is_system ?? true;
  const heaviest = (group) => group.reduce((most, line) => Math.max(most, weightOf(line)), 0);
  const others = [...groupBy(ids.filter((line) => !isOwn(line) && matters(line)),
    (line) => lines.file[line])]
    .sort(([a, as], [b, bs]) => isLibrary(a) - isLibrary(b) || heaviest(bs) - heaviest(as))
    .map(([file, group]) =>
      ({ file, entries: listingEntries(file, group, [], warmNumbers(group)) }));
  if (home === NONE) return others;
  const entries = listingEntries(home, own, body, [...heading, ...warmNumbers(own)]);
  return [{ file: home, isOwn: true, entries }, ...others];
}
