// What bears on the figures: all that the terminal reports and standard error would say.
"use strict";

// In a view that shows warnings, more than these would push its figures off the screen.
const WARNINGS_SHOWN = 3;

// A recording's losses come both as a report's "In FILE, TEXT." and as a note's "FILE: TEXT".
const asNote = (text) => text.replace(/^In (.*?), (.*)\.$/, "$1: $2");

function warningTexts() {
  const texts = [profile.warnings, profile.diff?.warnings, profile.notes, profile.waiting,
    shownThread() && hasCounts() && "Call counts are those of all threads."].flat().filter(Boolean);
  return [...groupBy(texts, asNote).values()].map((alike) => alike.at(-1));
}

// Unless they are to be IN_SIGHT, they wait behind their number.
function warnings(inSight) {
  const all = warningTexts().map((text) => warning(text));
  const open = !inSight ? 0 : all.length > WARNINGS_SHOWN + 1 ? WARNINGS_SHOWN : all.length;
  const rest = all.splice(open);
  const title = `${plural(rest.length, open > 0 ? "more warning" : "warning")} about these figures`;
  return [all, rest.length > 0 && element("div.warnings", {}, disclosure(title, rest))];
}
