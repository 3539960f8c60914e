// The address is "#view?name=value&...".  It holds names, files and line numbers, never the index
// of a table, so that a link means the same in the report of another run.
"use strict";

function route() {
  const [view, ...query] = location.hash.slice(1).split("?");
  return { view, params: new URLSearchParams(query.join("?")) };
}

function addressOf(view, params) {
  const query = params.toString().replace(/%(2F|3A|2C|28|29)/g, decodeURIComponent);
  return query ? `#${view}?${query}` : `#${view}`;
}

// A link within the event and thread that are shown.  A value may be empty, or a list.
function href(view, values = {}) {
  const all = {
    ...values,
    event: shownEvent() !== profile.events[0] && shownEvent(),
    thread: values.thread ?? (shownThread() && threadName(shownThread())),
  };
  return addressOf(view, new URLSearchParams(Object.entries(all).flatMap(([name, value]) =>
    [value].flat().filter(Boolean).map((each) => [name, each]))));
}

// The present address, with NAME set to VALUE or, if that is empty, removed.
function addressWith(name, value) {
  const { view, params } = route();
  if (value) params.set(name, value);
  else params.delete(name);
  return addressOf(view, params);
}

// Record a setting of this view, without a step in the history.
const remember = (name, value) => history.replaceState(history.state, "", addressWith(name, value));

let pathsByBase;

// The base name, unless two files share it.
function fileAddress(file) {
  pathsByBase ??= groupBy(new Set(profile.files.map(({ path }) => path)), baseName);
  const base = baseName(pathOf(file));
  return pathsByBase.get(base)?.length > 1 ? pathOf(file) : base;
}

// Those of IDS whose fileOf(id) best fits PATH.  Another build may be in another directory, so
// paths are compared from their ends.
function nearestByPath(ids, fileOf, path) {
  const wanted = path.split("/").reverse();
  function likeness(id) {
    const parts = pathOf(fileOf(id)).split("/").reverse();
    const common = wanted.findIndex((part, index) => part !== parts[index]);
    return common < 0 ? wanted.length + (parts.length === wanted.length) : common;
  }
  const best = ids.reduce((most, id) => Math.max(most, likeness(id)), 1);
  return ids.filter((id) => likeness(id) === best);
}

// Function ID, and perhaps line NUMBER of FILE in it.  An inlined copy is its hottest line.
function functionHref(id, file = functions.file[id], number = 0) {
  if (isInlined(id)) return functionHref(functions.holder[id], file, functions.line[id]);
  const symbol = profile.texts[functions.symbol[id]];
  return href("function", {
    name: nameOf(id),
    file: fileAddress(functions.file[id]),
    object: isRecording() && objectOf(id) !== profile.main_object && objectOf(id),
    symbol: symbol !== nameOf(id) && symbol,
    in: number > 0 && file !== functions.file[id] && fileAddress(file),
    line: number,
  });
}

const lineHref = (id) => functionHref(lines.function[id], lines.file[id], lines.line[id]);

// The function that PARAMS name, or undefined.
function findFunction(params) {
  const name = profile.texts.indexOf(params.get("name"));
  let ids = idsOf(functions, (id) => functions.name[id] === name && !isInlined(id));
  if (params.has("file")) ids = nearestByPath(ids, (id) => functions.file[id], params.get("file"));
  if (params.has("object")) ids = ids.filter((id) => objectOf(id) === params.get("object"));
  const fit = (id) => 2 * (objectOf(id) === profile.main_object)
    + (profile.texts[functions.symbol[id]] === (params.get("symbol") ?? nameOf(id)));
  return ranked(ids, functions.total).sort((a, b) => fit(b) - fit(a))[0];
}

// The slice that PARAMS name, and a phrase for each name that the report lacks.
function findSlice(params) {
  const event = profile.events.indexOf(params.get("event") ?? profile.events[0]);
  const thread = profile.threads.map(threadName).indexOf(params.get("thread"));
  return {
    index: sliceIndex(Math.max(event, 0), thread),
    lacking: [
      event === NONE && `The event ${params.get("event")}`,
      thread === NONE && params.has("thread") && `The thread ${params.get("thread")}`,
    ].filter(Boolean),
  };
}
