"""Refuses a checkpoint if something that the problem's code reads has changed.

The digests are a further part of a file's identity, which the files of earlier releases lack.
"""

import contextlib
import json
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, Self

from ._arguments import shown
from ._prepared import Prepared
from ._reads import Reads

_SEPARATOR = "; reads "

_CRC_POLYNOMIAL = 0xC96C5795D7870F42
_CRC_ONES = 2**64 - 1

_ignored: set[str] = set()

# A search may change a variable itself, as it does a cache. For a name and the digest that a search
# has left it with, this gives the digest that it had before.
_before_search: dict[tuple[str, str], str] = {}


class ChangedProblem(ValueError):
    pass


def ignore_in_checkpoints(*names: str) -> None:
    """Promises that the search does not depend on these variables, so that they may change."""
    for name in names:
        if not isinstance(name, str):
            raise TypeError(f"ignore_in_checkpoints() takes variables' names, not {shown(name)}")
    _ignored.update(names)


class Fingerprint:
    """What a problem reads. Around a search, it notes what the search itself changes."""

    def __init__(self, prepared: Prepared) -> None:
        self._prepared = prepared
        self._digests = {
            name: _before_search.get((name, digest), digest)
            for name, digest in self._present_digests().items()
        }
        words = " ".join(f"{name}={digest}" for name, digest in self._digests.items())
        self._suffix = _SEPARATOR + words if words else ""

    def __enter__(self) -> Self:
        return self

    def __exit__(self, error: type[BaseException] | None, *details: object) -> None:
        if error is ChangedProblem or not self._digests:
            return
        for name, digest in self._present_digests().items():
            if self._digests.get(name, digest) != digest:
                _before_search[name, digest] = self._digests[name]

    def strategy_for(self, path: str) -> str:
        """A call stores the digests after the strategy's name, which a merge compares too."""
        stored = _stored(path, "strategy")
        if stored is None:
            return self._prepared.strategy + self._suffix
        self._require_same(path, stored)
        return self._prepared.strategy + "".join(stored.partition(_SEPARATOR)[1:])

    def input_for(self, path: str | None) -> str:
        """The command line stores only a checksum. A note beside it serves to name a difference."""
        identity = f"{self._prepared.strategy}\n{self._prepared.identity()}"
        if path is None:
            return identity + self._suffix
        note = Path(path + ".reads")
        stored = _stored(path, "input")
        if stored is None:
            if self._suffix:
                with contextlib.suppress(OSError):  # the engine says why it cannot write there
                    note.write_text(self._suffix, encoding="utf-8")
            return identity + self._suffix

        suffixes = [""]
        with contextlib.suppress(OSError, UnicodeError):
            suffixes.append(note.read_text(encoding="utf-8"))
        for suffix in suffixes:
            if _checksum(identity + suffix) == stored:
                self._require_same(path, suffix)
                return identity + suffix
        return identity + self._suffix

    def _present_digests(self) -> dict[str, str]:
        reads = Reads(_ignored)
        self._prepared.add_code(reads)
        return reads.digests()

    def _require_same(self, path: str, stored: str) -> None:
        if names := _differences(_digests_in(stored), self._digests):
            raise ChangedProblem(
                f"{path} belongs to another search: {', '.join(names)} changed. If that cannot "
                f"affect the search, first call backtrack.ignore_in_checkpoints({str(names)[1:-1]})"
            )


@contextlib.contextmanager
def comparable_shards(paths: list[bytes]) -> Iterator[list[bytes]]:
    """The files, or copies without the digests if these agree but some files have fewer."""
    files = [os.fsdecode(path) for path in paths]
    strategies = [_stored(file, "strategy") or "" for file in files]
    agreed: dict[str, str] = {}
    for file, strategy in zip(files, strategies, strict=True):
        digests = _digests_in(strategy)
        if names := _differences(agreed, digests):
            raise ValueError(
                f"{file} belongs to another search than the files before it: "
                f"{', '.join(names)} changed"
            )
        agreed |= digests
    if len(set(strategies)) == 1 or not agreed:
        yield paths
        return

    with tempfile.TemporaryDirectory() as folder:
        copies = [
            _without_digests(file, os.path.join(folder, f"{index}.json"))
            for index, file in enumerate(files)
        ]
        try:
            yield [os.fsencode(copy) for copy in copies]
        except ValueError as error:
            message = str(error)
            for copy, file in zip(copies, files, strict=True):
                message = message.replace(copy, file)
            raise ValueError(message) from None


def _without_digests(path: str, copy: str) -> str:
    """Returns the file to use. A damaged one is left for the engine to refuse."""
    if _SEPARATOR not in (_stored(path, "strategy") or ""):
        return path
    contents = json.loads(Path(path).read_bytes())
    if contents.pop("checksum", None) != _checksum(_as_stored(contents)):
        return path
    contents["search"]["strategy"] = contents["search"]["strategy"].partition(_SEPARATOR)[0]
    contents["checksum"] = _checksum(_as_stored(contents))
    Path(copy).write_text(_as_stored(contents), encoding="utf-8")
    return copy


def _as_stored(contents: dict[str, Any]) -> str:
    return json.dumps(contents, ensure_ascii=False, separators=(",", ":"))


def _stored(path: str, field: str) -> str | None:
    """A field of a file's identity. The engine says what is wrong with a file that has none."""
    if not os.path.isfile(path):
        return None
    try:
        value = json.loads(Path(path).read_bytes())["search"][field]
    except (OSError, ValueError, LookupError, TypeError, RecursionError):
        return None
    return value if isinstance(value, str) else None


def _digests_in(stored: str) -> dict[str, str]:
    entries = (word.rpartition("=") for word in stored.partition(_SEPARATOR)[2].split())
    return {name: digest for name, _, digest in entries}


def _differences(one: dict[str, str], other: dict[str, str]) -> list[str]:
    """A name comes or goes only with a change in the code that names it, which shows too."""
    return [
        name for name in one if name not in _ignored and other.get(name, one[name]) != one[name]
    ]


def _checksum(words: str) -> str:
    """CRC-64/XZ, as in the engine."""
    table = []
    for entry in range(256):
        for _ in range(8):
            entry = (entry >> 1) ^ (_CRC_POLYNOMIAL if entry & 1 else 0)
        table.append(entry)
    crc = _CRC_ONES
    for byte in words.encode(errors="replace"):
        crc = table[(crc ^ byte) & 0xFF] ^ (crc >> 8)
    return f"{crc ^ _CRC_ONES:016x}"
