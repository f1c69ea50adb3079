"""Turns the frames of a defmt log into lines."""

import io
import json
import re
import subprocess
from pathlib import Path

from emulator import TIMEOUT, require


def undo_rzcobs(frame: bytes) -> bytes:
    """Restores the zeros of a frame, and may append some. Codes follow the bytes they describe."""
    rest, backwards = list(frame), list[int]()
    while rest:
        code = rest.pop()
        if code < 0x80:
            backwards += [0 if code >> bit & 1 else rest.pop() for bit in reversed(range(7))]
        else:
            backwards += [0] * (code != 0xFF) + [rest.pop() for _ in range(code - 0x80 + 7)]
    return bytes(reversed(backwards))


class Decoder:
    """Knows only the formats that the firmware uses when it does not panic.

    `defmt-print` knows them all and has the decoder of probe-rs, but takes two minutes to build.
    Where it is given, it must print the same lines, and find the source of each.
    """

    def __init__(self, image: Path, defmt_print: Path | None) -> None:
        self._image, self._defmt_print = image, defmt_print
        # probe-rs finds the source of a line through DWARF variables of this name.
        require(b"DEFMT_LOG_STATEMENT" in image.read_bytes(), "the image lacks debug information")
        # Each format string is in the name of a symbol, whose address is the string's number.
        symbols = subprocess.check_output(["nm", image], text=True, timeout=TIMEOUT)
        self._formats: dict[int, str] = {
            int(address, 16): json.loads(name)["data"]
            for address, name in re.findall(r"^(\w+) \w (\{.*\})$", symbols, re.MULTILINE)
        }

    def _format(self, data: io.BytesIO) -> str:
        text = self._formats[int.from_bytes(data.read(2), "little")]
        return re.sub(r"\{(.*?)\}", lambda field: self._argument(field[1], data), text)

    def _argument(self, kind: str, data: io.BytesIO) -> str:
        if kind == "":
            return self._format(data)
        if kind == "=u32":
            return str(int.from_bytes(data.read(4), "little"))
        require(kind == "=__internal_Display", f"the log has the unknown format {{{kind}}}")
        start = data.tell()
        text = data.read(data.getvalue().index(0xFF, start) + 1 - start)
        return text[:-1].decode()

    def _check_with_defmt_print(self, frames: bytes, lines: list[str]) -> None:
        command = [str(self._defmt_print), "-e", str(self._image), "--json"]
        output = subprocess.check_output(command, input=frames, timeout=TIMEOUT)
        records = [record for record in map(json.loads, output.splitlines()) if "data" in record]
        require([record["data"] for record in records] == lines, f"defmt-print gives {records}")
        require(all(record["location"]["line"] for record in records), "a line has no source")

    def lines(self, frames: bytes) -> list[str]:
        """Decodes whole frames, each of which ends with a zero."""
        payloads = [undo_rzcobs(frame) for frame in frames.split(b"\0") if frame]
        lines = [self._format(io.BytesIO(payload)) for payload in payloads]
        if self._defmt_print and lines:
            self._check_with_defmt_print(frames, lines)
        return lines
