"""Decide what goes on each slide of a lesson. docs/web-edition.md lists the rules."""

from dataclasses import dataclass

from course_tools.site import fragments, slide_parts, wording
from course_tools.site.lesson import Block, BuiltLesson, CodeCell, ExerciseCell, Explorer
from course_tools.site.outline import MOST_LINES, Assignment, count_lines, outline
from course_tools.site.prose import Prose, to_html
from course_tools.site.slide_parts import spare
from course_utils.checking.question import Question


@dataclass
class Slide:
    kind: str
    title: str  # Markdown
    body: str  # HTML
    notes: str = ""  # HTML


def storyboard(lesson: BuiltLesson) -> list[Slide]:
    opening, *sections = outline(lesson)
    board = Board(_opening_slides(lesson.title, [b for b in opening[1] if isinstance(b, Prose)]))
    for heading, blocks in sections:
        board.add_section(heading, blocks)
    return board.slides


def _opening_slides(title: str, prose: list[Prose]) -> list[Slide]:
    question, *rest = prose
    slides = [Slide("title", title, question.html)]
    while rest:
        block = rest.pop(0)
        if rest and rest[0].kind == "list":
            slides.append(Slide("list", block.source.rstrip(":"), rest.pop(0).html))
        else:
            slides[0].notes += block.html
    return slides


def _unless_shown(paragraph: str, shown: str) -> str:
    return "" if shown == paragraph else to_html(paragraph)


