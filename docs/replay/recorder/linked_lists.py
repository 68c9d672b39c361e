"""Walks the program's own linked lists, which it knows by their shape and not by their names.

A link is a class with a pointer to its own type. A list holds a link or points to one, and has a
member function that takes an item: a link, or an object of a class that is derived from one.
"""

from collections.abc import Callable
from typing import Any

from docs.replay.recorder.kinds import class_behind, data_fields, plain, points_to

MOST_LINKS = 64
Word = Callable[[int], int]  # Reads the pointer at an address.


def link_in(kind: Any, offset: int = 0) -> tuple[Any, int] | None:
    """The class itself or the base that is a link, and its offset."""
    fields = data_fields(kind)
    if any(points_to(field, kind) for field in fields):
        return kind, offset
    bases = (link_in(plain(f.type), offset + f.bitpos // 8) for f in fields if f.is_base_class)
    return next(filter(None, bases), None)


class Shape:
    def __init__(self, kind: Any, item: Any, link: Any, offset: int) -> None:
        self.item, self.offset, self.size = item, offset, kind.sizeof
        steps = [field.bitpos // 8 for field in data_fields(link) if points_to(field, link)]
        # A way through is the offset of a pointer in the list, and that of one in each link.
        self.ways = []
        for field in data_fields(kind):
            if plain(field.type).name == link.name:
                self.ways += [(field.bitpos // 8 + step, step) for step in steps]
            elif points_to(field, link):
                self.ways += [(field.bitpos // 8, step) for step in steps]
        self.only_items: dict[int, int] = {}  # By list, while the direction is not known.

    def walk(self, address: int, way: tuple[int, int], word: Word) -> list[int]:
        links: list[int] = []
        link = word(address + way[0])
        while link and not 0 <= link - address < self.size and link not in links:
            links.append(link)
            link = word(link + way[1]) if len(links) < MOST_LINKS else 0
        return links

    def items(self, address: int, word: Word) -> list[int]:
        """A doubly linked list reads the same both ways but for its names. Its front is taken to
        be the end that held the older item when a list of this type first had two."""
        walks = {way: self.walk(address, way, word) for way in self.ways}
        links = max(walks.values(), key=len)
        if len(links) == 1:
            self.only_items[address] = links[0]
        elif len(walks) > 1 and len(links) == 2:
            older = self.only_items.get(address)
            if forward := [way for way in walks if len(walks[way]) == 2 and walks[way][0] == older]:
                self.ways, links = forward[:1], walks[forward[0]]
        return [link - self.offset for link in links]


SHAPES: dict[str, Shape] = {}  # By the full name of the list's type.


def learn_from(block: Any) -> None:
    """Notes the class of a member function, if the parameters show that it is a list."""
    parameters = {symbol.name: class_behind(symbol.type) for symbol in block if symbol.is_argument}
    kind = parameters.pop("this", None)
    if kind is None or link_in(kind):
        return
    for item in parameters.values():
        if item is not None and (link := link_in(item)):
            shape = Shape(kind, item, *link)
            if shape.ways:
                SHAPES[kind.name] = shape
