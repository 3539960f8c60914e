// The data that html.c wrote, the state kept in the address, and how figures are worded.
"use strict";

const profile = JSON.parse(document.getElementById("data").textContent);

// The address is "#view?name=value&...", so that links and the back button restore a view.
function route() {
  const [view, query] = location.hash.slice(1).split("?");
  return { view, params: new URLSearchParams(query) };
}

// The whole number in parameter NAME if it is an index of LIST, or else zero.
function indexParam(name, list) {
  const index = Number(route().params.get(name));
  return Number.isInteger(index) && index > 0 && index < list.length ? index : 0;
}

// Which of the dimensions is shown.  Every cost in the data is an array with this index.
let shown = 0;

const dimension = () => profile.dimensions[shown];

function href(view, params = {}) {
  const query = new URLSearchParams(shown ? { ...params, dimension: shown } : params).toString();
  return query ? `#${view}?${query}` : `#${view}`;
}

// Record a setting of this view, without a step in the history.
function remember(name, value) {
  const { view, params } = route();
  if (value) params.set(name, value);
  else params.delete(name);
  history.replaceState(history.state, "", `#${view}?${params}`);
}

const baseName = (path) => path.slice(path.lastIndexOf("/") + 1);

// Where ITEM, which has a file and a line, is.
function placeOf(item) {
  return item.file === null ? "" : `${baseName(profile.files[item.file].path)}:${item.line}`;
}

const searchText = (fn) => `${fn.name} ${fn.short ?? ""} ${placeOf(fn)}`;

const countFormat = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const formatCount = (count) => countFormat.format(count);
const plural = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

// With as many decimals as one sample needs.
function formatCost(cost, { name, per_sample } = dimension()) {
  const isTime = name === "seconds";
  const needed = Math.ceil(-Math.log10(per_sample) - 1e-6);
  const decimals = Math.min(9, Math.max(isTime ? 2 : 0, needed));
  const text = decimals ? cost.toFixed(decimals) : formatCount(cost);
  const small = cost > 0 && Number(text) === 0 ? `<${(10 ** -decimals).toFixed(decimals)}` : text;
  return isTime ? `${small} s` : small;
}

const shareOf = (cost) => (dimension().total > 0 ? cost / dimension().total : 0);

function formatShare(share) {
  return share > 0 && share < 0.0005 ? "<0.1%" : `${(100 * share).toFixed(1)}%`;
}

const ESTIMATE = "A profile has call counts but no stacks, so each function's cost is shared "
  + "among its callers by their number of calls.";
