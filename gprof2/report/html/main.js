// Show the view that the address names.
"use strict";

// Each returns a title and content.  It may add its tab, a target to scroll to, a focus, what
// escape() does, and whether it showsWarnings in full.
const views = new Map([
  ["diff", diffView],
  ["summary", summaryView],
  ["functions", functionsView],
  ["function", functionView],
  ["flame", flameView],
]);
const TABS = { diff: "Diff", summary: "Summary", functions: "Functions", flame: "Flame graph" };

const main = document.querySelector("main");
const eventMenu = document.getElementById("event");
const threadMenu = document.getElementById("thread");
let view;

// A comparison is of one slice, so its view has no menus.
function showHeader(name, tab) {
  document.querySelector("nav").replaceChildren(...Object.entries(TABS)
    .filter(([each]) => views.has(each))
    .map(([each, title]) => element("a",
      { href: href(each), "aria-current": each === tab ? "page" : undefined }, title)));
  eventMenu.selectedIndex = profile.events.indexOf(shownEvent());
  threadMenu.selectedIndex = profile.threads.indexOf(shownThread()) + 1;
  for (const menu of [eventMenu, threadMenu]) menu.hidden = menu.length < 2 || name === "diff";
}

function show() {
  enterStep();
  const { view: wanted, params } = route();
  const { index, lacking } = findSlice(params);
  const name = views.has(wanted) ? wanted : views.keys().next().value;
  if (wanted && name !== wanted) lacking.push(`The view ${wanted}`);
  shown = name === "diff" ? profile.diff.slice : index;
  view = views.get(name)();
  document.title = `${view.title} – ${baseName(profile.program)}`;
  showHeader(name, view.tab ?? name);
  main.replaceChildren(
    element("div", {}, lacking.map((what) => notInReport(what)), warnings(view.showsWarnings),
      view.content));
  fitTables(main);
  restoreStep(view.target, view.focus ?? main);
}

function pressKey(event) {
  const isTyping = event.target.matches("input");
  if (event.key === "Escape" && !(isTyping && event.target.value)) view.escape?.();
  if (event.key !== "/" || isTyping) return;
  event.preventDefault();
  if (!main.querySelector("input")) go(href("functions"));
  main.querySelector("input").focus();
}

// OPTIONS are pairs of a label and a value for the parameter NAME.
function fillMenu(menu, name, options) {
  menu.append(...options.map(([label, value]) => element("option", { value }, label)));
  menu.addEventListener("change", () => go(addressWith(name, menu.value)));
}

function start() {
  if (!profile.diff) views.delete("diff");
  document.getElementById("program").textContent = baseName(profile.program);
  document.querySelector("footer").textContent = [profile.generator, profile.program,
    listOfProfiles(profile.profiles)].filter(Boolean).join(" · ");
  fillMenu(eventMenu, "event", profile.events.map((name) => [name, name]));
  fillMenu(threadMenu, "thread", [["All threads", ""],
    ...profile.threads.map((thread) => [threadLabel(thread), threadName(thread)])]);
  history.scrollRestoration = "manual";
  addEventListener("popstate", show);
  addEventListener("keydown", pressKey);
  addEventListener("resize", () => fitTables(main));
  show();
}

loadProfile().then(start, (error) => main.replaceChildren(warning(
  `This report cannot be read: it is cut short, or the browser is too old. (${error.message})`)));
