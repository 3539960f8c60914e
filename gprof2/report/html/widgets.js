// The parts that views are built from.  Text only ever enters the page as text.
"use strict";

// TAG may carry classes, as in "td.number".  An attribute that is a function is a listener.
// CHILDREN are nodes, strings or arrays of them; false and null are left out.
function element(tag, attributes = {}, ...children) {
  const [name, ...classes] = tag.split(".");
  const node = document.createElement(name);
  node.classList.add(...classes);
  for (const [key, value] of Object.entries(attributes)) {
    if (typeof value === "function") node.addEventListener(key, value);
    else if (value !== undefined) node.setAttribute(key, value);
  }
  for (const child of children.flat(Infinity)) {
    if (child) node.append(child);
  }
  return node;
}

const muted = (text) => element("span.muted", {}, text);
const note = (...text) => element("p.note", {}, text);
const badge = (text) => element("span.badge", {}, text);

function section(title, ...children) {
  return element("section", {}, element("h2", {}, title), children);
}

// Each of FIGURES is [label, value, remark], or false.
function tiles(figures) {
  return element("dl.tiles", {}, figures.filter(Boolean).map(([label, value, remark]) =>
    element("div", {}, element("dt", {}, label), element("dd", {}, value, " ", muted(remark)))));
}

const warning = (...text) => element("p.warning", {}, text);

// WHAT is named by the address.
const notInReport = (what, ...advice) =>
  element("p.warning.lacking", { role: "alert" }, `${what} is not in this report. `, advice);

// CONTENT, behind TITLE until it is opened.
function disclosure(title, content) {
  const node = element("details", { toggle: () => opened.set(title, node.open) },
    element("summary", {}, title), content);
  const { opened } = step;
  node.open = opened.get(title);
  return node;
}

function fileBadge(file) {
  const remarks = { missing: "source not found", stale: "changed since the program was built" };
  const state = profile.files[file]?.state;
  return state && element(`span.badge.${state}`, {}, remarks[state]);
}

function functionLink(id, address = functionHref(id)) {
  return element("a.name", { href: address, title: nameOf(id) }, labelOf(id));
}

const lineLink = (id) => element("a.name", { href: lineHref(id) }, placeOf(lines, id));

const commaList = (items) => items.map((item, index) => [index > 0 && ", ", item]);

// TEXT beside a bar of class KIND, which is filled to SHARE.
function withBar(text, kind, share) {
  return element("span.share", {}, text,
    element(`span.bar.${kind}`, { style: `--share: ${Math.min(share || 0, 1)}` }));
}

function shareBar(cost, kind = "self", whole = wholeCost()) {
  return withBar(cost > 0 ? formatShare(cost, whole) : muted("–"), kind, cost / whole);
}

const costText = (cost) => (cost > 0 ? formatCost(cost) : muted("–"));

// Calls that were not counted may well have been made, so no count is shown as zero.
function countText(count) {
  return count > 0 ? formatCount(count) : element("span.muted", { title: "None counted" }, "–");
}

// A search box that calls UPDATE, and keeps its text in the address.
function searchBox(label, update) {
  const input = element("input", {
    type: "search", placeholder: `${label}  ( / )`, "aria-label": label, spellcheck: "false",
    input() {
      remember("search", input.value);
      update();
    },
  });
  input.value = route().params.get("search") ?? "";
  return input;
}

// A test of whether a text has every word of the search.
function searchTest(input) {
  const words = input.value.toLowerCase().split(/\s+/);
  return (text) => {
    const lower = text.toLowerCase();
    return words.every((word) => lower.includes(word));
  };
}
