"""The base class of the tests that use a browser.  NODE_PATH must lead to playwright-core."""

import json
import os
import subprocess
from unittest import SkipTest

from exports import known
from support import tools

NAMES = "tbody td.text > a"
SOURCE = ".source tbody tr"
EXECUTABLES = {"chromium": "chromium", "firefox": "firefox-esr"}


class BrowserCase(known.KnownCase):
    browser = "chromium"

    @classmethod
    def setUpClass(cls):
        node, executable = tools.require("node"), tools.require(EXECUTABLES[cls.browser])
        if subprocess.run([node, "-e", "require.resolve('playwright-core')"],
                          capture_output=True).returncode:
            raise SkipTest("playwright-core is not installed")
        cls.driver = subprocess.Popen([node, known.HERE / "browser.js", cls.browser, executable],
                                      encoding="utf-8", stdin=subprocess.PIPE,
                                      stdout=subprocess.PIPE)
        cls.addClassCleanup(cls.driver.communicate)

    def do(self, *action):
        """Run an action of browser.js, which must cause no error, log line or request."""
        print(json.dumps(action), file=self.driver.stdin, flush=True)
        answer = json.loads(self.driver.stdout.readline())
        self.assertEqual(answer["problems"], [], action)
        return answer["result"]

    def open(self, view="", arguments="prog gmon.out"):
        """Each report has a name of its own, or the browser would not load it."""
        report = self.export("html", arguments, f"{len(os.listdir(self.dir))}.html")
        self.do("open", f"{report.as_uri()}#{view}")
        return report

    def text(self, selector="main"):
        return "\n".join(self.do("texts", selector))

    def location(self):
        return self.do("evaluate", "location.hash.slice(1)")

    def boxes(self, selector=".box"):
        """The name of each box of the flame graph, and its width in percent."""
        return self.do("evaluate", f"""[...document.querySelectorAll("{selector}")].map((box) =>
            [box.textContent, Math.round(10 * parseFloat(box.style.width)) / 10])""")
