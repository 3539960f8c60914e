"""Write profiles with exactly known contents, in each format, and read tagged ones."""

import struct
from collections import namedtuple
from dataclasses import dataclass, replace

BSD44_VERSION = 0x51879
LD_PROFILE_VERSION = 0x1FFFF
HISTOGRAM_TAG, ARC_TAG, BLOCKS_TAG = range(3)


@dataclass(frozen=True)
class Layout:
    """How a target stores numbers.  In formats, P stands for an address."""

    pointer_size: int = 8
    byte_order: str = "<"

    def struct(self, fields):
        return struct.Struct(
            self.byte_order + fields.replace("P", "Q" if self.pointer_size == 8 else "I"))

    def pack(self, fields, *values):
        return self.struct(fields).pack(*values)


LITTLE_64, LITTLE_32 = Layout(8, "<"), Layout(4, "<")
BIG_64, BIG_32 = Layout(8, ">"), Layout(4, ">")

# SITE is the return address; CALLEE is an address in the called function.
Arc = namedtuple("Arc", "site callee count")
# COUNTS maps the address of a basic block to its executions.
Blocks = namedtuple("Blocks", "counts")


@dataclass
class Histogram:
    low: int
    high: int
    bins: list
    rate: int = 100
    dimension: str = "seconds"
    abbreviation: str = "s"


def histogram(low, high, samples, bins=None, **fields):
    """Uniform bins, by default of 4 bytes.  SAMPLES maps an address to its ticks."""
    counts = [0] * (bins or (high - low) // 4)
    for address, ticks in samples.items():
        counts[(address - low) * len(counts) // (high - low)] += ticks
    return Histogram(low, high, counts, **fields)


def glibc_histogram(low, high, samples, layout=LITTLE_64):
    """The bins that glibc would fill, which drift from uniform ones."""
    size = -(-((high - low) // 2) // layout.pointer_size) * layout.pointer_size
    ratio, = struct.unpack("f", struct.pack("f", size / (high - low)))
    scale = int(ratio * 65536)
    counts = [0] * (size // 2)
    for address, ticks in samples.items():
        counts[(address - low) // 2 * scale >> 16] += ticks
    return Histogram(low, high, counts)


def glibc_site(address, low, layout=LITTLE_64):
    """The call site that glibc records for a return ADDRESS."""
    return address - (address - low) % (2 * layout.pointer_size)


def shifted(records, offset):
    """Histograms and arcs, with OFFSET added to every address."""
    return [replace(r, low=r.low + offset, high=r.high + offset) if isinstance(r, Histogram)
            else Arc(r.site + offset, r.callee + offset, r.count) for r in records]


def _bins(record, layout):
    return layout.pack(f"{len(record.bins)}H", *record.bins)


def _histogram_body(record, layout):
    return layout.pack("PPII15sc", record.low, record.high, len(record.bins), record.rate,
                       record.dimension.encode(), record.abbreviation.encode()
                       ) + _bins(record, layout)


def _tagged_record(record, layout):
    if isinstance(record, Histogram):
        return bytes([HISTOGRAM_TAG]) + _histogram_body(record, layout)
    if isinstance(record, Arc):
        return layout.pack("BPPI", ARC_TAG, *record)
    return layout.pack("BI", BLOCKS_TAG, len(record.counts)) + b"".join(
        layout.pack("PP", *block) for block in record.counts.items())


def tagged(records, layout=LITTLE_64):
    """glibc's format.  RECORDS are Histograms, Arcs and Blocks."""
    return layout.pack("4sI12x", b"gmon", 1) + b"".join(_tagged_record(r, layout) for r in records)


def _bsd(header_fields, header_values, records, layout):
    first, *arcs = records
    size = layout.struct(header_fields).size + 2 * len(first.bins)
    return (layout.pack(header_fields, first.low, first.high, size, *header_values)
            + _bins(first, layout) + b"".join(layout.pack("PPP", *arc) for arc in arcs))


def old_bsd(records, layout=LITTLE_64):
    """RECORDS are one Histogram, then Arcs.  The format has no sampling rate."""
    return _bsd("PPI", (), records, layout)


def bsd44(records, layout=LITTLE_64):
    """RECORDS are one Histogram, then Arcs."""
    return _bsd("PPIII12x", (BSD44_VERSION, records[0].rate), records, layout)


def ld_profile(records, layout=LITTLE_64):
    """What LD_PROFILE writes.  Arc addresses are offsets from the histogram's low end."""
    first, *arcs = records
    return (layout.pack("4sI12xI", b"gmon", LD_PROFILE_VERSION, HISTOGRAM_TAG)
            + _histogram_body(first, layout) + layout.pack("II", ARC_TAG, len(arcs))
            + b"".join(layout.pack("PPI", *arc) for arc in arcs))


def read_tagged(data, layout=LITTLE_64):
    """The records of a tagged profile."""
    offset = 0

    def take(fields):
        nonlocal offset
        fields = layout.struct(fields)
        offset += fields.size
        return fields.unpack_from(data, offset - fields.size)

    if take("4sI12x") != (b"gmon", 1):
        raise ValueError("not a tagged profile")
    records = []
    while offset < len(data):
        tag, = take("B")
        if tag == HISTOGRAM_TAG:
            low, high, count, rate, dimension, abbreviation = take("PPII15sc")
            records.append(Histogram(low, high, list(take(f"{count}H")), rate,
                                     dimension.rstrip(b"\0").decode(), abbreviation.decode()))
        elif tag == ARC_TAG:
            records.append(Arc(*take("PPI")))
        elif tag == BLOCKS_TAG:
            records.append(Blocks(dict(take("PP") for _ in range(*take("I")))))
        else:
            raise ValueError(f"unknown tag {tag} before offset {offset}")
    return records
