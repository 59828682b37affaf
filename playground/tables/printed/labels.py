"""Which class each point of a text has: a heading, a label beside it, or a list of labels.

Every way that the text might say it is tried. Where two ways disagree, the classes stay unknown.
"""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import groupby, pairwise
from typing import NamedTuple, TypeAlias

from playground.tables import class_names
from playground.tables.class_names import (
    CLASS_WORD,
    CONJUNCTION,
    FINDERS,
    ClassName,
    Finder,
    any_name,
)
from playground.tables.printed.points import PrintedPoint, gaps, only_joins
from playground.tables.rows import paced

Classes: TypeAlias = list[ClassName | None]  # one for each point

_PHRASE = 200  # characters beside a point that can name its class
_SENTENCE_END = re.compile(r"\n|(?<=[.!?])(?<!\.\.\.)(?<!i\.e\.)(?:\s|$)")
_WRAPPED = re.compile(r"(?:(?<=[a-z,])(?=\n[a-z]{2})|\b(?:at|are|is|the|of|and|in|to|has))\n")
_NOT_FOR_TRAINING = re.compile(
    r"(?i)(?<![a-z])(test|new|nuov[oi]|nuevo|nouveau|neue[nr]?|query|classif(y|ica|icare|ier)"
    r"|predict|support|weights?|add(ed|ing|s)?|remov(e|ed|ing)|mov(e|ed|ing)|测试|预测)(?![a-z])"
    r"|\?\W*$|(?<!\w)w\*? ?=[\s(\[]*$"
)
_SECTION = re.compile(  # a heading that holds for all the points up to the next one
    r"(?i)(?:(?P<held_out>test|validation|测试)|train|训练)[\w ]{0,20}(?::|$|=)"
)
_PROSE = re.compile(r"'? [^\W\d]++ [^\W\d]++ [^\W\d]")
_CLAUSE_END = re.compile(rf"[,;\n]|\. |{CONJUNCTION} (?!=)")
_LETTER = re.compile(rf"(?P<class>{CLASS_WORD} )?(?<![A-Za-z\d])([A-Za-z]\d*+)(?![A-Za-z])")
_DIGIT = r"[-+]?\d(?:\.0++|\.(?=[ ,\]]++[-+\d]|\]))?(?!\.\d|\w)"  # NumPy prints 1 as "1."
_LABEL = rf"[\"']?(?:{_DIGIT}|[-+](?![\w.])|[^\W\d]\w*+)[\"']?"
_INDEXED = re.compile(
    rf"(?<![A-Za-z])((?:[ytdr]\d++ ?(?:=|,|{CONJUNCTION}) ?(?:\.\.\. ?[=,] ?)?)++)({_LABEL})"
)
_LIST_ITEM = re.compile(rf"(?<![\w.]){_LABEL}")
_LIST_SEPARATOR = re.compile(rf"(?:[\s,;|\][]|{CONJUNCTION})*+")


class Labelling(NamedTuple):
    """The training points with their classes, where None is a class that the text does not give."""

    points: list[PrintedPoint]
    classes: Classes


class PointRun(NamedTuple):
    """Points that are listed together, and the words around them."""

    points: list[PrintedPoint]
    before: str  # in the same sentence
    after: str
    above: str  # the sentence or line before
    below: str
    shares_before: bool  # `before` is also the previous run's `after`
    shares_after: bool


def label(text: str, points: list[PrintedPoint]) -> Labelling:
    """The first reading that gives every point a class, or else as many classes as are known."""
    runs = _runs(text, points)
    training = _training_runs(runs) or runs
    partial: list[Labelling] = []
    for chosen in (training, runs) if len(training) < len(runs) else (runs,):
        kept = [point for run in chosen for point in run.points]
        for classes in _candidates(text, points, chosen, kept):
            if _count(classes) > 1:
                found = _without_strays(chosen, kept, classes)
                if all(found.classes) and not (partial and _count(found.classes) > 2):
                    return found._replace(classes=_signed(text, points, found.classes))
                partial.append(found)
    kept = [point for run in training for point in run.points]
    only = (_only(find(runs[0].before)) for find in FINDERS[:3] if len(runs) == 1)
    return partial[0] if partial else Labelling(kept, [next(filter(None, only), None)] * len(kept))


def _candidates(
    text: str, points: list[PrintedPoint], runs: list[PointRun], kept: list[PrintedPoint]
) -> Iterator[Classes]:
    rest = _between(text, points)
    yield _by_index(rest, kept)
    yield from sorted((_beside(text, runs, find) for find in FINDERS), key=lambda c: c.count(None))
    yield _from_list(rest, len(kept))
    yield _by_mention(rest, kept)
    yield _in_columns(runs)
    yield _beside(text, runs, any_name)


def _count(classes: Classes) -> int:
    return len({name.key for name in classes if name})


def _only(names: list[ClassName]) -> ClassName | None:
    return names[0] if _count([*names]) == 1 else None


def _between(text: str, points: list[PrintedPoint]) -> str:
    """The text with a full stop in place of each point."""
    return " . ".join(gaps(text, points))


