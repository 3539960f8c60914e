"""Each profile format gives the values that were written into it."""

from support import gmon
from support.case import Case
from support.program import Function, Program


class Formats(Case):
    def check(self, write):
        for bits in (32, 64):
            with self.subTest(bits=bits):
                program = Program([Function("main", ["hot", "warm"]), Function("hot"),
                                   Function("warm")], bits=bits).build(self.dir)
                records = program.records({"hot": 75, "warm": 25},
                                          {("main", "hot"): 10, ("main", "warm"): 3})
                self.write("gmon.out", write(records, program.layout))
                result = self.gprof("-b prog")
                self.assertEqual(result.flat.seconds, {"hot": 0.75, "warm": 0.25})
                self.assertEqual(result.graph.arcs, {("main", "hot"): 10, ("main", "warm"): 3})

    def test_tagged(self):
        self.check(gmon.tagged)

    def test_old_bsd(self):
        self.check(gmon.old_bsd)

    def test_bsd44(self):
        self.check(gmon.bsd44)
