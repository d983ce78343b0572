"""What a function's code names, and whether the code is the user's or a library's."""

import dis
import functools
import inspect
import os
import sys
import sysconfig
from types import CodeType

from ._text import spelled

_FOLDERS_OF_LIBRARIES = frozenset({"site-packages", "dist-packages"})


class Names:
    """The names in a function, including those in its lambdas and comprehensions."""

    def __init__(self, code: CodeType) -> None:
        self.globals: set[str] = set()
        self.attributes: set[str] = set()
        self.imports: set[str] = set()
        self.counted: set[str] = set()  # as in `calls += 1`
        self.assigned: set[str] = set()  # in any other way
        self._add(code)

    def _add(self, code: CodeType) -> None:
        steps = [step for step in dis.get_instructions(code) if step.opname != "EXTENDED_ARG"]
        for index, step in enumerate(steps):
            if step.opname in ("LOAD_GLOBAL", "LOAD_NAME"):
                self.globals.add(step.argval)
            elif step.opname in ("LOAD_ATTR", "LOAD_METHOD", "IMPORT_FROM"):
                self.attributes.add(step.argval)
            elif step.opname == "IMPORT_NAME":
                level = steps[index - 2].argval
                self.imports.add("." * level + step.argval)
            elif step.opname in ("STORE_GLOBAL", "STORE_DEREF"):
                counts = steps[index - 1].argrepr == "+=" and steps[index - 2].argval == 1
                (self.counted if counts else self.assigned).add(step.argval)
        for constant in code.co_consts:
            if isinstance(constant, CodeType):
                self._add(constant)


def source_of(code: CodeType) -> str | None:
    """Unlike bytecode, it is the same in each version of Python. A lambda has none of its own."""
    if code.co_name == "<lambda>":
        return None
    try:
        return inspect.getsource(code)
    except OSError:
        return None


def bytecode_of(code: CodeType) -> str:
    constants = [
        bytecode_of(constant) if isinstance(constant, CodeType) else spelled(constant)
        for constant in code.co_consts
    ]
    return f"{code.co_code.hex()} {code.co_names} {constants}"


def is_library(module: str, origin: str | None) -> bool:
    """`origin` is the module's file, if it has one."""
    package = module.partition(".")[0]
    if package == __package__:
        return True
    if origin is None or not os.path.isabs(origin):
        return package in sys.stdlib_module_names
    return package != "__main__" and _is_installed(origin)


@functools.cache
def _is_installed(file: str) -> bool:
    if file.startswith(sysconfig.get_path("stdlib") + os.sep):
        return True
    return not _FOLDERS_OF_LIBRARIES.isdisjoint(file.split(os.sep))