class Board:
    """Goes through the sections in order, remembering what the room has just seen."""

    def __init__(self, slides: list[Slide]) -> None:
        self.slides = slides
        self.title = ""
        self.waiting: list[str] = []  # paragraphs that have no place yet
        self.is_fresh = True  # nothing is on screen for the next paragraph to comment on
        self.exhibit = ""  # the figure, formula, table or code just shown
        self.exhibit_kind = ""
        self.reminder: Prose | None = None  # what this `##` section's exercises most likely need

    def add_section(self, heading: Prose, blocks: list[Block | Assignment]) -> None:
        self.title = heading.text
        self._start_afresh()
        if heading.kind == "h2":
            self.reminder = None
        for block in blocks:
            self._add(block)
            if heading.kind == "h2":
                self._update_reminder(block)
        self._place_waiting()

    def _update_reminder(self, block: Block | Assignment) -> None:
        if isinstance(block, Prose) and wording.is_reference(block):
            if block.kind != "key idea" or not self.reminder:
                self.reminder = block
        elif self.exhibit_kind == "figure" and self.reminder and self.reminder.kind != "formula":
            self.reminder = None  # the section has moved on from its table

    def _add(self, block: Block | Assignment) -> None:
        match block:
            case Prose(kind="paragraph"):
                self.waiting.append(block.source)
            case Prose(kind="key idea"):
                self._place_waiting(said_next=block.source)
                self._show("key-idea", spare(self.exhibit) + block.html)
            case Prose(kind="break"):
                self._place_waiting()
                self.slides.append(Slide("break", "Break", block.html))
                self._start_afresh()
            case Prose():
                self._add_written(block)
            case CodeCell(pictures=[]):
                self._add_code(block)
            case CodeCell():
                self._add_figures(block)
            case Explorer():
                self._add_explorer(block)
            case Question():
                self._add_quiz(block)
            case Assignment(setting, task):
                self._add_exercise(setting, task)

    def _add_written(self, block: Prose) -> None:
        is_next_step = (self.exhibit_kind, block.kind) in {
            ("formula", "formula"),
            ("formula", "table"),
            ("table", "formula"),
        }
        earlier = spare(self.exhibit, "earlier") if is_next_step else ""
        self._show(block.kind, earlier + self._take_lead() + block.html)
        self._remember(block.kind, block.html)

    def _add_code(self, block: CodeCell) -> None:
        lead, code = self._take_lead(), fragments.code(block.source)
        printed = fragments.output(block.printed)
        if printed and count_lines(block) > MOST_LINES:
            self._show("code", lead + code)
            self._show("output", printed)
        else:
            # reveal.js holds a fragment back for one key, so the room can predict the output.
            self._show("code", lead + code + fragments.output(block.printed, "output fragment"))
        is_brief = len(block.source.splitlines()) <= 2 or count_lines(block) <= MOST_LINES / 2
        self._remember("code", code + printed if is_brief else printed)
        self.is_fresh = not printed

    def _add_figures(self, block: CodeCell) -> None:
        paragraph = self.waiting.pop() if self.waiting else ""
        self._place_waiting()
        lead = wording.before_code(paragraph)
        unsaid = _unless_shown(paragraph, lead)
        for picture in block.pictures:
            body = to_html(lead) + slide_parts.figure(picture) + fragments.output(block.printed)
            self._show("figure", body, unsaid + fragments.paragraph(picture.alt))
            self._remember("figure", slide_parts.figure(picture))

    def _add_explorer(self, block: Explorer) -> None:
        self._remember("figure", slide_parts.figure(block.picture))
        asking = [index for index, paragraph in enumerate(self.waiting) if "?" in paragraph]
        start = asking[0] if asking else -1
        paragraphs, self.waiting = self.waiting[start:], self.waiting[:start]
        self._place_waiting()
        live = fragments.paragraph(f'To move it, run `explore("{block.name}")` in the notebook.')
        figure = slide_parts.figure(block.picture, block.picture.caption)
        prompt = " ".join(paragraphs)
        lead = wording.questions(prompt)
        self._show("explorer", to_html(lead) + figure, live + _unless_shown(prompt, lead))

    def _add_quiz(self, asked: Question) -> None:
        self._place_waiting()
        notes = fragments.paragraph(asked.explanation)
        answer = fragments.paragraph(asked.prompt) + fragments.explanation(asked)
        self.slides.append(Slide("quiz", "Quiz", fragments.question(asked), notes))
        self.slides.append(Slide("quiz-answer", "Quiz: the answer", answer))
        self._start_afresh()

    def _add_exercise(self, setting: list[Prose | CodeCell], task: ExerciseCell) -> None:
        self._place_waiting()
        only_words = all(isinstance(b, Prose) and b.kind == "paragraph" for b in setting)
        context = self.exhibit or (self.reminder.html if only_words and self.reminder else "")
        body = slide_parts.exercise(context, setting, task)
        self._show("exercise", body, slide_parts.coaching(task.exercise))
        title = "Answer: " + self.title.removeprefix("Exercise: ")
        self.slides.append(Slide("answer", title, slide_parts.answer(setting, task)))
        self._remember("", "")

    def _take_lead(self) -> str:
        """Return the words that lead to an exhibit, once those before them have a place."""
        lead, self.waiting = self.waiting[-1:], self.waiting[:-1]
        if self.is_fresh and wording.is_short(self.waiting + lead):
            lead, self.waiting = self.waiting + lead, []
        elif self.waiting and wording.sets_up(self.waiting[-1], lead[0]):
            lead.insert(0, self.waiting.pop())
        elif self.exhibit_kind == "figure" and lead and not self.waiting:
            reading, lead[0] = wording.reading_and_lead(lead[0])
            if reading:
                self._show("statement", spare(self.exhibit) + to_html(reading))
        self._place_waiting()
        return "".join(map(to_html, lead))

    def _place_waiting(self, said_next: str = "") -> None:
        """Give a paragraph a slide if the room needs to see it. The rest become notes."""
        waiting, self.waiting = self.waiting, []
        for paragraph in waiting:
            if self.is_fresh or wording.needs_showing(paragraph, said_next):
                self._show("statement", spare(self.exhibit) + to_html(paragraph))
            else:
                self.slides[-1].notes += to_html(paragraph)

    def _show(self, kind: str, body: str, notes: str = "") -> None:
        self.slides.append(Slide(kind, self.title, body, notes))
        self.is_fresh = False

    def _remember(self, kind: str, exhibit: str) -> None:
        self.exhibit_kind, self.exhibit = kind, exhibit

    def _start_afresh(self) -> None:
        self._remember("", "")
        self.is_fresh = True
