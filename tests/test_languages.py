"""Every sentence is in every language, and each visitor has their own."""

import ast

import pytest
from babel.messages.catalog import Catalog

from playground.scene.edits import Configure
from playground.scene.preferences import Prefer
from playground.scene.sources import preset_scene
from playground.text.language import languages
from scripts import messages
from tests.support.tab import Tab, text_of


@pytest.mark.parametrize("code", ["it", *(set(languages()) - {"en", "it"})])
def test_a_catalogue_is_complete_and_keeps_its_placeholders(code):
    assert messages.faults(messages.read(code), messages.template()) == []


def test_a_missing_translation_and_a_changed_placeholder_are_noticed():
    sentences, catalogue = Catalog(), Catalog()
    for sentence in ("Point {i}", "{λ} = 0", "Undo"):
        sentences.add(sentence)
    catalogue.add("Point {i}", "Punto {j}")
    catalogue.add("{λ} = 0", "{λ} = 0")
    faults = messages.faults(catalogue, sentences)
    assert faults == ["placeholders differ: Point {i}", "missing: Undo"]


def test_no_sentence_is_assembled_before_it_is_translated_or_hidden_in_an_f_string():
    def is_gettext(node):
        return isinstance(node, ast.Call) and getattr(node.func, "id", "") in messages.KEYWORDS

    known, calls = messages.template(), []
    for path in messages.PACKAGE.rglob("*.py"):
        calls += filter(is_gettext, ast.walk(ast.parse(path.read_text("utf-8"))))
    sentences = [call.args[0] for call in calls]
    assert not [ast.unparse(s) for s in sentences if isinstance(s, ast.JoinedStr | ast.BinOp)]
    assert not [s.value for s in sentences if isinstance(s, ast.Constant) and s.value not in known]


def test_each_visitor_has_their_own_language_and_a_solvers_message_follows_it():
    scene = Configure({"margin": "hard"})(preset_scene("overlapping"))
    italian, english = Tab(scene, lang="it", notation="alpha"), Tab(scene)
    assert "convex hulls" in text_of(english.settle().frame.board)
    assert "inviluppi convessi" in text_of(italian.settle().frame.board)
    assert "K(x, z)" in text_of(italian.frame.controls)
    assert "convex hulls" in text_of(italian.send(Prefer({"language": "en"})).settle().frame.board)
