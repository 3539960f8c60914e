"""-r and -R order large programs as the installed gprof does.  Small ones have no hubs."""

from cli import test_reference
from support import graphs
from support.program import Function, Program


class LinkOrder(test_reference.ReferenceCase):
    def test_hubs(self):
        for seed, rng in graphs.rounds(4):
            names = [f"f{number}" for number in range(340)]
            callers, hubs = names[:-4], names[-4:]
            # Calls go one way, since GNU's -r need not end where there are cycles.
            calls = {pair: rng.randint(1, 50) for pair in zip(names, callers[1:])}
            calls.update({(name, rng.choice(hubs)): rng.randint(1, 500) for name in callers[1:]})
            if seed % 2:
                calls.update({(hubs[0], hubs[1]): 3, (callers[0], hubs[2]): 2})
            program = Program([Function(name, [to for source, to in calls if source == name])
                               for name in names], None).build(self.dir)
            self.write("gmon.out", program.profile(graphs.random_samples(rng, program), calls))
            for options in "-r", "-r -q":
                with self.subTest(seed=seed, options=options):
                    self.compare(f"{options} prog")

    def test_objects_without_code(self):
        program = Program([Function("main", ["f"]), Function("f")]).build(self.dir)
        self.write("gmon.out", program.profile({"f": 1}, {("main", "f"): 2}))
        self.write("map", "z.o:0 D z\nmain.o:0 T main\nf.o:0 T f\na.o:0 D a\n")
        self.compare("-R map prog")
