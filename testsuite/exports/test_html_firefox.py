"""The main paths through --report=html, once more in Firefox."""

from exports import test_html, test_html_diff, test_html_navigation, test_html_recordings


class MainPaths(test_html.MainPaths):
    browser = "firefox"


class History(test_html_navigation.History):
    browser = "firefox"


class Zoom(test_html_navigation.Zoom):
    browser = "firefox"


class Comparison(test_html_diff.Comparison):
    browser = "firefox"


class Recordings(test_html_recordings.Recordings):
    browser = "firefox"
