"""Start or update a language's catalogue: python -m scripts.messages CODE

It adds the sentences that are new, drops those that have gone, and lists what is left to do.
"""

import ast
import io
import re
import sys
from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog, Message
from babel.messages.pofile import read_po, write_po

from playground.features.lessons import catalogue as lessons
from playground.features.lessons.format.model import sentences as sentences_of
from playground.text.language import LOCALES

PACKAGE = LOCALES.parents[1]
KEYWORDS = {"_": 1, "N_": 1, "ngettext": 2}  # how many of the arguments are sentences
# What a translation must keep: placeholders, the dollar signs around LaTeX, and bold marks.
KEPT = re.compile(r"\{\w+\}|\$|\*\*")
# Babel would fill these with made-up names, addresses and dates.
UNUSED_HEADERS = re.compile(rb'^"(Report-Msgid|POT?-|Last-Translator|Language-Team).*\n', re.M)


def arguments(source: str) -> Iterator[list[ast.expr]]:
    """What each call asks to have translated. Babel's extractor misses calls inside f-strings."""
    calls = [node for node in ast.walk(ast.parse(source)) if isinstance(node, ast.Call)]
    for call in sorted(calls, key=lambda call: (call.lineno, call.col_offset)):
        if isinstance(call.func, ast.Name) and call.func.id in KEYWORDS:
            yield call.args[: KEYWORDS[call.func.id]]


def marked(source: str) -> Iterator[str | tuple[str, ...]]:
    """Each sentence, or singular and plural, that is written out in a call."""
    for given in arguments(source):
        if forms := [str(form.value) for form in given if isinstance(form, ast.Constant)]:
            yield forms[0] if len(forms) == 1 else tuple(forms)


def template() -> Catalog:
    found = Catalog()
    for path in sorted(PACKAGE.rglob("*.py")):
        for message in marked(path.read_text("utf-8")):
            found.add(message, locations=[(path.relative_to(PACKAGE).as_posix(), None)])
    for name, lesson in lessons.catalogue()[0].items():
        for sentence in sentences_of(lesson):
            found.add(sentence, locations=[(f"lessons/{name}.toml", None)])
    for message in found:
        message.flags.clear()  # Babel takes LaTeX's braces for Python's, and % for a format
    return found


def read(code: str) -> Catalog:
    with _path(code).open("rb") as file:
        return read_po(file)


def faults(catalogue: Catalog, sentences: Catalog) -> list[str]:
    found = [f"not used: {m.id}" for m in catalogue if m.id and m.id not in sentences]
    for sentence in sentences:
        message = catalogue.get(sentence.id)
        if not sentence.id:
            continue
        if message is None or message.fuzzy or not all(_forms(message.string)):
            found.append(f"missing: {sentence.id}")
        elif not _keeps_placeholders(sentence, message):
            found.append(f"placeholders differ: {sentence.id}")
    return found


def _keeps_placeholders(sentence: Message, translation: Message) -> bool:
    originals, forms = _forms(sentence.id), _forms(translation.string)
    return all(
        Counter(KEPT.findall(form)) == Counter(KEPT.findall(originals[min(k, len(originals) - 1)]))
        for k, form in enumerate(forms)
    )


def _forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    return [text or ""] if text is None or isinstance(text, str) else list(text)


def _path(code: str) -> Path:
    return LOCALES / f"{code}.po"


def _empty(code: str) -> Catalog:
    comment = "# SVM playground. Say here how this translation was made."
    return Catalog(code, header_comment=comment, project="svm-playground", version="1", fuzzy=False)


def main(code: str) -> None:
    catalogue = read(code) if _path(code).exists() else _empty(code)
    sentences = template()
    catalogue.update(sentences, no_fuzzy_matching=True, update_creation_date=False)
    for message in catalogue:
        message.flags &= {"fuzzy"}
    LOCALES.mkdir(exist_ok=True)
    written = io.BytesIO()
    write_po(written, catalogue, width=100, ignore_obsolete=True, include_lineno=False)
    _path(code).write_bytes(UNUSED_HEADERS.sub(b"", written.getvalue()))
    print("\n".join(faults(catalogue, sentences)) or "The catalogue is complete.")


if __name__ == "__main__":
    main(sys.argv[1])
