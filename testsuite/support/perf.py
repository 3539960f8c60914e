"""Write perf.data: as a file, as a pipe's stream, or as the folder of --threads."""

import struct
from dataclasses import dataclass, field
from pathlib import Path

# Bits of sample_type.
IP, TID, TIME, ADDR, READ, CALLCHAIN, ID, CPU, PERIOD, STREAM_ID, RAW = (1 << n for n in range(11))
BRANCHES, REGISTERS, STACK, IDENTIFIER = 1 << 11, 1 << 12, 1 << 13, 1 << 16
USUAL = IP | TID | TIME | PERIOD
# Bits of read_format, and of branch_sample_type.
READ_TIMES, READ_ID, READ_GROUP, READ_LOST = 3, 4, 8, 16
CALL_STACK, HW_INDEX = 1 << 11, 1 << 17
# Numbers of an attr's flags.
INHERIT, EXCLUDE_KERNEL, FREQUENCY, SAMPLE_ID_ALL = 1, 5, 10, 18
# Modes, and markers in a chain.
KERNEL, USER, GUEST = 1, 2, 4
IN_KERNEL, IN_USER, DEFERRED = 2**64 - 128, 2**64 - 512, 2**64 - 640
X86_64_MASK, AARCH64_MASK = 0xFF0FFF, 2**33 - 1
PID = 4200001  # above any real one, so that no JIT map of the machine's is found

_MAGIC = 0x32454C4946524550
_ZSTD_START = bytes.fromhex("28b52ffd0058")


@dataclass
class Event:
    name: str = "cpu-clock"  # None: the recording does not say
    type: int = 1
    config: int = 0
    fields: int = USUAL | CALLCHAIN
    period: int = 1
    read_format: int = 0
    branch_type: int = 0
    register_mask: int = 0
    flags: tuple = (SAMPLE_ID_ALL,)
    ids: tuple = ()


def counter(name, config, ident, fields=USUAL | CALLCHAIN | IDENTIFIER, **more):
    """A hardware event, for a recording that has several."""
    return Event(name, 0, config, fields, ids=(ident,), **more)


def _padded(text):
    data = text.encode("utf-8", "surrogateescape") + b"\0"
    return data + bytes(-len(data) % 8)


def load_segments(path):
    """The (offset, address, size) of each executable segment of a 64-bit little-endian file."""
    data = Path(path).read_bytes()
    start, = struct.unpack_from("<Q", data, 32)
    size, count = struct.unpack_from("<HH", data, 54)
    headers = (struct.unpack_from("<IIQQQQ", data, start + n * size) for n in range(count))
    return [(offset, address, length) for kind, flags, offset, address, _, length in headers
            if kind == 1 and flags & 1]


