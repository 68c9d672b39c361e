"""Answers questions about the program's types."""

import re
from collections.abc import Iterator
from contextlib import suppress
from functools import cache
from typing import Any

import gdb  # type: ignore

REFERENCES = (gdb.TYPE_CODE_REF, gdb.TYPE_CODE_RVALUE_REF)


@cache
def short_name(name: str) -> str:
    """Drops template arguments, parameters and the standard library's inner namespaces."""
    name = re.sub(r"\(anonymous namespace\)::| ?\[[^]]+\]", "", name)
    name, _, operator = name.partition("operator")
    if re.match(r"\w", operator):
        name, operator = f"{name}operator{operator}", ""
    while (shorter := re.sub(r"<[^<>]*>|\([^()]*\)|::__\w+(?=::)| const\b", "", name)) != name:
        name = shorter
    name = name.split(" ")[-1] if "(" not in name else ""
    if operator.startswith("()") and re.search(r"^$|lambda|\$_\d", name):
        return "lambda"
    return name + (f"operator{re.split(r'(?<=..)[(<]|(?<==)[(]', operator)[0]}" if operator else "")


def plain(kind: Any) -> Any:
    return kind.strip_typedefs().unqualified()


def type_name(kind: Any) -> str:
    return short_name(plain(kind).name or "") or "lambda"


def is_reference(kind: Any) -> bool:
    return plain(kind).code in REFERENCES


def is_object(kind: Any) -> bool:
    return bool(plain(kind).code == gdb.TYPE_CODE_STRUCT)


def class_behind(kind: Any) -> Any:
    """The class that a pointer or a reference is to, if it is to one."""
    kind = plain(kind)
    if kind.code in (gdb.TYPE_CODE_PTR, *REFERENCES) and is_object(kind.target()):
        return plain(kind.target())
    return None


def points_to(field: Any, kind: Any) -> bool:
    target = class_behind(field.type)
    return target is not None and target.name == kind.name


def data_fields(kind: Any) -> list[Any]:
    """A class's bases, and its members that are not static."""
    return [
        field
        for field in plain(kind).fields()
        if field.name and hasattr(field, "bitpos") and not field.artificial
    ]


def members(value: Any) -> Iterator[tuple[Any, Any]]:
    """The data members of an object, with those of its bases, each after its field."""
    for field in data_fields(value.type):
        if field.is_base_class:
            yield from members(value[field])
        else:
            yield field, value[field]


def first_scalar(value: Any) -> Any:
    """The address in a handle, a smart pointer or an iterator; the count in a duration."""
    if not is_object(value.type):
        return value
    return next((s for _, m in members(value) if (s := first_scalar(m)) is not None), None)


def this_of(call: Any) -> Any:
    """The object whose member function is called, if there is one."""
    with suppress(ValueError, gdb.error):
        return call.read_var("this").dereference()
