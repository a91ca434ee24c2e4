"""Choose which of a paragraph's words go on a slide."""

import re

from course_tools.site.prose import Prose, to_html

SENTENCE_END = re.compile(r"(?<=[.?!])\s+(?=[A-Z*`$\"])")
TERM = re.compile(r"<(?:em|strong)>(.+?)</", re.DOTALL)
ARITHMETIC = re.compile(r"\d(\.|\{,\})\d")
MOST_FIGURE_LETTERS = 190  # two lines, which leaves the figure large
MOST_PROMPT_LETTERS = 260
MOST_LEAD_LETTERS = 340


def before_code(paragraph: str) -> str:
    """A figure's lead, up to where it turns to the plotting code, which the slide leaves out."""
    kept = ""
    for sentence in SENTENCE_END.split(paragraph):
        if "`" in sentence or (kept and len(kept + sentence) > MOST_FIGURE_LETTERS):
            return kept
        kept = f"{kept} {sentence}".strip()
    return paragraph


def questions(prompt: str) -> str:
    """Cut a long prompt for an explorer down to its questions, and the sentence before each."""
    if len(prompt) <= MOST_PROMPT_LETTERS or "?" not in prompt:
        return prompt
    sentences = SENTENCE_END.split(prompt)
    pairs = zip(sentences, [*sentences[1:], ""], strict=True)
    return " ".join(sentence for sentence, following in pairs if "?" in sentence + following)


def needs_showing(paragraph: str, said_next: str) -> bool:
    """Does it ask the room something, or bring in a term that the next key idea does not?"""
    terms = TERM.findall(to_html(paragraph))
    return "?" in paragraph or any(term.lower() not in said_next.lower() for term in terms)


def reading_and_lead(paragraph: str) -> tuple[str, str]:
    """A long paragraph after a figure reads the figure, and only its last sentence moves on."""
    *reading, lead = SENTENCE_END.split(paragraph)
    return (" ".join(reading), lead) if len(reading) > 2 else ("", paragraph)


def sets_up(paragraph: str, lead: str) -> bool:
    """Does this paragraph bring in symbols that the next one may need, and do both fit?"""
    has_symbols = 'class="math"' in to_html(paragraph)
    return has_symbols and not needs_showing(paragraph, "") and is_short([paragraph, lead])


def is_short(paragraphs: list[str]) -> bool:
    return sum(map(len, paragraphs)) <= MOST_LEAD_LETTERS


def is_reference(block: Prose) -> bool:
    """Is this something to work from, and not one example's arithmetic?"""
    if block.kind in {"formula", "key idea"}:
        return bool(re.search(r"=|leftarrow", block.source)) and not ARITHMETIC.search(block.source)
    return block.kind in {"table", "list"}
