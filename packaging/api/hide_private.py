"""Copies abidw's XML from stdin, without the members of structs that no public header defines.

abidw tells public from private by a header's file name alone, and some private headers share one with a public header.
"""
import re
import sys
from pathlib import Path
from xml.etree import ElementTree


def main() -> None:
    headers = ''.join(path.read_text() for path in Path('include/fbkit').glob('*.h'))
    public = set(re.findall(r'struct (fbk_\w+) \{', headers))
    tree = ElementTree.parse(sys.stdin)
    for struct in tree.iter('class-decl'):
        if struct.attrib['name'].startswith('fbk_') and struct.attrib['name'] not in public:
            del struct[:]
            struct.attrib.pop('size-in-bits', None)
            struct.set('is-declaration-only', 'yes')
    # abidiff knows its own format only with single quotes.
    print(ElementTree.tostring(tree.getroot(), encoding='unicode').replace('"', "'"))


if __name__ == '__main__':
    main()
