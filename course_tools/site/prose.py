"""A notebook's Markdown: cut into top-level blocks, and turned into HTML."""

import html
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import unquote

from docutils.nodes import make_id
from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from course_tools.site.formulas import display_formula, inline_formula

KINDS = {
    "blockquote_open": "key idea",
    "bullet_list_open": "list",
    "hr": "rule",
    "math_block": "formula",
    "ordered_list_open": "list",
    "paragraph_open": "paragraph",
    "table_open": "table",
}
LOCAL_LINK = re.compile(r'<a href="(?!https?:)([^"#]*)#?([^"]*)">(.*?)</a>', re.DOTALL)
LESSON_FILE = re.compile(r"(?:^|/)(\d\d_\w+)\.ipynb$")


def _parser() -> MarkdownIt:
    def maths(_renderer: Any, tokens: Any, index: int, *_: Any) -> str:
        typeset = inline_formula if tokens[index].type == "math_inline" else display_formula
        return typeset(tokens[index].content)

    parser = MarkdownIt("commonmark").enable("table").use(dollarmath_plugin, double_inline=True)
    for kind in ("math_inline", "math_inline_double", "math_block"):
        parser.add_render_rule(kind, maths)
    return parser


MARKDOWN = _parser()


@dataclass(frozen=True)
class Prose:
    kind: str  # "h1" to "h6", a value of KINDS, or "other"
    source: str

    @property
    def text(self) -> str:
        """A heading's words."""
        return self.source.lstrip("# ")

    @property
    def html(self) -> str:
        markup = to_html(self.source)
        return scrollable(markup) if self.kind == "table" else markup

    @property
    def is_heading(self) -> bool:
        return re.fullmatch(r"h\d", self.kind) is not None


def split_prose(markdown: str) -> list[Prose]:
    lines, blocks = markdown.split("\n"), []
    for token in MARKDOWN.parse(markdown):
        if token.level == 0 and token.map:
            kind = token.tag if token.type == "heading_open" else KINDS.get(token.type, "other")
            blocks.append(Prose(kind, "\n".join(lines[slice(*token.map)]).strip()))
    return blocks


def to_html(markdown: str) -> str:
    return LOCAL_LINK.sub(_relink, MARKDOWN.render(markdown))


def to_inline_html(markdown: str) -> str:
    return LOCAL_LINK.sub(_relink, MARKDOWN.renderInline(markdown))


def scrollable(markup: str, kind: str = "table") -> str:
    """On a phone this scrolls sideways, so the keyboard must be able to reach it."""
    return f'<div class="course-{kind}" tabindex="0">{markup}</div>'


def _relink(link: re.Match[str]) -> str:
    """Point a link to a lesson at its page. Other local files are not on the site."""
    path, heading, words = link.groups()
    lesson = LESSON_FILE.search(path)
    if path and not lesson:
        return words
    page = f"{lesson[1]}.html" if lesson else ""
    anchor = f"#{make_id(unquote(html.unescape(heading)))}" if heading else ""
    return f'<a href="{page}{anchor}">{words}</a>'