def _runs(text: str, points: list[PrintedPoint]) -> list[PointRun]:
    groups = [[points[0]]]
    for previous, point in paced(pairwise(points)):
        between = text[previous.end : point.start]
        opens_sentence = between.strip(" .") == "\n" and _PROSE.match(text, point.end)
        if only_joins(between) and point.name != "w" and not opens_sentence:
            groups[-1].append(point)
        else:
            groups.append([point])
    spans = [group[0]._replace(end=group[-1].end) for group in groups]
    sentences = [_sentences(gap) for gap in paced(gaps(text, spans))]
    sentences[0].insert(0, "")
    sentences[-1].append("")
    runs = []
    for group, (left, right) in zip(groups, pairwise(sentences), strict=True):
        above, below = (left[1:-1] or [""])[-1], (right[1:-1] or [""])[0]
        before, after = left[-1][-_PHRASE:], right[0][:_PHRASE]
        shared = len(left) == 1, len(right) == 1
        runs.append(PointRun(group, before, after, above[-_PHRASE:], below[:_PHRASE], *shared))
    return runs


def _sentences(gap: str) -> list[str]:
    """The first goes on from the points before, and the last leads up to the points after."""
    first, *rest = _SENTENCE_END.split(_WRAPPED.sub(lambda end: end[0][:-1] + " ", gap))
    parts = [
        first,
        *(part for part in rest[:-1] if re.search(r"\w|(?<!-)[-+](?!-)", part)),
        *rest[-1:],
    ]
    if len(parts) > 1 and only_joins(parts[-1]) and parts[-2].rstrip(" ([{").endswith((":", "=")):
        parts[-2:] = [parts[-2]]  # a heading, or a sentence that goes on in the next line
    return parts


def _training_runs(runs: list[PointRun]) -> list[PointRun]:
    """Without a test set, and the points that a later sentence only asks about."""
    kept, is_held_out = [], False
    for index, run in enumerate(paced(runs)):
        if section := _SECTION.search(run.before) or _SECTION.search(run.above):
            is_held_out = section["held_out"] is not None
        if not (is_held_out or (index and _is_asked_about(run))):
            kept.append(run)
    return kept


def _is_asked_about(run: PointRun) -> bool:
    after = run.after if _PROSE.match(run.after) and not run.before.strip() else run.after[-1:]
    own = (run.before, "" if run.shares_after else after)
    return run.points[0].name == "w" or any(map(_NOT_FOR_TRAINING.search, own))


def _beside(text: str, runs: list[PointRun], find: Finder) -> Classes:
    """Words between two runs may belong to either, so all are given to one side and the other."""
    found = [[find(phrase) for phrase in run[1:5]] for run in paced(runs, 50)]
    readings = []
    for leads in (True, False):
        classes: Classes = []
        for run, names in zip(runs, found, strict=True):
            classes += _classes_of(text, run, names, leads, find is any_name)
        readings.append(classes)
    if find is any_name:
        readings = [_shortened(c) for c in readings if _count(c) < max(len(c), 3)]
    readings = sorted((c for c in readings if _count(c) > 1), key=_unlikeliness)
    if len(readings) == 2 and _unlikeliness(readings[0]) == _unlikeliness(readings[1]):
        keys = [[name and name.key for name in classes] for classes in readings]
        readings = readings if keys[0] == keys[1] else []
    return readings[0] if readings else [None] * sum(len(run.points) for run in runs)


def _unlikeliness(classes: Classes) -> tuple[int, int]:
    return classes.count(None), _count(classes)


def _classes_of(
    text: str, run: PointRun, names: list[list[ClassName]], leads: bool, one_side: bool
) -> Classes:
    """The classes of a run's points, supposing that a name leads its points, or follows them."""
    before, after, above, below = names
    before = before if leads or not (run.shares_before or one_side) else []
    after = after if not leads or not (run.shares_after or one_side) else []
    if name := _only(before):
        return [name if _only([name, *after[:1]]) or not _only(after) else None] * len(run.points)
    if name := _only(after):
        # A label at the end of a line says nothing of the lines above, unless a comma joins them.
        joins = (text[first.end : second.start] for first, second in pairwise(run.points))
        start = max((k for k, join in enumerate(joins, 1) if join.strip(" ") == "\n"), default=0)
        return [*[None] * start, *[name] * (len(run.points) - start)]
    is_apart = not (before or after) and (leads or len(run.below.split()) <= 2)
    is_apart &= not re.search(r"[^\W\d]{2}", run.before if leads else run.after)
    return [_only(above if leads else below) if is_apart else None] * len(run.points)


def _shortened(classes: Classes) -> Classes:
    """Names of equal length, as in "we have apples" and "pears", but not "not spam" and "spam"."""
    words = min((len(name.text.split()) for name in classes if name), default=1)
    short = [name and ClassName(" ".join(name.text.split()[-words:])) for name in classes]
    return short if _count(short) == _count(classes) else classes


