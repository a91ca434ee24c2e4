"""Each question as the student met it in the handout: its number, its words and its options."""

import html
import re
import string
import unicodedata
from collections import Counter
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from urllib.parse import quote

from course_tools.build.references import expand
from course_tools.homework.folder import KeyedHomework, KeyedTask
from course_tools.sections import Section
from course_utils.display import as_html
from course_utils.homework import Code, Letter, Number

_JUPYTERLAB = "http://localhost:8888/lab/tree/"  # where `course start` serves the lessons
_CODE = re.compile(r"^```python\n(.*?)^```$", re.MULTILINE | re.DOTALL)
_CHECK = re.compile(r'^homework\.check\(\s*"(\w+)"', re.MULTILINE)
_HEADING = re.compile(r"^#+ +(?:(?:\w+ +)?(\d+(?:\.\d+)*[a-z]?)(?:[.):]|$))?.*$", re.MULTILINE)
_OPTION = re.compile(r"^(?:[-*] +)?\**\(?([A-Z])[.)]\** +(.*(?:\n +\S.*)*)$", re.MULTILINE)
_MATHS = re.compile(r"\$\$(.+?)\$\$|(?<!\\)\$(\S(?:[^$]*?\S)??)\$(?!\d)", re.DOTALL)
_SYMBOLS = {"sum": "Σ", "times": "×", "cdot": "·", "approx": "≈", "le": "≤", "ge": "≥"}
_SYMBOLS |= {"sqrt": "√", "left": "", "right": "", "text": "", "mathrm": "", "partial": "∂"}


@dataclass
class Wording:
    number: str
    prompt: str = ""
    options: dict[str, str] = field(default_factory=dict)


def is_by_hand(question: KeyedTask) -> bool:
    return not isinstance(question.task, Code | Number | Letter)


def wordings(homework: KeyedHomework) -> dict[str, Wording]:
    """Without the handout's source, the questions are numbered in order."""
    source = homework.source
    found = _read(source, source.stat().st_mtime_ns) if source.is_file() else {}
    if all(one.name in found and found[one.name].number for one in homework.questions):
        return found
    return {
        one.name: Wording(str(one.number), old.prompt, old.options)
        for one in homework.questions
        for old in [found.get(one.name, Wording(""))]
    }


def section_address(section: Section, site: str | None) -> str | None:
    if section.lesson is None:
        return None
    heading = section.heading if section.is_found else ""
    if site:
        letters = unicodedata.normalize("NFKD", heading.lower()).encode("ascii", "ignore").decode()
        anchor = re.sub(r"[^a-z0-9]+", "-", letters).lstrip("-0123456789").rstrip("-")
        return (
            f"{site.removesuffix('index.html').rstrip('/')}/{section.lesson.notebook}.html#{anchor}"
        )
    return f"{_JUPYTERLAB}{section.lesson.notebook}.ipynb#{quote(heading.replace(' ', '-'))}"


def handout_html(markdown: str) -> str:
    """Enough of Markdown and LaTeX to recognise a question on a page that runs no script."""
    text = _MATHS.sub(lambda found: _formula(found[1] or found[2]), markdown).replace("\\$", "$")
    paragraphs = [re.sub(r"\n(?!- )", " ", one) for one in re.split(r"\n{2,}", text.strip())]
    return re.sub(r"\*\*(.+?)\*\*", r"<b>\1</b>", as_html("\n".join(paragraphs)))


def _formula(latex: str) -> str:
    latex = re.sub(r"\\hat *\{?(\w)\}?", "\\1\u0302", latex)
    latex = re.sub(r"\\bar *\{?(\w)\}?", "\\1\u0304", latex)
    latex = re.sub(r"\\[dt]?frac\{(.*?)\}\{(.*?)\}", r"(\1)/(\2)", latex)
    latex = re.sub(
        r"\\([A-Za-z]+) ?", lambda one: _SYMBOLS.get(one[1], html.unescape(f"&{one[1]};")), latex
    )
    latex = re.sub(r"&(\w+);|\\[,;! ]", r"\1 ", latex)
    return re.sub(r"[{}]", "", latex).replace("^2", "²").replace("_i", "ᵢ")


@cache
def _read(source: Path, modified: int) -> dict[str, Wording]:
    parts = _CODE.split(expand(source.read_text(encoding="utf-8-sig"), source))
    found, number, prompt = {}, "", ""
    for prose, code in zip(parts[::2], parts[1::2], strict=False):
        for heading in _HEADING.finditer(prose):
            number = heading[1] or number
        prompt = _HEADING.split(prompt + prose)[-1]
        for name in _CHECK.findall(code):
            options = {letter: " ".join(text.split()) for letter, text in _OPTION.findall(prompt)}
            found[name], prompt = Wording(number, _OPTION.sub("", prompt).strip(), options), ""
    sharing, used = Counter(one.number for one in found.values()), Counter[str]()
    for wording in found.values():
        if (number := wording.number) and sharing[number] > 1:
            wording.number += string.ascii_lowercase[used[number] % 26]
            used[number] += 1
    return found
