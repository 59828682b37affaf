"""What a phrase says of a class: "positive", "y = 0", "Class B", "red", or just "Spam:"."""

import re
from collections.abc import Callable
from typing import NamedTuple

from playground.tables.cells import NEGATIVE_WORD, POSITIVE_WORD, class_key

CLASS_WORD = (
    r"(?i:class(?:e|es)?|clases?|klass?[ae]n?|класс\w{0,2}|categor(?:y|[ií][ae])|catégorie|kategorie"
    r"|gr(?:oupe?|upp?[oe])|label(?:l?ed|s)?|etichett[ae]|etiquetas?|étiquettes?|targets?"
    r"|kelas|sınıf|lớp|类别|類別|标签|类|類|クラス|클래스)"
)
_LABEL_NAME = rf"(?:(?<![A-Za-z])[ytrdcYT](?:_?i)?|{CLASS_WORD})"
CONJUNCTION = r"(?:\b(?:and|ed?|et|und|y|en|и|i|ve|dan|và)\b|[和与與及と&])"
_START, _END = r"(?<![A-Za-z\d])", r"(?![A-Za-z\d]|[.,]\d)"

_SIGN = re.compile(
    rf"(?<![\d)])(?P<one>[-+]) ?1(?:\.0*)?{_END}"
    rf"|(?<![A-Za-z])[ytrd]\d* ?= ?(?P<plain>1){_END}"
    rf"|(?:{CLASS_WORD} ?|[=(\"']|= |{_START}[^\W\d])(?P<bare>[-+])(?= ?(?:[=:,.)\"']|$))"
    rf"|^[^\w+-]*+(?P<alone>[-+1])[^\w+-]*+$"
    rf"|(?:^ ?|the )(?P<first>[-+]) (?:{CLASS_WORD}|points|examples)(?! ?[-+]?\w\b)"
    rf"|(?P<word>(?i:{POSITIVE_WORD}|(?P<negative>{NEGATIVE_WORD})))"
)
_VALUE = re.compile(rf"(?:{_LABEL_NAME}\d* ?=+ ?[\"']?|[Ll]abel(?:l?ed)?:? (?=[-+\d]))([-+]?\w+)")
_NUMBERED = re.compile(
    rf"(?<![A-Za-z]){CLASS_WORD}[ _#]?(?:(?:is|as|of) )?[\"']?"
    rf"([-+]?\d\d?|(?<![a-z])I{{1,3}}|[A-ZА-ЯωΩw]\d?|one|two){_END}"
    rf"|{_START}([CωΩ]\d){_END}|(第[一二三\d]|[A-Z\d])[类類]|(?i:\b(first|second) {CLASS_WORD})"
)
_APPEARANCE = re.compile(
    r"(?i)(?<![a-z])(red|blue|green|black|white|orange|yellow|circle|square|cross|triangle|star)"
    r"(?:e?s)?(?![a-z])"
)
_WORDS = r"[-+]?\w[\w.+-]*+(?: \w[\w.+-]*+){0,3}"
_HEADING = re.compile(rf"(?<![\w.+-])({_WORDS})[\"']? ?(?::|=|→|<?->?)[\s(\[{{]*+$")
_ALONE = re.compile(r"(?:[^\w+-]|[-+](?!\d))*+([-+]?\w[\w.+-]*+(?: \w++)?|[×*●○■□▲△])\W*+")


class ClassName(NamedTuple):
    text: str
    sign: int = 0  # ±1 where the name itself says which class this is

    @property
    def key(self) -> object:
        """Equal for two names of one class."""
        return self.sign or class_key(self.text)


Finder = Callable[[str], list[ClassName]]


def signs(phrase: str) -> list[ClassName]:
    """Such as +1, y = 1, X−, or "negative" in one of a dozen languages."""
    found = []
    for match in _SIGN.finditer(phrase):
        sign = -1 if match["negative"] or "-" in match.group("one", "bare", "alone", "first") else 1
        found.append(ClassName(match["word"] or ("−1" if sign < 0 else "+1"), sign))
    return found


def values(phrase: str) -> list[ClassName]:
    """Such as y = 0."""
    return [ClassName(match[1]) for match in _VALUE.finditer(phrase)]


def numbered(phrase: str) -> list[ClassName]:
    """Such as Class 2, group B or ω1."""
    return [ClassName(match[match.lastindex or 0]) for match in _NUMBERED.finditer(phrase)]


def appearances(phrase: str) -> list[ClassName]:
    """The colour or shape that a figure gives the class."""
    return [ClassName(match[1].lower()) for match in _APPEARANCE.finditer(phrase)]


# In order of trust: "Class 1 (y = −1)" is the negative class.
FINDERS: tuple[Finder, ...] = (signs, values, numbered, appearances)


def any_name(phrase: str) -> list[ClassName]:
    """Any few words before a colon or an equals sign, or a word that stands alone."""
    phrase = re.sub(rf"^[^\w+-]*+{CONJUNCTION} (?![=:])| {CONJUNCTION}\W*+$", "", phrase)
    match = _HEADING.search(phrase) or _ALONE.fullmatch(phrase)
    return [ClassName(match[1].rstrip("."))] if match else []


def class_in(name: str) -> ClassName | None:
    """The class that the name of an array stands for, as in x_pos or class2."""
    return next((found[0] for find in (signs, numbered) if (found := find(name))), None)
