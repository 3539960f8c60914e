// The boxes of a flame graph: their tree, their names and their colours.
"use strict";

// Of the width, below which a box is not drawn.
const THINNEST_BOX = 0.001;
// As style.css has it, near enough to tell whether a name fits.
const CHARACTER_PIXELS = 7.3;
// The program's, then those of the other objects in turn.
const PROGRAM_HUE = 38;
const OBJECT_HUES = [210, 130, 275, 0, 180, 320, 75, 240];

// The rows of TABLE, each with its parent, children, depth, and start in units of cost.
function flameBoxes(table) {
  const boxes = [];
  for (const id of idsOf(table)) {
    const parent = boxes[table.parent[id]];
    const sibling = parent?.children.at(-1);
    boxes.push({
      id, parent, fn: table.function[id], cycle: table.cycle[id], cost: table.cost[id],
      children: [], depth: parent ? parent.depth + 1 : 0,
      start: sibling ? sibling.start + sibling.cost : parent?.start ?? 0,
    });
    parent?.children.push(boxes[id]);
  }
  return boxes;
}

function boxName(box) {
  return box.fn !== NONE ? labelOf(box.fn) : box.cycle ? `cycle ${box.cycle}` : "all";
}

const isInlinedBox = (box) => box.fn !== NONE && isInlined(box.fn);

// An inlined frame is marked as in folded stacks.
const markedName = (box, name = boxName(box)) => name + (isInlinedBox(box) ? "_[i]" : "");

// Without the hint that tells it from a namesake, which another run may not have.
const lastingName = (box) => markedName(box, boxName(box).replace(/ (\[[^\]]*\]|#\d+)$/, ""));

// A step of an address.
function boxStep(box) {
  const alike = box.parent.children.filter((each) => lastingName(each) === lastingName(box));
  return alike.length > 1 ? markedName(box) : lastingName(box);
}

// The boxes from the first under the whole down to BOX.
function boxPath(box) {
  const path = [];
  for (let each = box; each.parent; each = each.parent) path.push(each);
  return path.reverse();
}

// The deepest box under WHOLE that the steps PATH lead to.
function followPath(whole, path) {
  let box = whole;
  for (const name of path) {
    const child = box.children.find((each) => markedName(each) === name)
      ?? box.children.find((each) => lastingName(each) === name);
    if (!child) break;
    box = child;
  }
  return box;
}

// ZOOM, and what is under it and costs at least LEAST.  It stops at a box that IS_LAST.
function boxesUnder(zoom, least, isLast = () => false) {
  const found = [zoom];
  for (const box of found) {
    if (!isLast(box)) found.push(...box.children.filter((child) => child.cost >= least));
  }
  return found;
}

// ZOOM, what is wide enough below it, and what leads to it.
function visibleBoxes(zoom) {
  const visible = boxesUnder(zoom, THINNEST_BOX * zoom.cost);
  for (let box = zoom.parent; box; box = box.parent) visible.push(box);
  return visible;
}

// Where a name has no ROOM, in characters, its brackets go, then its scopes.
function shortened(fullName, room) {
  if (fullName.length <= room) return fullName;
  let name = fullName;
  const innermost = /(?<!^|operator<?)(::)?<[^<>]*>/;
  while (innermost.test(name)) name = name.replace(innermost, "");
  const scopes = name.split(/(?<=.)\((?!\))/)[0].split("::");
  while (scopes.length > 1 && scopes.join("::").length > room) scopes.shift();
  return room >= 4 && scopes.join("::");
}

const boxLabel = (box, pixels) => shortened(boxName(box), pixels / CHARACTER_PIXELS);

// The hue of each object, by name.  It is the same in every graph of the report, and only the
// least of many objects share one.
function objectHues() {
  const { account, texts } = profile;
  const costliest = account.title.filter((title, row) => account.is_object[row]);
  const names = [...new Set([...costliest, ...functions.object])].map((text) => texts[text]);
  const others = names.filter((name) => name !== profile.main_object);
  return new Map([[profile.main_object, PROGRAM_HUE],
    ...others.map((name, index) => [name, OBJECT_HUES[index % OBJECT_HUES.length]])]);
}
