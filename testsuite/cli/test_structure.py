"""Without -b, the explanations keep the structure that parsers of gprof's output rely on."""

from fixtures import small

# Scripts cut the tables at these lines.
FLAT_DELIMITER = " %         the percentage of the total running time of the"
GRAPH_DELIMITER = " This table describes the call tree of the program, and was sorted by"

MODES = ("", "-l", "--precise")


class Structure(small.SmallCase):
    def test_order_of_the_parts(self):
        for mode in MODES:
            text = self.gprof(f"{mode} prog").stdout
            self.assertRegex(
                text, rf"(?s)\AFlat profile:\n.*\n\n{FLAT_DELIMITER}\n.*\f\n\s+Call graph"
                      rf" \(explanation follows\)\n.*---\n\n{GRAPH_DELIMITER}\n"
                      r".*\f\nIndex by function name\n")

    def test_tables_equal_the_brief_ones(self):
        for mode in MODES:
            full, brief = self.gprof(f"{mode} prog"), self.gprof(f"-b {mode} prog")
            self.assertEqual((full.flat, full.graph), (brief.flat, brief.graph))
            self.assertEqual(full.stdout.split("\f")[-1], brief.stdout.split("\f")[-1])

    def test_no_explanation_looks_like_data(self):
        for mode in (*MODES, "-T"):
            data = set(self.gprof(f"-b {mode} prog").stdout.split("\n"))
            prose = [line for line in self.gprof(f"{mode} prog").stdout.split("\n")
                     if line not in data]
            self.assertGreater(len(prose), 10)
            for line in prose:
                self.assertNotRegex(line, r"^[-\[]|\]$")

    def test_traditional_headings(self):
        self.assertRegex(self.gprof("-T prog").stdout,
                         r"(?s)\ncall graph profile:\n.*\nflat profile:\n.*Index by function name")

    def test_each_report_brings_only_its_own_explanation(self):
        for option, own, other in (("-p", FLAT_DELIMITER, GRAPH_DELIMITER),
                                   ("-q", GRAPH_DELIMITER, FLAT_DELIMITER)):
            text = self.gprof(f"{option} prog").stdout
            self.assertIn(own, text)
            self.assertNotIn(other, text)
