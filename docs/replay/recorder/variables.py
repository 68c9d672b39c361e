"""Keeps track of the parameters and variables of one ordinary call or one coroutine frame."""

import re
from collections.abc import Iterator
from typing import Any

from docs.replay.recorder import kinds
from docs.replay.recorder.functions import Function
from docs.replay.recorder.values import NameOfFrame, Node, tree_at

PROMISES = ("_Coro_promise", "__promise")
RANGES = ("__for_range", "__range")  # What GCC and Clang call the range of a range-based for.
RANGE = "(range)"
LARGEST_FRAME = 1 << 20


class Variable:
    """Knows where a value is, so that it can be read while its coroutine is suspended."""

    def __init__(self, value: Any, name: str = "") -> None:
        self.name = name
        self.tree = Node("text", "unreadable")
        self.text = self.tree.name
        self.is_stale = True
        self.move_to(value)

    def move_to(self, value: Any) -> None:
        self.is_reference = kinds.is_reference(value.type) or self.name == "this"
        self.is_scalar = not kinds.is_object(value.type)
        value = value.referenced_value() if self.is_reference else value
        self.pointer, self.size = value.address, value.type.sizeof
        self.address = int(self.pointer or 0)
        self.type = kinds.plain(value.type).name or str(value.type)

    def contains(self, address: int) -> bool:
        return not self.is_reference and 0 <= address - self.address < self.size

    def read(self, name_of: NameOfFrame) -> None:
        tree = tree_at(self.pointer, (self.address, self.type)) if self.address else self.tree
        if tree is not self.tree or self.is_stale:
            self.tree, self.is_stale = tree, False
            self.text = ("→ " if self.is_reference else "") + tree.text(name_of)


def symbols_in_scope(call: Any) -> Iterator[Any]:
    """Outermost first."""
    blocks = [call.block()]
    while blocks[0].function is None:
        blocks.insert(0, blocks[0].superblock)
    for block in blocks:
        symbols = [symbol for symbol in block if symbol.is_variable or symbol.is_argument]
        yield from sorted(symbols, key=lambda s: (not s.name.startswith(RANGES), int(s.line)))


def is_declared(symbol: Any) -> bool:
    return not symbol.name.startswith(("_Coro", "__")) and symbol.needs_frame


def arguments_of(call: Any, function: Function) -> dict[str, Variable]:
    if function.is_bare:
        return {}
    symbols = [s for s in symbols_in_scope(call) if s.is_argument and is_declared(s)]
    if function.name == "lambda" or function.is_constructor:
        symbols = [symbol for symbol in symbols if symbol.name != "this"]
    return {symbol.name: Variable(symbol.value(call), symbol.name) for symbol in symbols}


def end_of_declaration(function: Function, line: int) -> int:
    while line < function.last_line and not function.text(line).endswith((";", "{")):
        line += 1
    return line


class Variables:
    def __init__(self, parameters: dict[str, Variable], frame: int = 0) -> None:
        self.frame = frame  # Its address, in a coroutine.
        self.parameters = parameters
        self.locals: dict[str, Variable] = {}
        self.promise: dict[str, Variable] = {}

    def __iter__(self) -> Iterator[Variable]:
        return iter([*self.parameters.values(), *self.locals.values()])

    def find(self, call: Any, function: Function, line: int, in_call: bool) -> None:
        """Looks up what is in scope and has been initialized, before a line or in a call on it."""
        found: dict[str, Variable] = {}
        temporary = None  # The range of a for. It has a value once the loop's variable has.
        for symbol in symbols_in_scope(call):
            if symbol.name in PROMISES and not self.promise:
                promise = kinds.members(symbol.value(call))
                self.promise = {f.name: Variable(member, f.name) for f, member in promise}
            elif symbol.name.startswith(RANGES) and not self.frame:
                temporary = symbol if str(symbol.type).endswith("&&") else None
                found |= {RANGE: self.locals[RANGE]} if RANGE in self.locals else {}
            elif not is_declared(symbol):
                continue
            elif symbol.name in self.parameters and (symbol.is_argument or not symbol.line):
                if self.frame and not function.is_ramp:  # There they are the caller's arguments.
                    self.parameters[symbol.name].move_to(symbol.value(call))
            elif not symbol.is_argument and self.has_value(symbol, function, line, in_call):
                if temporary is not None and RANGE not in found:
                    found[RANGE] = Variable(temporary.value(call), RANGE)
                value = symbol.value(call)
                found[symbol.name] = self.locals.get(symbol.name) or Variable(value, symbol.name)
                found[symbol.name].move_to(value)
        if function.is_written(line):
            self.locals = found

    def has_value(self, symbol: Any, function: Function, line: int, in_call: bool) -> bool:
        text = function.text(line)
        if symbol.line == line and text.startswith("for"):
            start = re.split(r";|\) ", text)[0]  # What runs before the variable has a value.
            is_in_body = in_call and not text.endswith("{") and start.count("(") == 1
            return is_in_body or symbol.name in self.locals
        if text.startswith("}"):
            return symbol.name in self.locals
        return symbol.line > 0 and line > end_of_declaration(function, symbol.line)

    def is_in_frame(self, variable: Variable) -> bool:
        return variable.is_reference or 0 <= variable.address - self.frame < LARGEST_FRAME

    def read(self, name_of: NameOfFrame, running: bool, closing: bool) -> None:
        """Leaves the last text where a value may be gone: at a closing brace, or on the stack,
        where Clang keeps what no suspension needs."""
        for variable in (*self.parameters.values(), *self.promise.values()):
            if not self.frame or self.is_in_frame(variable):
                variable.read(name_of)
        for variable in self.locals.values():
            if (running or self.is_in_frame(variable)) and (variable.is_scalar or not closing):
                variable.read(name_of)

    def shown(self) -> dict[str, list[tuple[str, str]]]:
        groups = {"parameters": self.parameters, "locals": self.locals, "promise": self.promise}
        return {
            title: [(name, variable.text) for name, variable in group.items()]
            for title, group in groups.items()
        }

    def refresh(self) -> None:
        """Has every value described afresh: a handle may now point to another frame, or to none."""
        for variable in (*self, *self.promise.values()):
            variable.is_stale = True

    def forget(self, address: int) -> bool:
        """Drops the variable at this address, and says whether there was one."""
        names = [name for name, variable in self.locals.items() if variable.address == address]
        return bool(names and self.locals.pop(names[-1]))
