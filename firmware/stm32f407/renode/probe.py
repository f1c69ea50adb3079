"""What `probe-rs run` does on a board: reading the log from RTT, and noticing the exit."""

import struct
from collections.abc import Iterator
from pathlib import Path
from typing import NamedTuple

from defmt import Decoder
from emulator import Emulator, require

# The instructions between two looks at the log.
SLICE = 4_000_000
# The longest step, the first record of SIKEp751, takes about half as many instructions.
LONGEST_SILENCE = 1_000_000_000

# Renode ignores the semihosting call that exits. The core then stays in the loop that follows it.
EXIT_CALL_AND_LOOP = struct.pack("<HH", 0xBEAB, 0xE7FE)
APPLICATION_EXIT = 0x20026


class Line(NamedTuple):
    text: str
    # The instructions since the line before, give or take a slice.
    instructions: int


class Probe:
    def __init__(self, emulator: Emulator, image: Path, defmt_print: Path | None) -> None:
        emulator.load(image)
        self._emulator = emulator
        self._decoder = Decoder(image, defmt_print)
        self._control_block = emulator.number('sysbus GetSymbolAddress "_SEGGER_RTT"')
        self._read_position = 0

    def _new_bytes(self) -> bytes:
        block = self._emulator.memory(self._control_block, 40)
        magic, buffer, size, write_position = struct.unpack("<16s12xIII", block)
        require(magic.rstrip(b"\0") == b"SEGGER RTT", "the RTT control block is not in RAM")
        start, self._read_position = self._read_position, write_position
        if start == write_position:
            return b""
        ring = self._emulator.memory(buffer, size) * 2
        return ring[start : start + (write_position - start) % size]

    def _has_exited(self) -> bool:
        return self._emulator.memory(self._emulator.number("cpu PC") - 2, 4) == EXIT_CALL_AND_LOOP

    def lines(self) -> Iterator[Line]:
        """Runs the firmware for as long as lines are taken, or until it exits."""
        unfinished_frame, silence = b"", 0
        while True:
            self._emulator.run_for(SLICE)
            silence += SLICE
            # A zero ends each frame of defmt.
            frames, end, unfinished_frame = (unfinished_frame + self._new_bytes()).rpartition(b"\0")
            for text in self._decoder.lines(frames + end):
                print(f"  {text}")
                yield Line(text, silence)
                silence = 0
            if self._has_exited():
                return
            require(silence < LONGEST_SILENCE, "the firmware has fallen silent")

    def reports_success(self) -> bool:
        """Whether the reason that the firmware gave for its exit is the one for status 0."""
        return self._emulator.number("cpu GetRegister 1") == APPLICATION_EXIT
