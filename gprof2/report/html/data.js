// The data that html.c wrote.  A table has a length and columns, as in functions.total[id].
"use strict";

// In a column of ids.
const NONE = -1;

let profile, functions, lines, arcs, sites;

// Which slice is shown: an event, in all threads or in some.  Columns of costs follow it.
let shown = 0;

const slice = () => profile.slices[shown];

async function readBlock() {
  const text = document.getElementById("block").textContent;
  const binary = atob(text.slice(text.indexOf(",") + 1));
  const bytes = new Uint8Array(binary.length);
  for (let index = 0; index < bytes.length; index++) bytes[index] = binary.charCodeAt(index);
  if (!text.startsWith("gzip,")) return bytes.buffer;
  const stream = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  return new Response(stream).arrayBuffer();
}

function tableIn(block, { length, columns }) {
  const types = { flags: Uint8Array, ids: Int32Array, numbers: Float64Array };
  const table = { length };
  for (const [name, [kind, offset]] of Object.entries(columns)) {
    if (kind !== "costs") {
      table[name] = new types[kind](block, offset, length);
      continue;
    }
    const bySlice = [];
    const start = () => offset + shown * length * Float64Array.BYTES_PER_ELEMENT;
    Object.defineProperty(table, name,
      { get: () => (bySlice[shown] ??= new Float64Array(block, start(), length)) });
  }
  return table;
}

async function loadProfile() {
  const block = await readBlock();
  profile = JSON.parse(document.getElementById("data").textContent);
  for (const holder of [profile, profile.diff ?? {}, ...profile.slices]) {
    for (const [key, value] of Object.entries(holder)) {
      if (value?.columns) holder[key] = tableIn(block, value);
    }
  }
  ({ functions, lines, arcs, sites } = profile);
}

// The ids of TABLE that pass TEST.
function idsOf(table, test = () => true) {
  const ids = [];
  for (let id = 0; id < table.length; id++) {
    if (test(id)) ids.push(id);
  }
  return ids;
}

// IDS from the greatest in the first of COLUMNS, with ties broken by the next.
function ranked(ids, ...columns) {
  return [...ids].sort((a, b) =>
    columns.reduce((order, column) => order || column[b] - column[a], 0));
}

function groupBy(items, keyOf) {
  const groups = new Map();
  for (const item of items) {
    const key = keyOf(item);
    if (!groups.has(key)) groups.set(key, []);
    groups.get(key).push(item);
  }
  return groups;
}

const nameOf = (id) => profile.texts[functions.name[id]];
const labelOf = (id) => profile.texts[functions.label[id]];
const objectOf = (id) => profile.texts[functions.object[id]];
const isInlined = (id) => functions.holder[id] !== NONE;

const pathOf = (file) => profile.files[file]?.path ?? "";
const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);

// Where row ID of TABLE, functions or lines, is.
function placeOf(table, id) {
  return table.file[id] === NONE ? "" : `${baseName(pathOf(table.file[id]))}:${table.line[id]}`;
}

// The text of a line, or undefined if the report does not hold it.
function sourceLine(fileId, number) {
  const file = profile.files[fileId];
  if (!file) return undefined;
  file.text ??= new Map(file.excerpts.flatMap((excerpt) =>
    excerpt.lines.map((text, index) => [excerpt.first + index, text])));
  return file.text.get(number);
}

// Line ID in each function where it has a cost in COLUMN, the costliest first.
function copiesOf(id, column) {
  return ranked(idsOf(lines, (other) => lines.line[other] === lines.line[id]
    && lines.file[other] === lines.file[id] && column[other] > 0), column);
}

const isRecording = () => profile.coverage === "processes";
const hasCounts = () => profile.mcount.calls > 0;
const hasTotals = () => slice().basis !== "none";
const isCompared = () => shown === profile.diff?.slice;
const shownEvent = () => profile.events[shown % profile.events.length];

// Undefined while all threads are shown.
const shownThread = () => profile.threads[Math.floor(shown / profile.events.length) - 1];

// The slice of the EVENT and the THREAD with those indexes; NONE stands for all threads.
const sliceIndex = (event, thread) => (thread + 1) * profile.events.length + event;
