// How figures are rounded and worded.
"use strict";

const countFormat = new Intl.NumberFormat("en-US", { maximumFractionDigits: 0 });
const formatCount = (count) => countFormat.format(count);
const plural = (count, noun) => `${formatCount(count)} ${noun}${count === 1 ? "" : "s"}`;

// As the terminal's printf, which gives an exact half to the even digit.  toFixed rounds it up.
function fixed(value, decimals) {
  const even = value.toFixed(decimals + 40).match(/^(.*[02468])\.?50{39}$/);
  return even ? even[1] : value.toFixed(decimals);
}

function formatCost(cost, { is_time, decimals } = slice()) {
  const text = fixed(cost, decimals);
  const figure = cost > 0 && Number(text) === 0 ? `<${(10 ** -decimals).toFixed(decimals)}`
    : decimals > 0 ? text : formatCount(Number(text));
  return is_time ? `${figure} s` : figure;
}

const wholeCost = (of = slice()) => of.whole.total[0];

function formatShare(part, whole = wholeCost()) {
  const text = fixed(whole > 0 ? 100 * part / whole : 0, 1);
  return part > 0 && Number(text) === 0 ? "<0.1%" : `${text}%`;
}

// A cost or count of either side of a comparison, for one run if --per-run asked for that.
const perRun = (sum) => (isCompared() ? sum / profile.diff.runs : sum);

const sign = (value) => (value > 0 ? "+" : value < 0 ? "−" : "");

const listOfProfiles = (paths) =>
  (paths.length > 3 ? plural(paths.length, "profile") : paths.join(", "));

const BASES = {
  measured: "Totals are measured from call stacks.",
  estimated: "Totals are estimated: there are no call stacks, so each function's cost is shared "
    + "among its callers by their number of calls.",
  none: "There are no call stacks or call counts, so callers, callees and totals are unknown.",
};

const basisCaption = () => BASES[slice().basis];

// Ids change from run to run, so they are given only where the name does not tell.
function threadName(thread) {
  const isAlone = profile.threads.every((other) => other === thread || other.name !== thread.name);
  return thread.name && (thread.count > 1 || isAlone) ? thread.name
    : `${thread.name} ${thread.count > 1 ? "unnamed" : thread.tid}`.trim();
}

function threadLabel(thread) {
  return threadName(thread) + (thread.count > 1 ? ` (${plural(thread.count, "thread")})` : "");
}
