"""The lines that are headings, though nothing marks them as such."""

import re

TITLES = {
    "English": """(sample|example) (input|output)s?, (input|output) (sample|example)s?,
        (input|output)s?( format| specification| description| data| file)?, input and output,
        constraints?, limits, restrictions, examples?, samples?, notes?, scoring, subtasks,
        interaction( protocol)?, hacks, hack(ing)?( format)?,
        explanations?, task, problem( statement| description)?,
        statement, description""",
    "Russian": """(входные|выходные|исходные) данные, формат (входных|выходных) данных,
        формат (входного|выходного) файла, формат (ввода|вывода), ввод, вывод, ограничения,
        примеры?, примечани[ея], замечани[ея], система оценки, протокол взаимодействия""",
    "French": """entrées?, sorties?, contraintes, exemples?, exemple d'entrée, exemple de sortie,
        remarques?, énoncé""",
    "Swedish": "indata, utdata, begränsningar, exempel, poängsättning, förklaring",
    "Japanese": "問題文, 制約, 入力, 出力, 入力例, 出力例, 注記, 部分点",
}
_ANY_TITLE = "|".join(title.strip() for each in TITLES.values() for title in each.split(","))
# A site's button for copying a sample comes along with the heading beside it.
_BUTTON = "(?:Copy|Скопировать)?"
_REMARK = r"(?: \((?:file|input|print|from|to|std|standard)[^()]{0,60}\))?"  # As on USACO's pages.
HEADING = re.compile(rf"((?:{_ANY_TITLE})(?: ?#?\d+)?){_REMARK} ?[:.]? ?{_BUTTON}", re.I)


def title_of(line: str) -> str | None:
    found = HEADING.fullmatch(line.strip())
    return found[1] if found else None
