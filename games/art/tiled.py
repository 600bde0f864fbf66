"""The pieces of Tiled's XML files."""
from xml.etree.ElementTree import Element, SubElement, indent, tostring

Value = bool | int | str


def add(parent: Element, tag: str, **attributes: object) -> Element:
    return SubElement(parent, tag, {name: str(value) for name, value in attributes.items()})


def describe(parent: Element, **properties: Value) -> None:
    holder = add(parent, "properties")
    for name, value in properties.items():
        kind = "color" if str(value).startswith("#") else {bool: "bool", int: "int", str: "string"}[type(value)]
        add(holder, "property", name=name, type=kind, value=str(value).lower() if kind == "bool" else value)


def text(root: Element) -> str:
    indent(root, " ")
    return f'<?xml version="1.0" encoding="UTF-8"?>\n{tostring(root, "unicode")}\n'


def tileset(name: str, width: int, height: int, columns: int, rows: int, shift: int = 0) -> Element:
    root = Element("tileset", version="1.8", name=name, tilewidth=str(width), tileheight=str(height),
                   tilecount=str(columns * rows), columns=str(columns))
    if shift:
        add(root, "tileoffset", x=shift, y=0)
    add(root, "image", source=f"{name}.png", width=width * columns, height=height * rows)
    return root
