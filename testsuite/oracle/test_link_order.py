"""-r and -R order large programs as the installed gprof does.  Small ones have no hubs."""

from cli import test_reference
from support import graphs
from support.program import Function, Program


class LinkOrder(test_reference.ReferenceCase):
    def test_hubs(self):
        for seed, rng in graphs.rounds(4):
            names = [f"f{number}" for number in range(340)]
            hubs = names[-4:]
            # Calls go one way, since GNU's -r need not end where there are cycles.
            functions = [Function(name, sorted({rng.choice(choices) for choices in
                                                (hubs, names[index + 1:index + 3]) if choices}
                                               - set(names[:index + 1])))
                         for index, name in enumerate(names)]
            program = Program(functions, None).build(self.dir)
            self.write("gmon.out", program.profile(graphs.random_samples(rng, program),
                                                   graphs.random_calls(rng, program)))
            for options in "-r", "-r -q":
                with self.subTest(seed=seed, options=options):
                    self.compare(f"{options} prog")

    def test_objects_without_code(self):
        program = Program([Function("main", ["f"]), Function("f")]).build(self.dir)
        self.write("gmon.out", program.profile({"f": 1}, {("main", "f"): 2}))
        self.write("map", "z.o:0 D z\nmain.o:0 T main\nf.o:0 T f\na.o:0 D a\n")
        self.compare("-R map prog")
