"""The command line that the benchmarks take."""

from __future__ import annotations

import argparse
import os
import shutil
import subprocess
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Settings:
    """Every path is absolute."""

    gprof2: Path
    gprof: Path
    limit: float  # seconds
    work: Path  # inputs are built here, and kept for the next run
    folders: list[Path]
    recordings: list[Path]


def _program(name: str) -> Path:
    found = shutil.which(name)
    if not found:
        raise argparse.ArgumentTypeError(f"{name} is not an installed program")
    return Path(os.path.abspath(found))


def _folder(name: str) -> Path:
    folder = Path(name).expanduser().resolve()
    for file in ("prog", "gmon.out"):
        if not (folder / file).is_file():
            raise argparse.ArgumentTypeError(f"there is no {file} in {name}")
    return folder


def _file(name: str) -> Path:
    path = Path(name).expanduser().resolve()
    if not path.is_file():
        raise argparse.ArgumentTypeError(f"there is no {name}")
    return path


def parse(description: str | None) -> Settings:
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("--gprof2", type=_program, required=True)
    parser.add_argument("--gprof", type=_program, required=True, help="GNU gprof")
    parser.add_argument("--limit", type=float, required=True, help="seconds for one run")
    parser.add_argument("--work", type=Path, required=True, help="where to build the inputs")
    parser.add_argument("folders", type=_folder, nargs="*", help="each holds prog and gmon.out")
    parser.add_argument("--recordings", type=_file, nargs="*", default=[], help="made by perf")
    given = parser.parse_args()
    return Settings(given.gprof2, given.gprof, given.limit, given.work.resolve(), given.folders,
                    given.recordings)


def describe(settings: Settings) -> str:
    """Which programs are compared."""
    def version(program: Path) -> str:
        return subprocess.check_output([program, "--version"], text=True).partition("\n")[0]

    return f"{version(settings.gprof2)} beside {version(settings.gprof)}"


def require(*tools: str) -> None:
    missing = [tool for tool in tools if not shutil.which(tool)]
    if missing:
        raise SystemExit(f"This benchmark needs {', '.join(missing)}; ./bootstrap installs them.")
