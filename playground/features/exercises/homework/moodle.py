"""A set as Moodle XML: a category with one cloze ("embedded answers") question for each variant.

The structure follows Moodle's importer, `question/format/xml/format.php`, and the fields follow
its cloze parser, `question/type/multianswer/questiontype.php`.
"""

from base64 import b64encode
from collections.abc import Iterable, Sequence
from html import escape
from xml.etree.ElementTree import Element, SubElement, indent, tostring

from markdown_it import MarkdownIt
from mdit_py_plugins.dollarmath import dollarmath_plugin

from playground.features.exercises.homework.subquestions import AskedPart, Number, Pick
from playground.features.exercises.homework.variants import Variant
from playground.features.exercises.worksheets.as_html import svg_file
from playground.features.exercises.worksheets.figure import question_figure
from playground.features.exercises.worksheets.pages import points_table, task
from playground.text.language import _

ANSWER_TOLERANCE = 0.005

# Moodle's MathJax filter sets what stands between \( and \).
MARKDOWN = MarkdownIt("commonmark", {"html": False}).enable("table")
MARKDOWN.use(dollarmath_plugin, renderer=lambda latex, _options: rf"\({escape(latex)}\)")


def moodle_xml(category: str, questions: Iterable[Element]) -> bytes:
    quiz = Element("quiz")
    _add_text(SubElement(quiz, "question", type="category"), "category", f"$course$/top/{category}")
    quiz.extend(questions)
    indent(quiz)
    return tostring(quiz, encoding="UTF-8", xml_declaration=True)


def cloze_question(variant: Variant, parts: Sequence[AskedPart]) -> Element:
    """A student's name goes only in the question's name, where Moodle looks for no fields."""
    outcome, (code, scene, _new_point) = variant.outcome, variant.exercise
    question = Element("question", type="cloze")
    _add_text(question, "name", f"{variant.file_name} {code} {variant.student}".strip())
    rule = _(
        "Type numbers as decimals, to three places. An answer within {tolerance} is right.",
        tolerance=ANSWER_TOLERANCE,
    )
    most_fields = max(map(_field_count, parts))
    items = "".join(_item(part, round(most_fields / _field_count(part))) for part in parts)
    picture = f'<img src="@@PLUGINFILE@@/points.svg" alt="{escape(_("The points in the plane"))}">'
    table = MARKDOWN.render(points_table(outcome))
    body = (
        MARKDOWN.render(task(outcome, scene.view)),
        f"<p>{picture}</p>",
        table.replace("<table>", '<table class="table w-auto">'),
        f'<p>{escape(rule)}</p><ol type="a">{items}</ol>',
    )
    text = _add_text(question, "questiontext", "".join(body), format="html")
    figure = svg_file(question_figure(outcome, scene.view))
    file = SubElement(text, "file", name="points.svg", path="/", encoding="base64")
    file.text = b64encode(figure.encode()).decode()
    feedback = _("To see the working, open exercise {code} in the SVM playground.", code=code)
    _add_text(question, "generalfeedback", f"<p>{escape(feedback)}</p>", format="html")
    return question


def _field_count(part: AskedPart) -> int:
    return sum(map(len, part.lines))


def _item(part: AskedPart, weight: int) -> str:
    """Each field has this weight, so that the parts count about equally."""
    lines = (" &emsp;".join(_field(field, weight) for field in line) for line in part.lines)
    return f"<li>{MARKDOWN.render(part.question)}{''.join(f'<p>{line}</p>' for line in lines)}</li>"


def _field(field: Number | Pick, weight: int) -> str:
    if isinstance(field, Number):
        kind, answers = "NUMERICAL", f"={round(float(field.value), 6):.10g}:{ANSWER_TOLERANCE}"
    else:
        kind = "MULTICHOICE" if sum(field.options.values()) == 1 else "MULTIRESPONSE_H"
        answers = "~".join("=" * is_right + text for text, is_right in field.options.items())
    return f"{MARKDOWN.renderInline(field.label)}&nbsp;{{{weight}:{kind}:{answers}}}"


def _add_text(parent: Element, tag: str, text: str, **attributes: str) -> Element:
    element = SubElement(parent, tag, attributes)
    SubElement(element, "text").text = text
    return element
