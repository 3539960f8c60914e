// Drive HTML reports in a browser, for browsing.py.
// usage: node browser.js chromium|firefox EXECUTABLE
// Each line of input is a JSON array: the name of an action below, then its arguments.  Each
// line of output holds the action's result, and the problems seen since the line before.
"use strict";

const readline = require("readline");
const playwright = require("playwright-core");

const SCREEN = { width: 1280, height: 720 };

// Neither browser is to call home.  An ordinary Firefox is driven through WebDriver BiDi.
const LAUNCH_OPTIONS = {
  chromium: {
    chromiumSandbox: process.getuid() !== 0,
    args: ["--disable-gpu", "--disable-quic", "--no-first-run", "--disable-sync",
      "--disable-background-networking", "--disable-component-update"],
  },
  firefox: {
    channel: "moz-firefox",
    firefoxUserPrefs: {
      "network.dns.disabled": true,
      "network.captive-portal-service.enabled": false,
      "network.connectivity-service.enabled": false,
    },
  },
};

function actionsOn(page) {
  return {
    async open(url) {
      await page.setViewportSize(SCREEN);
      await page.goto(url);
      await page.locator("main > :not(noscript)").waitFor();
    },
    resize: (width) => page.setViewportSize({ ...SCREEN, width }),
    click: (selector) => page.locator(selector).first().click(),
    choose: (selector, label) => page.selectOption(selector, { label }),
    press: async (...keys) => {
      for (const key of keys) await page.keyboard.press(key);
    },
    // Go to VIEW, or with none, back.
    visit: (view) => page.evaluate((hash) => new Promise((resolve) => {
      addEventListener("popstate", () => resolve(), { once: true });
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
    // The edges of each match that is displayed, against those of the window.
    edges: (selector) => page.locator(selector).evaluateAll((nodes) =>
      nodes.filter((node) => node.checkVisibility())
        .map((node) => node.getBoundingClientRect().toJSON())),
  };
}

async function serve(browser) {
  const page = await browser.newPage({ offline: true });
  const actions = actionsOn(page);
  const problems = [];
  page.setDefaultTimeout(120000);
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
    if (["click", "choose", "press", "resize"].includes(name)) await settle();
    console.log(JSON.stringify({ result: result ?? null, problems: problems.splice(0) }));
  }
}

async function main([name, executablePath]) {
  const browser = await playwright[name].launch({ executablePath, ...LAUNCH_OPTIONS[name] });
  try {
    await serve(browser);
  } finally {
    await browser.close();
  }
}

main(process.argv.slice(2));
