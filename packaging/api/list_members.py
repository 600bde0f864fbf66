"""Reads abidw's XML on stdin. Prints each member of each public struct, with its offset and type."""
import sys
from xml.etree import ElementTree


def main() -> None:
    root = ElementTree.parse(sys.stdin).getroot()
    types = {node.attrib['id']: node for node in root.iter() if 'id' in node.attrib}

    def spell(type_id: str) -> str:
        node = types[type_id]
        if name := node.get('name'):
            return name
        return f'{node.tag} {spell(node.attrib["type-id"])}' if 'type-id' in node.attrib else node.tag

    for struct in root.iter('class-decl'):
        for member in struct.findall('data-member') if struct.attrib['name'].startswith('fbk_') else []:
            variable = member[0].attrib
            if not variable['name'].startswith(('reserved', 'padding')):
                offset = member.get('layout-offset-in-bits')
                print(struct.get('name'), variable['name'], offset, spell(variable['type-id']))


if __name__ == '__main__':
    main()