def _without_strays(
    runs: list[PointRun], points: list[PrintedPoint], classes: Classes
) -> Labelling:
    """Without a few points that other sentences mention, before or after all the labelled ones."""
    known = [index for index, name in enumerate(classes) if name]
    first, last = (known[0], known[-1] + 1) if known else (0, 0)
    owners = [run for run in runs for _ in run.points]
    strays = [*owners[:first], *owners[last:]]
    in_prose = all(re.search(r"[^\W\d]{2}", run.before) and not run.shares_before for run in strays)
    if in_prose and 2 * len(strays) < len(known):
        return Labelling(points[first:last], classes[first:last])
    return Labelling(points, classes)


def _by_index(rest: str, points: list[PrintedPoint]) -> Classes:
    """From "y1 = y2 = +1", which speaks of x1 and x2, or else of the first two points."""
    by_index: dict[str, ClassName | None] = {}
    for match in paced(_INDEXED.finditer(rest)):
        indices = re.findall(r"\d+", match[1])
        if "..." in match[1] and max(map(len, indices)) < 4:
            indices = [str(k) for k in range(int(indices[0]), int(indices[-1]) + 1)]
        name = _named(match[2])
        for index in indices:
            earlier = by_index.get(index, name)
            by_index[index] = earlier and _only([earlier, name])
    own = [re.sub(r"\D", "", point.name) for point in points]
    if not any(own):
        own = [str(position) for position, _ in enumerate(points, 1)]
    return [*map(by_index.get, own)] if len({*own}) == len(own) else [None] * len(own)


def _named(label: str) -> ClassName:
    label = label.strip("'\"")
    return ClassName({"+": "+1", "-": "-1"}.get(label, label))


def _from_list(rest: str, count: int) -> Classes:
    """From as many labels in a row as there are points."""
    lists: list[list[ClassName]] = [[]]
    end = 0
    for match in paced(_LIST_ITEM.finditer(rest)):
        if lists[-1] and re.fullmatch(CONJUNCTION, match[0]) and match[0] != "y":
            continue
        if not _LIST_SEPARATOR.fullmatch(rest, end, match.start()):
            lists.append([])
        lists[-1].append(_named(match[0]))
        end = match.end()
    fitting = []
    for items in paced(lists):
        for is_word, group in groupby(items, key=lambda name: name.text[0].isalpha()):
            names = list(group)
            if is_word:  # without the words that lead up to the list
                names = names[-count:] if count > 2 and _count([*names[-count:]]) == 2 else []
            if len(names) == count and 1 < _count([*names]) <= max(2, count // 2):
                fitting.append(names)
    is_range = count == 2 and re.search(r"(∈|\bin) ?\{|\bor\b", rest)
    return [*fitting[0]] if len({*map(tuple, fitting)}) == 1 and not is_range else [None] * count


def _by_mention(rest: str, points: list[PrintedPoint]) -> Classes:
    """From "A and C are positive", where A and C are the names of points."""
    names = {point.name for point in points}
    letters = (match for match in paced(_LETTER.finditer(rest)) if not match["class"])
    mentions = [
        PrintedPoint([], *match.span(), 0, match[0]) for match in letters if match[0] in names
    ]
    runs = _runs(rest, mentions) if mentions and len(names) == len(points) else []
    for find in (*FINDERS, any_name) if runs else ():
        said = {(m.name, c) for m, c in zip(mentions, _beside(rest, runs, find), strict=True) if c}
        if len(by_name := dict(said)) == len(said) == len(points):
            return [by_name[point.name] for point in points]
    return [None] * len(points)


def _in_columns(runs: list[PointRun]) -> Classes:
    """From a table with two points in each row, under the names of two classes."""
    points = [point for run in runs for point in run.points]
    if len(runs) == 1 and set(Counter(point.line for point in points).values()) == {2}:
        for find in FINDERS:
            if len(names := find(runs[0].above)) == 2:
                return [*names] * (len(points) // 2)
    return [None] * len(points)


def _mentions(clause: str, name: str) -> bool:
    before = rf"{CLASS_WORD} ?" if name.isdecimal() else r"(?<!\w)(?<!not )"
    return re.search(rf"{before}{re.escape(name)}s?\b", clause) is not None


def _signed(text: str, points: list[PrintedPoint], classes: Classes) -> Classes:
    """With the signs that a clause such as "take class A as +1" gives to named classes."""
    names = {name.key: name for name in reversed(classes) if name}
    said: set[tuple[object, int]] = set()
    if len(names) == 2 and not any(name.sign or name.text[0] in "+-" for name in names.values()):
        for clause in paced(_CLAUSE_END.split(_between(text, points))):
            sign = _only(class_names.signs(clause := clause[:_PHRASE]))
            keys = [key for key, name in names.items() if sign and _mentions(clause, name.text)]
            if sign and len(keys) == 1:
                said |= {(key, sign.sign if key in keys else -sign.sign) for key in names}
    if len(said) == 2:
        names = {key: ClassName(names[key].text, sign) for key, sign in said}
    return [name and names[name.key] for name in classes]
