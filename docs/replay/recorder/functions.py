"""Finds the functions that a replay shows, and their lines, in the program's debug information."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import permutations
from pathlib import Path
from typing import Any

import gdb  # type: ignore

from docs.replay.recorder import linked_lists
from docs.replay.recorder.kinds import short_name

# Variables that GCC and Clang add to every coroutine.
COROUTINE_MARKS = {"_Coro_frameptr", "_Coro_promise", "__coro_frame", "__promise"}
LIBRARY_CALLS = re.compile(r"std::(coroutine_handle::(resume|destroy)|suspend_\w+::await_\w+)$")
COMPILERS_OWN = re.compile(r"^(__|_GLOBAL__)|__await_suspend_wrapper")


@dataclass(eq=False)
class Function:
    name: str
    file: Path | None  # None in the standard library.
    lines: dict[int, int]  # By address.
    first_line: int
    returns: str
    is_coroutine: bool
    # A compiler splits a coroutine: the ramp makes the frame, and clones resume and destroy it.
    is_ramp: bool
    # GCC 16 gives `{ return {}; }` no line after its prologue, so its parameters cannot be read.
    is_bare: bool

    def __post_init__(self) -> None:
        self.entry = min(self.lines)
        self.last_line = max(self.lines.values())
        self.is_constructor = bool(re.search(r"\b(\w+)::\1$", self.name))

    def text(self, line: int) -> str:
        source = lines_of(self.file) if self.file else []
        return source[line - 1].split("//")[0].strip() if 0 < line <= len(source) else ""

    def is_written(self, line: int) -> bool:
        """False where a compiler files its own code: a class's head, a coroutine's two ends."""
        if self.is_coroutine:
            return self.first_line < line < self.last_line
        return not re.match(r"(class|struct) .*\{$", self.text(line))

    def line_served_by(self, address: int, line: int) -> int:
        """GCC files the operand of a co_await under the closing brace, ahead of its own line."""
        later = (n for start, n in self.lines.items() if start >= address and self.is_written(n))
        following = line if self.is_written(line) else next(later, line)
        return following if re.search(r"\bco_", self.text(following)) else line


@cache
def lines_of(file: Path) -> list[str]:
    return file.read_text(encoding="utf-8-sig", errors="replace").split("\n")


@cache
def path_of(name: str) -> Path:
    return Path(name).resolve()


def returns_of(symbol: Any) -> str:
    """What matters about the result of an await_suspend."""
    code = symbol.type.target().strip_typedefs().code
    return {gdb.TYPE_CODE_VOID: "void", gdb.TYPE_CODE_BOOL: "bool"}.get(code, "handle")


def line_table(block: Any, file: str) -> dict[int, int]:
    """Where each line starts, from the end of the prologue on."""
    lines = {}
    address, line = gdb.find_pc_line(block.start).last + 1, 0
    while address < block.end:
        place = gdb.find_pc_line(address)
        if place.line not in (0, line) and place.symtab.fullname() == file:
            lines[address] = line = place.line
        address = max(address, place.last or 0) + 1
    return lines


def describe(block: Any, folder: Path) -> Function | None:
    symbol, start = block.function, gdb.find_pc_line(block.start)
    if start.symtab is None or COMPILERS_OWN.search(symbol.name):
        return None
    file = path_of(start.symtab.fullname())
    is_own = folder in file.parents
    if not is_own and file.name not in ("coroutine", "coroutine_handle.h", "trivial_awaitables.h"):
        return None
    name = short_name(symbol.name)
    variables = {variable.name for variable in block}
    is_coroutine = bool(variables & COROUTINE_MARKS)
    if not (is_own or LIBRARY_CALLS.match(name)):
        return None
    is_clone = "[clone ." in ask(f"info symbol {block.start}")
    if is_clone and not is_coroutine:  # GCC's destroy clone only calls the other.
        return None
    lines = line_table(block, start.symtab.fullname())
    if is_own:
        linked_lists.learn_from(block)
    return Function(
        name=name.replace("std::coroutine_handle::", "handle."),
        file=file if is_own else None,
        lines=lines or {block.start: start.line},
        first_line=symbol.line if is_coroutine and symbol.line else start.line,
        returns=returns_of(symbol),
        is_coroutine=is_coroutine,
        is_ramp=is_coroutine and not is_clone,
        is_bare=not lines,
    )


def ask(command: str) -> str:
    return str(gdb.execute(command, to_string=True))


def function_block(address: int) -> Any:
    """The block of the function at this address. Code that was inlined counts as its caller's."""
    block = gdb.block_for_pc(address)
    if block is None or block.is_static or block.is_global:
        return None
    # GCC puts a lambda's block under that of the function around it, though its code is elsewhere.
    while not (outer := block.superblock).is_static and outer.start <= address < outer.end:
        block = outer
    return block if block.function else None


def all_blocks() -> Iterator[Any]:
    start, end = re.findall(r"(0x\w+) - (0x\w+) is \.text$", ask("info files"), re.MULTILINE)[0]
    address = int(start, 16)
    while address < int(end, 16):
        block = function_block(address)
        if block is not None:
            yield block
        address = max(address + 1, block.end if block else 0)


class Functions:
    """Those in the folder, and the standard library's calls on handles and on its two awaiters."""

    def __init__(self, folder: Path) -> None:
        described = ((block.start, describe(block, folder)) for block in all_blocks())
        self.by_start = {start: function for start, function in described if function}
        self.at = cache(self.look_up)
        coroutines = [function for function in self.by_start.values() if function.is_coroutine]
        for one, other in permutations(coroutines, 2):  # A clone may lack the closing brace.
            if (one.name, one.file, one.first_line) == (other.name, other.file, other.first_line):
                one.last_line = max(one.last_line, other.last_line)

    def look_up(self, address: int) -> Function | None:
        block = function_block(address)
        return self.by_start.get(block.start) if block else None

    def stops(self) -> Iterator[int]:
        for function in self.by_start.values():
            yield function.entry
            if function.file:
                yield from (at for at, line in function.lines.items() if function.is_written(line))
