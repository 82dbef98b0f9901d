"""Has gdb show Java's values as Java would. `jaot -g` puts this script into the executable.

It knows only what the DWARF says (see ClassTypes.h), and nothing of the object layout.
"""

from typing import Any, Iterator, Optional

import gdb  # type: ignore[import]

Children = Iterator[tuple[str, Any]]

BOXES = {f"java.lang.{name}" for name in "Boolean Byte Character Short Integer Long Float Double".split()}
LONGEST_STRING = 4096


def is_object(kind: Any) -> bool:
    fields = kind.fields() if kind.code == gdb.TYPE_CODE_STRUCT else []
    return bool(fields) and fields[0].type.name == "java_class"


def actual(instance: Any) -> Any:
    """The object as its own class has it. A class defined at run time has no DWARF, so it stays as declared."""
    name = instance["class"].format_string()
    if not name.endswith(".class"):
        return instance
    kind = gdb.lookup_type("struct " + name.removesuffix(".class"))
    return instance.address.cast(kind.pointer()).dereference()


def text_of(string: Any) -> str:
    data = string["value"].dereference()
    size = min(int(data["length"]), LONGEST_STRING)
    raw = bytes(gdb.selected_inferior().read_memory(int(data["data"].address), size)) if size else b""
    return raw.decode("utf-16-le" if int(string["coder"]) else "latin-1", "replace")


def elements(array: Any, count: int) -> Children:
    for index in range(count):
        yield str(index), array["data"][index]


def chain(node: Any, link: str) -> Children:
    while int(node):
        yield "key", node["key"]
        yield "value", node["value"]
        node = node[link]


def entries(table: Any) -> Children:
    for _, node in elements(table.dereference(), int(table["length"])) if int(table) else ():
        yield from chain(node, "next")


def fields(instance: Any) -> Children:
    for field in instance.type.fields():
        yield field.name, instance[field]


class Printer:
    def __init__(self, summary: Any, hint: Optional[str] = None, children: Optional[Children] = None) -> None:
        self.to_string = lambda: summary
        self.display_hint = lambda: hint
        if children is not None:
            self.children = lambda: children


def reference_printer(reference: Any) -> Printer:
    if int(reference) == 0:
        return Printer("null")
    instance = actual(reference.dereference())
    name = instance.type.name.removeprefix("narrow ")
    if name == "java.lang.String":
        return Printer(text_of(instance), "string")
    if name in BOXES:
        return Printer(instance["value"])
    if name.endswith("[]"):
        length = int(instance["length"])
        return Printer(name.replace("[", f"[{length}", 1), "array", elements(instance, length))
    if name == "java.util.ArrayList":
        return Printer(name, "array", elements(instance["elementData"].dereference(), int(instance["size"])))
    if name == "java.util.HashMap":
        return Printer(name, "map", entries(instance["table"]))
    if name == "java.util.LinkedHashMap":
        return Printer(name, "map", chain(instance["head"], "after"))
    if [field.name for field in instance.type.fields()[-3:]] == ["name", "ordinal", "hash"]:
        return Printer(text_of(instance["name"].dereference()))
    return Printer(f"{name}@{int(instance.address):x}")


def find_printer(value: Any) -> Optional[Printer]:
    """Without a printer gdb shows the bare value, which is best for one that is optimized out or damaged."""
    try:
        if value.type.code == gdb.TYPE_CODE_PTR and is_object(value.type.target()):
            return reference_printer(value)
        if is_object(value.type) and value.address is not None:
            return Printer(None, children=fields(actual(value)))
    except gdb.error:
        pass
    return None


class Actual(gdb.Function):  # type: ignore[misc]
    """$actual(REFERENCE) is the reference, cast to the class of its object."""

    def invoke(self, reference: Any) -> Any:
        return actual(reference.dereference()).address


Actual("actual")
(gdb.current_objfile() or gdb).pretty_printers.append(find_printer)
