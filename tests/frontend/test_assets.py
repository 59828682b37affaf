"""The style sheet that every host gets."""

import re

from playground.frontend import assets


def test_no_rule_reaches_the_page_around_the_playground():
    css = re.sub(r"/\*.*?\*/", "", assets.style(), flags=re.DOTALL)
    lists = [text for text in re.findall(r"([^{};]+)\{", css) if not text.strip().startswith("@")]
    # Commas within :is(…) do not end a selector.
    selectors = [
        one for text in lists for one in re.split(r",(?![^(]*(?:\([^()]*\)[^(]*)*\))", text)
    ]
    assert len(selectors) > 300
    assert [selector.strip() for selector in selectors if "svm-" not in selector] == [
        "to"
    ]  # a keyframe
