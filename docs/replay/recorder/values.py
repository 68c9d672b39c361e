"""Reads a value of the program into a tree, which can be searched and turned into text."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import islice
from typing import Any

import gdb  # type: ignore

from docs.replay.recorder import kinds
from docs.replay.recorder.linked_lists import SHAPES

LONGEST_STRING = 1000
MOST_ITEMS = 64
MOST_NODES = 1000
PAGE = 4096
EPOCH = 3600  # checks::virtual_epoch, in seconds.
NOT_LISTS = ("tuple", "variant", "any", "_Node_handle")
NameOfFrame = Callable[[int], str]  # Names the frame or the promise at an address, if there is one.


@dataclass(eq=False)
class Node:
    kind: str  # text, handle, duration, moment, pointer, object, pair or list.
    name: str = ""  # The text, or the name of the type.
    number: float = 0  # The address in a handle or a pointer, or seconds.
    children: list["Node"] = field(default_factory=list)
    address: int = 0
    label: str = ""  # Its name as a member.

    def find(self, *wanted: str) -> Iterator["Node"]:
        """The nodes of these kinds or classes, in order. It does not look into lists."""
        if self.kind in wanted or (self.kind == "object" and self.name in wanted):
            yield self
        elif self.kind != "list":
            for child in self.children:
                yield from child.find(*wanted)

    def text(self, name_of: NameOfFrame) -> str:
        if self.kind == "handle":
            return name_of(int(self.number)) or ("noop" if self.number else "null")
        if self.kind in ("duration", "moment"):
            return f"{'at ' if self.kind == 'moment' else ''}{self.number:g}s"
        if self.kind == "text":
            return self.name
        if self.kind == "pointer":
            return "→ " + (name_of(int(self.number)) or self.children[0].text(name_of))
        texts = [child.text(name_of) for child in self.children]
        if self.kind == "pair":
            return ": ".join(texts)
        if len(texts) > 1:
            labels = (child.label and f"{child.label}: " for child in self.children)
            texts = [label + text for label, text in zip(labels, texts, strict=True)]
        return f"{self.name}{{{', '.join(texts)}}}"


@cache
def page_at(start: int) -> bytes:
    """Asking gdb is slow, so a page is read once. Clear the cache when the program has moved on."""
    return bytes(gdb.selected_inferior().read_memory(start, PAGE))


def memory(address: int, size: int) -> bytes:
    offset = address % PAGE
    if offset + size <= PAGE:
        return page_at(address - offset)[offset : offset + size]
    return bytes(gdb.selected_inferior().read_memory(address, size))


@cache
def virtual_clock() -> Any:
    """Points to the first member of checks::virtual_clock, which counts nanoseconds."""
    return gdb.parse_and_eval("(long long*) &'checks::virtual_clock'")


def virtual_seconds() -> float:
    return int(virtual_clock().dereference()) / 1e9


def seconds_in(duration: Any) -> float:
    period = kinds.plain(duration.type).template_argument(1).strip_typedefs()
    top, bottom = (int(n.strip(" l")) for n in period.name.split("<")[1].rstrip(">").split(","))
    return float(kinds.first_scalar(duration)) * top / bottom


class Reading:
    """A tree, and the memory that it was read from. It copes with dangling pointers."""

    def __init__(self, value: Any) -> None:
        self.sources: dict[int, bytes] = {}
        self.nodes = 0
        self.is_complete = True
        self.tree = self.behind(value, pointers=1)

    def is_current(self) -> bool:
        try:
            for address, old in self.sources.items():
                if memory(address, len(old)) != old:
                    return False
        except gdb.MemoryError:
            return False
        return self.is_complete

    def note(self, address: int, size: int) -> bytes:
        if size > len(self.sources.get(address, b"")):
            self.sources[address] = memory(address, size)
        return self.sources.get(address, b"")[:size]

    def word(self, address: int) -> int:
        return int.from_bytes(self.note(address, 8), "little")

    def behind(self, value: Any, pointers: int) -> Node:
        """Reads a value that is not a part of the one before it."""
        if not isinstance(value, gdb.Value):
            return Node("text", str(value))
        try:
            if value.address is not None:
                self.note(int(value.address), value.type.sizeof)
            return self.read(value, pointers)
        except (RuntimeError, ValueError, OverflowError):  # From gdb, or from a printer.
            self.is_complete = False
            return Node("text", "unreadable")

    def read(self, value: Any, pointers: int) -> Node:
        """Follows so many pointers in a row."""
        self.nodes += 1
        kind = kinds.plain(value.type)
        if self.nodes > MOST_NODES:
            return Node("text", "…")
        if kind.code in kinds.REFERENCES:
            return self.of_pointer(value.referenced_value().address, pointers)
        if kind.code == gdb.TYPE_CODE_PTR:
            return self.of_pointer(value, pointers)
        if kind.code == gdb.TYPE_CODE_ARRAY and kind.target().sizeof > 1:
            return self.of_items("", (value[at] for at in range(kind.range()[1] + 1)), pointers)
        if kind.code != gdb.TYPE_CODE_STRUCT:
            return Node("text", value.format_string(max_elements=LONGEST_STRING))
        node = self.of_object(value, kind, pointers)
        node.address = node.address or int(value.address or 0)
        return node

    def of_pointer(self, pointer: Any, pointers: int) -> Node:
        target = kinds.plain(kinds.plain(pointer.type).target())
        if not int(pointer):
            return Node("text", "null")
        if target.name == "char":
            text = pointer.format_string(max_elements=LONGEST_STRING, address=False, symbols=False)
            self.note(int(pointer), len(pointer.string(errors="replace").encode()) + 1)
            return Node("text", text)
        if target.code in (gdb.TYPE_CODE_VOID, gdb.TYPE_CODE_FUNC):
            return Node("text", str(pointer))
        if pointers == 0:
            unread = Node("text", kinds.short_name(str(target)) or "lambda")
            return Node("pointer", number=int(pointer), children=[unread])
        pointee = pointer.dereference()
        if target.code == gdb.TYPE_CODE_STRUCT and pointee.dynamic_type != pointee.type:
            pointee = pointer.cast(pointee.dynamic_type.pointer()).dereference()
        return Node("pointer", number=int(pointer), children=[self.behind(pointee, pointers - 1)])

    def of_items(self, name: str, items: Iterator[Any], pointers: int) -> Node:
        nodes = [self.behind(item, pointers) for item in islice(items, MOST_ITEMS)]
        more = [Node("text", "…") for _ in islice(items, 1)]
        return Node("list", name, children=nodes + more)

    def of_object(self, value: Any, kind: Any, pointers: int) -> Node:
        name = kinds.type_name(kind)
        if name.startswith(("std::", "__gnu_cxx::")) and name not in ("std::pair", "std::array"):
            return self.of_library(value, name.removeprefix("std::"), pointers)
        if shape := SHAPES.get(kind.name):
            addresses = shape.items(int(value.address), self.word)
            items = (gdb.Value(at).cast(shape.item.pointer()).dereference() for at in addresses)
            return self.of_items("", items, pointers)
        node = Node("object", name.removeprefix("std::"))
        for member_field, member in kinds.members(value):
            is_link = kinds.points_to(member_field, member_field.parent_type)
            if not is_link or member_field.parent_type.name == kind.name:
                node.children.append(self.read(member, 0 if is_link else pointers))
                node.children[-1].label = member_field.name
        return node

    def of_library(self, value: Any, name: str, pointers: int) -> Node:
        if name == "coroutine_handle":
            return Node("handle", number=int(kinds.first_scalar(value)))
        if name == "exception_ptr":
            return Node("text", "an exception" if int(kinds.first_scalar(value)) else "null")
        if name == "chrono::duration":
            return Node("duration", number=seconds_in(value))
        if name == "chrono::time_point":
            since_epoch = seconds_in(next(kinds.members(value))[1])
            return Node("moment", number=round(since_epoch - EPOCH, 9))
        if name in ("shared_ptr", "unique_ptr", "weak_ptr", "reference_wrapper"):
            return self.of_pointer(kinds.first_scalar(value), 0 if name == "weak_ptr" else pointers)
        if name.endswith("iterator") and (element := element_at(value)) is not None:
            return self.of_pointer(element, pointers)
        printer = gdb.default_visualizer(value)
        if printer is None:
            return Node("text", name)
        if not hasattr(printer, "children"):
            characters = printer.to_string()
            if hasattr(characters, "length"):
                self.note(int(characters.address), min(characters.length, LONGEST_STRING))
            return Node(
                "text", value.format_string(max_elements=LONGEST_STRING, repeat_threshold=0)
            )
        node = self.of_items("", (item for _, item in printer.children()), pointers)
        if name == "optional":
            return node.children[0] if node.children else Node("text", "nullopt")
        if name in NOT_LISTS:
            node.kind = "object"
        if name.endswith("map"):  # Its printer gives keys and values in turn.
            halves = node.children
            pairs = (halves[at : at + 2] for at in range(0, len(halves), 2))
            node.children = [Node("pair", children=two, address=two[0].address) for two in pairs]
        return node


def element_at(iterator: Any) -> Any:
    """A pointer to what an iterator of libstdc++ is at. In a node, that follows the links."""
    pointer = kinds.first_scalar(iterator)
    if pointer is None or kinds.plain(pointer.type).code != gdb.TYPE_CODE_PTR:
        return None
    node = kinds.plain(kinds.plain(pointer.type).target())
    if not int(pointer) or not (node.name or "").endswith("_node_base"):
        return pointer
    return (pointer + 1).cast(kinds.plain(iterator.type).template_argument(0).pointer())


READINGS: dict[tuple[int, str], Reading] = {}


def tree_at(pointer: Any, key: tuple[int, str]) -> Node:
    """Reading is slow, and most values are as they were. The key is the address and the type."""
    if key not in READINGS or not READINGS[key].is_current():
        READINGS[key] = Reading(pointer.dereference())
    return READINGS[key].tree
