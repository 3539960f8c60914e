// The flame graph.  It hangs from the top, so that zooming keeps the way back in sight.
"use strict";

// As style.css has it.
const WIDEST_GRAPH_PIXELS = 1280;

const boxFigures = (box) => `${formatShare(box.cost)}, ${formatCost(box.cost)}`;

// A recording has a colour for each object.  In one program, the more of its cost is in a
// function's own code, the redder that is.
function boxColour(box, hues) {
  if (box.fn === NONE) return { kind: "group", style: "" };
  if (isRecording()) return { kind: "object", style: `--hue: ${hues.get(objectOf(box.fn))}` };
  const heat = Math.sqrt(functions.self[box.fn] / slice().hot_functions.cost[0]);
  return { kind: "heated", style: `--heat: ${heat}` };
}

function boxElement(box, zoom, hues) {
  const isAbove = box.depth < zoom.depth;
  const left = isAbove ? 0 : (box.start - zoom.start) / zoom.cost;
  const width = isAbove ? 1 : box.cost / zoom.cost;
  const { kind, style } = boxColour(box, hues);
  const node = element(`button.box.${kind}`, {
    tabindex: box === zoom ? 0 : -1,
    "data-box": box.id,
    "aria-label": `${boxName(box)}: ${boxFigures(box)}`,
    style: `left: ${100 * left}%; width: ${100 * width}%; --depth: ${box.depth}; ${style}`,
  }, boxLabel(box, width * Math.min(innerWidth, WIDEST_GRAPH_PIXELS)));
  node.classList.toggle("above", isAbove);
  node.classList.toggle("inlined", isInlinedBox(box));
  return node;
}

// Where KEY leads from BOX, among those that are DRAWN.
function neighbour(drawn, box, key) {
  const level = [...drawn.keys()].filter((other) => other.depth === box.depth);
  return {
    ArrowUp: box.parent,
    ArrowDown: box.children.find((child) => drawn.has(child)),
    ArrowLeft: level[level.indexOf(box) - 1],
    ArrowRight: level[level.indexOf(box) + 1],
  }[key];
}

// The search goes along to every other state of the graph.
function goToFlame(path, isInverted) {
  const search = route().params.get("search");
  go(href("flame", { inverted: isInverted && "1", search, zoom: path.map(boxStep) }));
}

function flameLegend(drawn, hues) {
  const boxes = [...drawn.keys()].filter((box) => box.fn !== NONE);
  const objects = new Set(isRecording() ? boxes.map((box) => objectOf(box.fn)) : []);
  return element("p.legend", {},
    [...objects].map((name) => element("span.object", { style: `--hue: ${hues.get(name)}` }, name)),
    !isRecording() && element("span.heated", { style: "--heat: 1" }, "self cost"),
    boxes.some(isInlinedBox) && element("span.group.inlined", {}, "inlined"),
    muted("Click or Enter zooms, arrows move, Esc resets."));
}

function flameCaption(isInverted) {
  if (slice().basis === "estimated") return warning(basisCaption());
  if (!hasTotals()) return note("There are no call stacks. Under a function is what it inlined.");
  return note("Measured from call stacks. ", isInverted
    ? "The first row is self cost, and under each box are its callers."
    : "Under each box is what it calls.");
}

function boxDetails(box) {
  return [element("strong", {}, boxFigures(box)), " ", isInlinedBox(box) && muted("inlined "),
    element("span.name", {}, box.fn === NONE ? boxName(box) : nameOf(box.fn)),
    isRecording() && box.fn !== NONE && muted(` in ${objectOf(box.fn)}`)].filter(Boolean);
}

// Fade the DRAWN boxes that the search of INPUT misses, and say what it finds under ZOOM.
function highlight(drawn, zoom, input) {
  const matches = searchTest(input);
  const known = new Map();
  function isFound(box) {
    if (box.fn === NONE) return matches(boxName(box));
    if (!known.has(box.fn)) known.set(box.fn, matches(searchText(box.fn)));
    return known.get(box.fn);
  }
  const isSearching = input.value.trim() !== "";
  for (const [box, node] of drawn) node.classList.toggle("faded", isSearching && !isFound(box));
  if (!isSearching) return "";
  const cost = boxesUnder(zoom, 0, isFound).filter(isFound).reduce((sum, box) => sum + box.cost, 0);
  return cost > 0 ? `${formatShare(cost)} found` : "Nothing found";
}

function flameView() {
  const title = "Flame graph";
  const { params } = route();
  const canInvert = slice().inverted.length > 0;
  const isInverted = canInvert && params.has("inverted");
  const boxes = flameBoxes(isInverted ? slice().inverted : slice().flame);
  if (boxes.length === 1) return { title, content: note("There are no samples.") };
  const path = params.getAll("zoom");
  const zoom = followPath(boxes[0], path);
  const hues = objectHues();
  const drawn = new Map(visibleBoxes(zoom).map((box) => [box, boxElement(box, zoom, hues)]));
  const depth = [...drawn.keys()].reduce((most, box) => Math.max(most, box.depth), 0);

  const details = element("p.details");
  const found = element("span.muted", { role: "status" });
  const input = searchBox("Highlight functions", search);
  const boxOf = (event) => boxes[event.target.dataset.box];
  const describe = (box = zoom) => details.replaceChildren(...boxDetails(box));
  const zoomTo = (box) => box && box !== zoom && goToFlame(boxPath(box), isInverted);
  function search() {
    found.textContent = highlight(drawn, zoom, input);
  }
  const graph = element("div.flame", {
    style: `--depth: ${depth + 1}`,
    click: (event) => zoomTo(boxOf(event)),
    mouseover: (event) => describe(boxOf(event)),
    mouseleave: () => describe(),
    focusin: (event) => describe(boxOf(event)),
    keydown(event) {
      if (!event.key.startsWith("Arrow") || event.altKey || event.metaKey) return;
      event.preventDefault();
      drawn.get(neighbour(drawn, boxOf(event), event.key))?.focus();
    },
  }, [...drawn.values()]);
  const toolbar = element("div.toolbar", {}, input, found,
    canInvert && element("button.switch",
      { "aria-pressed": isInverted, click: () => goToFlame([], !isInverted) }, "Invert"),
    zoom.parent && element("button", { click: () => zoomTo(boxes[0]) }, "Reset zoom"),
    zoom.fn !== NONE && element("a", { href: functionHref(zoom.fn) }, "Open function"));
  describe();
  search();
  return {
    title,
    target: zoom.parent && drawn.get(zoom),
    focus: drawn.get(zoom),
    escape: () => zoomTo(boxes[0]),
    content: [
      zoom.depth < path.length && notInReport(`The box ${path[zoom.depth]} under ${boxName(zoom)}`),
      flameCaption(isInverted), flameLegend(drawn, hues),
      element("div.controls", {}, toolbar, details), graph],
  };
}
