// Drive HTML reports in Chromium, for test_html.py.
// usage: node browser.js CHROMIUM
// Each line of input is a JSON array: the name of an action below, then its arguments.  Each
// line of output holds the action's result, and the problems seen since the line before.
"use strict";

const readline = require("readline");
const { chromium } = require("playwright-core");

const QUIET_FLAGS = ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
  "--disable-background-networking", "--disable-component-update"];

function actionsOn(page) {
  return {
    open: (url) => page.goto(url).then(() => null),
    click: (selector) => page.locator(selector).first().click(),
    choose: (selector, label) => page.selectOption(selector, { label }),
    press: async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    },
    // Go to VIEW, or with none, back.
    visit: (view) => page.evaluate((hash) => new Promise((resolve) => {
      addEventListener("hashchange", () => resolve(), { once: true });
      if (hash) location.hash = hash;
      else history.back();
    }), view),
    back() {
      return this.visit();
    },
    scheme: (colorScheme) => page.emulateMedia({ colorScheme }),
    evaluate: (expression) => page.evaluate(expression),
    texts: (selector) => page.locator(selector).allTextContents(),
    rows: (selector) => page.locator(selector).evaluateAll((rows) =>
      rows.map((row) => [...row.cells].map((cell) => cell.textContent))),
  };
}

async function serve(browser) {
  const page = await browser.newPage({ offline: true });
  const actions = actionsOn(page);
  const problems = [];
  page.on("console", (message) => problems.push(`console: ${message.text()}`));
  page.on("pageerror", (error) => problems.push(error.stack));
  page.on("request", (request) => {
    if (!request.isNavigationRequest()) problems.push(`request: ${request.url()}`);
  });
  // The page draws a view in a task of its own, after the address has changed.
  const settle = () => page.evaluate(() => new Promise((resolve) => {
    requestAnimationFrame(() => setTimeout(resolve));
  }));
  for await (const line of readline.createInterface({ input: process.stdin })) {
    const [name, ...args] = JSON.parse(line);
    const result = await actions[name](...args).catch((error) => void problems.push(error.message));
    if (["click", "choose", "press"].includes(name)) await settle();
    console.log(JSON.stringify({ result: result ?? null, problems: problems.splice(0) }));
  }
}

async function main() {
  const browser = await chromium.launch({
    executablePath: process.argv[2],
    chromiumSandbox: process.getuid() !== 0,
    args: QUIET_FLAGS,
  });
  try {
    await serve(browser);
  } finally {
    await browser.close();
  }
}

main();
