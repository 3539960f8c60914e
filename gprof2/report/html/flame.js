// The flame graph.  It hangs from the top, so that zooming keeps the way back in sight.
"use strict";

// Of the width, below which a box is not drawn.
const THINNEST_BOX = 0.001;
// As style.css has them, near enough to tell whether a name fits.
const CHARACTER_PIXELS = 7.3;
const WIDEST_GRAPH_PIXELS = 1280;

// The boxes, each with its id, children, depth, and start in units of cost.
function flameBoxes() {
  const boxes = dimension().flame.map(([parent, fn, cycle, cost], id) =>
    ({ id, parent, fn, cycle, cost, children: [], depth: 0, start: 0 }));
  for (const box of boxes.slice(1)) {
    const parent = boxes[box.parent];
    const sibling = parent.children[parent.children.length - 1];
    box.depth = parent.depth + 1;
    box.start = sibling ? sibling.start + sibling.cost : parent.start;
    parent.children.push(box);
  }
  return boxes;
}

function boxName(box) {
  const fn = profile.functions[box.fn];
  return fn ? fn.short ?? fn.name : box.cycle ? `cycle ${box.cycle}` : "all";
}

// Where a name would not fit WIDTH, a share of the graph's, its parameters go, then its scopes.
function boxLabel(box, width) {
  const name = boxName(box);
  const room = width * Math.min(innerWidth, WIDEST_GRAPH_PIXELS) / CHARACTER_PIXELS;
  if (name.length <= room) return name;
  const scopes = name.split(/\((?!\))/)[0].split("::");
  while (scopes.length > 1 && scopes.join("::").length > room) scopes.shift();
  return room >= 4 && scopes.join("::");
}

const boxFigures = (box) => `${formatShare(shareOf(box.cost))}, ${formatCost(box.cost)}`;

// The more of the program's cost is in a function's own code, the redder it is.
function boxElement(box, zoom, mostSelf) {
  const isAbove = box.depth < zoom.depth;
  const left = isAbove ? 0 : (box.start - zoom.start) / zoom.cost;
  const width = isAbove ? 1 : box.cost / zoom.cost;
  const self = profile.functions[box.fn]?.self[shown];
  const heat = self ? Math.sqrt(self / mostSelf) : 0;
  return element(`a.box${box.fn === null ? ".group" : ""}${isAbove ? ".above" : ""}`, {
    href: href("flame", { box: box.id }),
    tabindex: box === zoom ? 0 : -1,
    "data-box": box.id,
    "aria-label": `${boxName(box)}: ${boxFigures(box)}`,
    style: `left: ${100 * left}%; width: ${100 * width}%; --depth: ${box.depth}; --heat: ${heat}`,
  }, boxLabel(box, width));
}

// ZOOM, what leads to it, and what is wide enough below it.
function visibleBoxes(boxes, zoom) {
  const visible = [zoom];
  for (const box of visible) {
    visible.push(...box.children.filter((child) => child.cost >= THINNEST_BOX * zoom.cost));
  }
  for (let box = boxes[zoom.parent]; box; box = boxes[box.parent]) visible.push(box);
  return visible;
}

// Where KEY leads from BOX, among those that are DRAWN.
function neighbour(boxes, drawn, box, key) {
  const level = [...drawn.keys()].filter((other) => other.depth === box.depth);
  return {
    ArrowUp: boxes[box.parent],
    ArrowDown: box.children.find((child) => drawn.has(child)),
    ArrowLeft: level[level.indexOf(box) - 1],
    ArrowRight: level[level.indexOf(box) + 1],
  }[key];
}

function flameView() {
  const title = "Flame graph";
  const boxes = flameBoxes();
  if (boxes.length === 1) return { title, content: note("The profile has no samples.") };
  const zoom = boxes[indexParam("box", boxes)];
  const mostSelf = dimension().hot_functions[0].cost;
  const drawn = new Map(visibleBoxes(boxes, zoom).map((box) =>
    [box, boxElement(box, zoom, mostSelf)]));
  const depth = [...drawn.keys()].reduce((most, box) => Math.max(most, box.depth), 0);
  const details = element("p.details");
  const input = searchBox("Highlight functions", highlight);
  const boxOf = (event) => boxes[event.target.dataset.box];

  function describe(box = zoom) {
    details.replaceChildren(element("strong", {}, boxFigures(box)), " ",
      element("span.name", {}, profile.functions[box.fn]?.name ?? boxName(box)));
  }

  function highlight() {
    const matches = searchTest(input);
    for (const [box, node] of drawn) {
      node.classList.toggle("faded", !matches(profile.functions[box.fn]?.name ?? boxName(box)));
    }
  }

  const graph = element("div.flame", {
    style: `--depth: ${depth + 1}`,
    mouseover: (event) => describe(boxOf(event)),
    mouseleave: () => describe(),
    focusin: (event) => describe(boxOf(event)),
    keydown(event) {
      if (event.key === "Escape") location.hash = href("flame");
      if (!event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
      event.preventDefault();
      drawn.get(neighbour(boxes, drawn, boxOf(event), event.key))?.focus();
    },
  }, [...drawn.values()]);
  describe();
  highlight();
  return {
    title,
    focus: drawn.get(zoom),
    content: [
      element("p.warning", {}, element("strong", {}, "This is an estimate. "), ESTIMATE),
      element("div.toolbar", {}, input,
        zoom.id > 0 && element("a", { href: href("flame") }, "Reset zoom"),
        zoom.fn !== null
          && element("a", { href: href("function", { id: zoom.fn }) }, "Open function"),
        muted("Click or Enter zooms, arrows move, Esc resets. Red marks self cost.")),
      details, graph],
  };
}
