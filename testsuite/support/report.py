"""Parse the flat profile and the call graph, in GNU's default layout."""

import re
from collections import Counter, namedtuple

# CALLS is 0 where the column is blank.
Row = namedtuple("Row", "percent cumulative seconds calls name")
# A caller or callee line.  Within a cycle it has no times and no TOTAL: they are None.
Link = namedtuple("Link", "seconds children calls total name index")
Entry = namedtuple("Entry", "index percent seconds children calls recursive name callers callees")
# The parts of a name under -l.  All but FUNCTION are None if it has no location.
Place = namedtuple("Place", "function file line address")

_NUMBER = r"\d+\.\d\d"
_NAME = r"(\S.*?)(?: <cycle \d+>)? [\[(](\d+)[\])]"
_ROW = re.compile(rf" *({_NUMBER}) +({_NUMBER}) +({_NUMBER}) +"
                  rf"(?:(\d+) +{_NUMBER} +{_NUMBER} +)?(\S.*)")
_PRIMARY = re.compile(rf"\[\d+\]? *(\d+\.\d) +({_NUMBER}) +({_NUMBER}) +"
                      rf"(?:(\d+)(?:\+(\d+))? +)?{_NAME}")
_LINK = re.compile(rf" +(?:({_NUMBER}) +({_NUMBER}) +)?(\d+)(?:[/+](\d+))? +{_NAME}")
_PLACE = re.compile(r"(.*) \((.*):(\d+) @ ([0-9a-f]+)\)")


def place(name):
    match = _PLACE.fullmatch(name)
    if not match:
        return Place(name, None, None, None)
    return Place(match[1], match[2], int(match[3]), int(match[4], 16))


class Flat(list):
    """The Rows of a flat profile.  The summaries leave out zeros."""

    def _sums(self, field, key):
        sums = Counter()
        for row in self:
            sums[key(row.name)] += getattr(row, field)
        return {name: round(value, 2) for name, value in sums.items() if value}

    @property
    def names(self):
        return [row.name for row in self]

    @property
    def seconds(self):
        """Self time by function."""
        return self._sums("seconds", lambda name: place(name).function)

    @property
    def line_seconds(self):
        """Self time by (function, line)."""
        return self._sums("seconds", lambda name: (place(name).function, place(name).line))

    @property
    def calls(self):
        """Calls by function."""
        return self._sums("calls", lambda name: place(name).function)

    @property
    def total(self):
        return self[-1].cumulative if self else 0


class Graph(list):
    """The Entries of a call graph."""

    def entry(self, function):
        """The one entry of FUNCTION."""
        found = [entry for entry in self if place(entry.name).function == function]
        if len(found) != 1:
            raise AssertionError(f"{len(found)} entries for {function} in {self}")
        return found[0]

    @property
    def arcs(self):
        """Calls by (caller, callee) function, from the caller lines."""
        calls = Counter()
        for entry in self:
            if not entry.name.startswith("<cycle"):
                for caller in entry.callers:
                    calls[place(caller.name).function, place(entry.name).function] += caller.calls
        return dict(calls)


def _table(text, heading):
    """The lines between HEADING and the next empty line or form feed."""
    match = re.search(rf"^{heading}\n((?:[^\f\n].*\n)*)", text, re.MULTILINE)
    if not match:
        raise AssertionError(f"no table headed {heading!r} in:\n{text}")
    return match[1].split("\n")[:-1]


def _fields(pattern, line):
    match = pattern.fullmatch(line)
    if not match:
        raise AssertionError(f"malformed line: {line!r}")
    return match.groups()


def _row(line):
    *times, calls, name = _fields(_ROW, line)
    return Row(*map(float, times), int(calls or 0), name)


def _link(line):
    seconds, children, calls, total, name, index = _fields(_LINK, line)
    return Link(seconds and float(seconds), children and float(children), int(calls),
                total and int(total), name, int(index))


def _entry(lines):
    lines = [line for line in lines if line.strip() != "<spontaneous>"]
    primary = next(i for i, line in enumerate(lines) if line.startswith("["))
    *times, calls, recursive, name, index = _fields(_PRIMARY, lines[primary])
    return Entry(int(index), *map(float, times), int(calls or 0), int(recursive or 0), name,
                 list(map(_link, lines[:primary])), list(map(_link, lines[primary + 1:])))


def parse_flat(text):
    return Flat(map(_row, _table(text, r" time .* calls .* name *")))


def parse_graph(text):
    graph, lines = Graph(), []
    for line in _table(text, r"index % time .* name"):
        if line.startswith("---"):
            graph.append(_entry(lines))
            lines = []
        else:
            lines.append(line)
    return graph
