"""The source keeps to the table of folders in docs/architecture.md."""

import re
import unittest
from pathlib import Path

from support import case, tools

ROOT = case.TESTSUITE.parent
BUILD = Path(case.GPROF2).parent.parent
SOURCES = sorted(path.relative_to(ROOT) for top in ("lib", "bfd-shim", "sampler", "gprof2")
                 for path in (ROOT / top).rglob("*.[ch]"))
INCLUDE = re.compile(r'^# *include ["<](.*)[">]', re.M)


def table():
    """What each folder may include, beside itself."""
    rows = re.findall(r"^\| `(\S+)/` \|.*\| (.*) \|$", (ROOT / "docs/architecture.md").read_text()
                      .split("## Folders")[1].split("\n## ")[0], re.M)
    return {folder: re.findall(r"[\w-]+", allowed) for folder, allowed in rows}


def folder_of(path):
    parts = Path(path).parts
    return "/".join(parts[:2]) if parts[0] == "gprof2" else parts[0]


def find_loop(edges):
    """The nodes that are left when those that need no other are taken away in turn."""
    edges = {node: set(others) for node, others in edges.items()}
    while leaves := {node for node, others in edges.items() if not others & edges.keys()}:
        edges = {node: others for node, others in edges.items() if node not in leaves}
    return sorted(edges)


class Layout(unittest.TestCase):
    def test_includes_follow_the_table(self):
        allowed, wrong = table(), []
        self.assertEqual(set(allowed), set(map(folder_of, SOURCES)))
        for source in SOURCES:
            own = folder_of(source)
            for header in INCLUDE.findall((ROOT / source).read_text()):
                other = folder_of(header)
                if (other in allowed and other != own and allowed[own] != ["all"]
                        and Path(other).name not in allowed[own]):
                    wrong.append(f"{source} includes {header}")
        self.assertEqual(wrong, [])

    def test_the_table_has_no_loop(self):
        self.assertEqual(find_loop({Path(folder).name: others
                                    for folder, others in table().items()}), [])
        self.assertEqual(find_loop({"a": "b", "b": "a", "c": ""}), ["a", "b"])

    def test_only_the_shim_touches_bfd_and_libdw(self):
        users = {folder_of(source) for source in SOURCES
                 if {"bfd.h", "dis-asm.h", "elfutils/libdw.h", "bfd-shim/object.h"}
                 & set(INCLUDE.findall((ROOT / source).read_text()))}
        self.assertEqual(users, {"bfd-shim"})

    def test_gnu_files_are_classic(self):
        self.assertEqual({folder_of(source) for source in SOURCES
                          if source.name.startswith("gnu_")}, {"gprof2/classic"})

    def objects(self):
        """The output of nm for each source file of the program."""
        found = [path for source in SOURCES if source.suffix == ".c"
                 and (path := (BUILD / source).with_suffix(".o")).exists()]
        if not found:
            self.skipTest("gprof2 is not in its build tree")
        return [(path, name, kind) for line in tools.run(["nm", "-AP", *found]).splitlines()
                for path, name, kind in [line.split()[:3]]]

    def test_no_files_call_each_other_in_a_loop(self):
        symbols = self.objects()
        owners = {name: path for path, name, kind in symbols if kind in "TDR"}
        calls = {path: set() for path, _, _ in symbols}
        for path, name, kind in symbols:
            if kind == "U" and name in owners:
                calls[path].add(owners[name])
        self.assertGreater(sum(map(len, calls.values())), len(calls))
        self.assertEqual(find_loop(calls), [])
