// Show the view that the address names.
"use strict";

// Each returns a title and content, and perhaps its tab, a target to scroll to, and a focus.
const views = new Map([
  ["summary", summaryView],
  ["functions", functionsView],
  ["function", functionView],
  ["flame", flameView],
  ...(profile.diff ? [["diff", diffView]] : []),
]);
const tabs = { summary: "Summary", functions: "Functions", flame: "Flame graph", diff: "Diff" };

const main = document.querySelector("main");
const dimensionMenu = document.getElementById("dimension");

// How far each step of the history was scrolled, by the number kept in its state.
const scrolls = new Map();
let step;

function showTabs(current) {
  document.querySelector("nav").replaceChildren(...Object.entries(tabs)
    .filter(([name]) => views.has(name))
    .map(([name, title]) => element("a",
      { href: href(name), "aria-current": name === current ? "page" : undefined }, title)));
}

function show() {
  scrolls.set(step, scrollY);
  if (!history.state) history.replaceState(Math.random(), "");
  step = history.state;
  shown = dimensionMenu.selectedIndex = indexParam("dimension", profile.dimensions);
  const name = views.has(route().view) ? route().view : "summary";
  const { title, content, tab = name, target, focus = main } = views.get(name)();
  document.title = `${title} – ${baseName(profile.program)}`;
  showTabs(tab);
  main.replaceChildren(element("div", {}, content));
  scrollTo(0, scrolls.get(step) ?? 0);
  if (!scrolls.has(step)) target?.scrollIntoView({ block: "center" });
  if (document.activeElement !== dimensionMenu) focus.focus({ preventScroll: true });
}

// Each dimension has a flame graph of its own, so a zoom does not carry over.
function changeDimension() {
  const { view, params } = route();
  params.delete("box");
  params.set("dimension", dimensionMenu.selectedIndex);
  location.hash = `#${view}?${params}`;
}

function startSearch(event) {
  if (event.key !== "/" || event.target.matches("input")) return;
  event.preventDefault();
  if (!main.querySelector("input")) {
    history.pushState(null, "", href("functions"));
    show();
  }
  main.querySelector("input").focus();
}

document.getElementById("program").textContent = baseName(profile.program);
document.querySelector("footer").textContent = `${profile.generator} · ${profile.program} · `
  + (profile.profiles.length > 3 ? plural(profile.profiles.length, "profile")
    : profile.profiles.join(", "));
dimensionMenu.append(...profile.dimensions.map(({ name }) => element("option", {}, name)));
dimensionMenu.hidden = profile.dimensions.length === 1;
dimensionMenu.addEventListener("change", changeDimension);
history.scrollRestoration = "manual";
addEventListener("hashchange", show);
addEventListener("keydown", startSearch);
show();
