// What the reader did to each step of the history, so that Back finds it as it was left.
"use strict";

// By the number kept in the history's state.
const steps = new Map();

// OPENED holds what was expanded, under keys of the views' choosing.  A step that was left also
// has a SCROLL and a FOCUS.  TOP is where on the screen its target should be.
let step = { opened: new Map() };
let lastFocused;

addEventListener("focusin", (event) => {
  lastFocused = event.target;
});

// A view is drawn again just as it was, so a node is known by its place in the tree.
function placeInTree(node) {
  return node === document.body ? []
    : [...placeInTree(node.parentNode), [...node.parentNode.children].indexOf(node)];
}

// Call this while the old view is still on the page.
function enterStep() {
  step.scroll = scrollY;
  step.focus = lastFocused?.isConnected ? placeInTree(lastFocused) : undefined;
  if (!history.state) history.replaceState(Math.random(), "");
  if (!steps.has(history.state)) steps.set(history.state, { opened: new Map() });
  step = steps.get(history.state);
}

// Go back to where the reader was or, in a new step, to TARGET and FOCUS.
function restoreStep(target, focus) {
  scrollTo(0, step.scroll ?? 0);
  if (step.scroll === undefined && target) {
    const { top } = target.getBoundingClientRect();
    scrollBy(0, top - (step.top ?? (top < innerHeight * 0.7 ? top : innerHeight * 0.4)));
  }
  if (document.activeElement.matches("select")) return;
  const left = step.focus?.reduce((node, index) => node?.children[index], document.body);
  (left ?? focus).focus({ preventScroll: true });
}

// Take a step to ADDRESS at once.  It starts with the members of KEPT.
function go(address, kept = {}) {
  history.pushState(Math.random(), "", address);
  steps.set(history.state, { opened: new Map(), ...kept });
  dispatchEvent(new PopStateEvent("popstate"));
}
