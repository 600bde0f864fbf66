"""Prints docs/calls.md, from the public headers."""
import re
from pathlib import Path

INCLUDE = Path(__file__).resolve().parents[2] / 'include'
COMMENT = r'/\*(?:(?!\*/).)*\*/'
DECLARATION = re.compile(
    rf'^(?:(?P<above>{COMMENT})\n)?(?!typedef)[a-z][^;{{}}=\n]*?[ *](?P<name>fbk_\w+)\((?P<parameters>[^;{{]*?)\)'
    rf'(?:\s+(?:FBK_PRINTF|__attribute__)[^;]*)?(?:;|\n\{{) *(?P<beside>{COMMENT})?', re.MULTILINE | re.DOTALL)


def first_sentence(comment: str) -> str:
    text = ' '.join(re.sub(r'^\s*/?\*+/?|\*/$', '', line).strip() for line in comment.splitlines()).strip()
    sentence = re.split(r'(?<=[.:])\s{2,}|(?<=\.) ', text)[0]
    return sentence.replace('|', '\\|').replace('<', '&lt;')


def parameter_names(parameters: str) -> str:
    return ', '.join(re.findall(r'(\w+|\.\.\.)(?:\[\w*\])?(?:,|$)', parameters)).replace('void', '')


def rows(header: str) -> list[str]:
    """Calls that are declared together, with no comment between them, share a row."""
    groups: list[tuple[list[str], str]] = []
    end = -1
    for call in DECLARATION.finditer(header):
        if call['name'].endswith('_sized') and f'{call["name"].removesuffix("_sized")}(' in header:
            continue
        text = f'`{call["name"]}({parameter_names(call["parameters"])})`'
        comment = call['above'] or call['beside']
        if comment or call.start() != end + 1:
            groups.append(([], first_sentence(comment or '')))
        groups[-1][0].append(text)
        end = call.end()
    return [f'| {"<br>".join(calls)} | {summary} |' for calls, summary in groups]


def main() -> None:
    print('# All calls\n\n`make api` writes this page from the headers, which have the types and the details.\n'
          '[base.h](../include/fbkit/base.h) has the rules that all calls follow.')
    names = re.findall(r'#include "fbkit/(.*)"', (INCLUDE / 'fbkit.h').read_text())
    for name in sorted(names, key=lambda name: bool(name != 'kit.h')):
        header = (INCLUDE / 'fbkit' / name).read_text()
        if table := rows(header):
            print(f'\n## [{name}](../include/fbkit/{name})\n\n| Call | Does |\n|---|---|', *table, sep='\n')


if __name__ == '__main__':
    main()
