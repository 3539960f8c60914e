"""The exact addresses at which a program was sampled, from perf."""

from __future__ import annotations

import re
import subprocess
from pathlib import Path

SAMPLES_PER_SECOND = 5000

_MAPPING = re.compile(r"\[(\w+)\(\w+\) @ (\w+) .*\]: r-xp .*/prog$")
_SAMPLE = re.compile(r"\s*([0-9a-f]+) \(.*/prog\)$")
_CODE_SEGMENT = re.compile(r"^ +LOAD +(\w+) (\w+) .* [R ][W ]E ", re.MULTILINE)


def record(folder: Path) -> None:
    """Run FOLDER's prog, leaving its gmon.out and perf.data."""
    done = subprocess.run(["perf", "record", "--quiet", "--no-buildid-cache", "--event=cpu-clock:u",
                           f"--freq={SAMPLES_PER_SECOND}", "./prog"],
                          cwd=folder, stdout=subprocess.DEVNULL)
    if done.returncode:
        raise SystemExit("perf record failed.  Unless you are root, it needs the setting "
                         "kernel.perf_event_paranoid to be at most 2.")


def _address_minus_offset(program: Path) -> int:
    """What turns a file offset in PROGRAM's code into its address."""
    headers = subprocess.check_output(["readelf", "--segments", "--wide", program], text=True)
    offset, address = _CODE_SEGMENT.findall(headers)[0]
    return int(address, 16) - int(offset, 16)


def _from_perf(folder: Path) -> list[int]:
    script = subprocess.check_output(["perf", "script", "--fields=ip,dso", "--show-mmap-events",
                                      "--input=perf.data"], cwd=folder, text=True)
    to_address = _address_minus_offset(folder / "prog")
    addresses, bias = [], 0
    for line in script.splitlines():
        if mapping := _MAPPING.search(line):
            bias = int(mapping[1], 16) - int(mapping[2], 16) - to_address
        elif sample := _SAMPLE.match(line):
            addresses.append(int(sample[1], 16) - bias)
    return addresses


def read(folder: Path) -> list[int]:
    """Link-time addresses in prog, from perf.data or from a list in hex, pcs.txt; or none."""
    if (folder / "perf.data").exists():
        return _from_perf(folder)
    if (folder / "pcs.txt").exists():
        return [int(word, 16) for word in (folder / "pcs.txt").read_text().split()]
    return []
