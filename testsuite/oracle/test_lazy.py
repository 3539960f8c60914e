"""Lines and frames that are decoded on demand equal those of a full decoding."""

from oracle.builds import C, CXX, FORTRAN, GC_SECTIONS, LARGER_C, OracleCase, for_each

BUILDS = {
    "gcc_2": ("gcc -O2 -gdwarf-2", C),
    "gcc_4": ("g++ -O2 -gdwarf-4", CXX),
    "gcc_5": ("gcc -O3 -gdwarf-5", LARGER_C),
    "gcc_64": ("gcc -O2 -gdwarf-5 -gdwarf64 -gno-as-loc-support", C),
    "gcc_relative": ("g++ -O2 -g -fdebug-prefix-map=/=./", CXX),
    "gcc_type_units": ("g++ -O2 -gdwarf-5 -fdebug-types-section", CXX),
    "gcc_fortran": ("gfortran -O2 -g", FORTRAN),
    "gcc_lto": ("g++ -O2 -g -flto", CXX),
    "gcc_compressed_4": ("g++ -O2 -gdwarf-4 -gz", CXX),
    "gcc_compressed_5": ("g++ -O2 -gdwarf-5 -gz", CXX),
    "gold_duplicates": (f"g++ -O0 -g -fuse-ld=gold {GC_SECTIONS}", CXX),
    "clang_4": ("clang++ -O2 -gdwarf-4", CXX),
    "clang_5": ("clang++ -O2 -gdwarf-5", CXX),
    "clang_lto": ("clang++ -O2 -g -flto -fuse-ld=lld", CXX),
}


@for_each(BUILDS)
class Compiled(OracleCase):
    def check(self, command, sources):
        *differences, total = self.helper("compare-lazy", self.build(command, sources))
        self.assertEqual(differences[:5], [])
        self.assertRegex(total, r"^\d\d+ places, outlined$")