@dataclass
class Recording:
    """Records are kept in the order of the calls, and get rising times unless given one."""

    events: list = field(default_factory=lambda: [Event()])
    order: str = "<"
    attr_size: int = 128
    long_size: int = 8
    machine: str = "x86_64"
    release: str = "0.0-test"
    build_ids: dict = field(default_factory=dict)
    records: list = field(default_factory=list)
    time: int = 0

    def pack(self, layout, *values):
        return struct.pack(self.order + layout, *values)

    def words(self, *values):
        return self.pack(f"{len(values)}Q", *values)

    def record(self, kind, body, misc=0):
        return self.pack("IHH", kind, misc, 8 + len(body)) + body

    def add(self, kind, body=b"", misc=0):
        self.records.append(self.record(kind, body, misc))

    def _time(self, time):
        self.time += 10
        return self.time if time is None else time

    def _add_with_trailer(self, kind, body, misc, pid, tid, time):
        event = self.events[0]
        ident = self.words(event.ids[0] if event.ids else 0)
        parts = [(TID, self.pack("ii", pid, tid)), (TIME, self.words(self._time(time))),
                 (ID, ident), (STREAM_ID, ident), (CPU, bytes(8)), (IDENTIFIER, ident)]
        if SAMPLE_ID_ALL in event.flags:
            body += b"".join(part for bit, part in parts if event.fields & bit)
        self.add(kind, body, misc)

    def mmap(self, path, start, size, offset=0, pid=PID, time=None, misc=USER, build_id=None,
             old=False):
        body = self.pack("iiQQQ", pid, pid, start, size, offset)
        if not old:
            body += bytes([len(build_id or b""), 0, 0, 0]) + (build_id or b"").ljust(20, b"\0")
            body += self.pack("II", 5, 2)
        self._add_with_trailer(1 if old else 10, body + _padded(str(path)),
                               misc | bool(build_id) << 14, pid, pid, time)

    def load(self, path, bias=0, name=None, **options):
        """Map the code of the program at PATH, as the kernel would."""
        for offset, address, size in load_segments(path):
            skew = address % 4096
            self.mmap(name or path, address - skew + bias, -(-(size + skew) // 4096) * 4096,
                      offset - skew, **options)

    def load_kernel(self, address):
        self.mmap("[kernel.kallsyms]_text", address, 1 << 24, address, -1, 0, KERNEL, old=True)

    def comm(self, name, pid=PID, tid=None, is_exec=False, time=None):
        self._add_with_trailer(3, self.pack("ii", pid, tid or pid) + _padded(name), is_exec << 13,
                               pid, tid or pid, time)

    def fork(self, pid, tid=None, parent=PID, misc=0):
        self._add_with_trailer(7, self.pack("iiiiQ", pid, parent, tid or pid, parent, 0), misc,
                               pid, tid or pid, None)

    def lost(self, count):
        self._add_with_trailer(2, self.words(0, count), 0, PID, PID, None)

    def deferred(self, cookie, addresses, pid=PID):
        self._add_with_trailer(22, self.words(cookie, len(addresses), *addresses), USER,
                               pid, pid, None)

    def end_round(self):
        self.add(68)

    def sample(self, *addresses, period=1, pid=PID, tid=None, time=None, event=0, mode=USER,
               chain=None, counters=(), branches=(), registers=(), stack=b"", ident=None):
        """ADDRESSES are the stack, from the innermost.  COUNTERS are (id, value) pairs."""
        event = self.events[event]
        ident = self.words(ident or (event.ids[0] if event.ids else 0))
        if chain is None:
            chain = [IN_KERNEL if mode == KERNEL else IN_USER, *addresses]
        room = len(stack) + 64 if stack else 0
        parts = [
            (IDENTIFIER, ident), (IP, self.words(addresses[0])),
            (TID, self.pack("ii", pid, tid or pid)), (TIME, self.words(self._time(time))),
            (ADDR, bytes(8)), (ID, ident), (STREAM_ID, ident), (CPU, bytes(8)),
            (PERIOD, self.words(period)), (READ, self._counters(event.read_format, counters)),
            (CALLCHAIN, self.words(len(chain), *chain)), (RAW, self.pack("I", 12) + b"\xff" * 12),
            (BRANCHES, self.words(len(branches), *[7][:bool(event.branch_type & HW_INDEX)],
                                  *(word for source in branches for word in (source, 0, 0)))),
            (REGISTERS, self.words(2 if registers else 0, *registers)),
            (STACK, self.words(room) + (stack.ljust(room, b"\x55") + self.words(len(stack))
                                        if room else b""))]
        self.add(9, b"".join(part for bit, part in parts if event.fields & bit), mode)

    def _counters(self, layout, counters):
        times = bytes(16 if layout & READ_TIMES else 0)
        tails = [self.words(*[ident][:bool(layout & READ_ID)], *[0][:bool(layout & READ_LOST)])
                 for ident, _ in counters]
        values = [self.words(value) for _, value in counters]
        if layout & READ_GROUP:
            return self.words(len(values)) + times + b"".join(map(bytes.__add__, values, tails))
        return b"".join(value + times + tail for value, tail in zip(values, tails))

    def compress(self, chunk=100, kind=81):
        """Put the records into one unterminated zstd stream, cut every CHUNK bytes."""
        data = b"".join(self.records)
        blocks = (data[n:n + 1000] for n in range(0, len(data), 1000))
        packed = _ZSTD_START + b"".join((len(block) << 3).to_bytes(3, "little") + block
                                        for block in blocks)
        self.records = []
        for start in range(0, len(packed), chunk):
            part = packed[start:start + chunk]
            self.add(kind, part if kind == 81 else self.words(len(part)) + part + bytes(5))

    def _attr(self, event):
        flags = sum(1 << (bit if self.order == "<" else 63 - bit) for bit in event.flags)
        return self.pack("II5Q24x2Q", event.type, self.attr_size, event.config, event.period,
                         event.fields, event.read_format, flags, event.branch_type,
                         event.register_mask).ljust(self.attr_size, b"\0")[:self.attr_size]

    def _text(self, text):
        return self.pack("I", len(_padded(text))) + _padded(text)

    def build_id_record(self, path, build_id):
        """Without its size, as older perfs wrote it."""
        return self.record(67, self.pack("i", -1) + build_id.ljust(24, b"\0") + _padded(str(path)),
                           KERNEL if path == "[kernel.kallsyms]" else USER)

    def _features(self):
        features = {2: b"".join(self.build_id_record(*item) for item in self.build_ids.items()),
                    3: self._text("localhost"), 4: self._text(self.release),
                    6: self._text(self.machine)}
        if all(event.name for event in self.events):
            features[12] = self.pack("II", len(self.events), self.attr_size) + b"".join(
                self._attr(event) + self.pack("I", len(event.ids)) + self._text(event.name)
                + self.words(*event.ids) for event in self.events)
        return features

    def pipe(self):
        """What perf record -o - writes.  It has no build ids."""
        return b"".join([
            self.words(_MAGIC, 16),
            *(self.record(64, self._attr(event) + self.words(*event.ids)) for event in self.events),
            *(self.record(80, self.words(bit) + data)
              for bit, data in self._features().items() if bit != 2),
            *self.records])

    def file(self, killed=False, is_folder=False):
        ids, attrs = b"", b""
        for event in self.events:
            attrs += self._attr(event) + self.words(104 + len(ids), 8 * len(event.ids))
            ids += self.words(*event.ids)
        data, start = b"".join(self.records), 104 + len(ids) + len(attrs)
        features = {**self._features(), **({24: self.words(1)} if is_folder else {})}
        table, offset = b"", start + len(data) + 16 * len(features)
        for contents in features.values():
            table += self.words(offset, len(contents))
            offset += len(contents)
        bits = self.pack("Q" if self.long_size == 8 else "I", sum(1 << bit for bit in features))
        header = self.words(_MAGIC, 104, self.attr_size + 16, 104 + len(ids), len(attrs),
                            start, 0 if killed else len(data), 0, 0) + bits.ljust(32, b"\0")
        ending = b"" if killed else table + b"".join(features.values())
        return header + ids + attrs + data + ending

    def take(self):
        """The records so far, as one of a folder's other files; they are then gone."""
        data, self.records = b"".join(self.records), []
        return data
