"""Every sentence is in every language, and each visitor has their own."""

import ast

import pytest
from babel.messages.catalog import Catalog

from playground.scene.edits import Configure
from playground.scene.preferences import Prefer
from playground.scene.presets.loading import preset_scene
from playground.text.language import language_of, languages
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


def test_no_sentence_is_assembled_before_it_is_translated():
    sources = [path.read_text("utf-8") for path in messages.PACKAGE.rglob("*.py")]
    sentences = [s for source in sources for given in messages.arguments(source) for s in given]
    assert not [ast.unparse(s) for s in sentences if isinstance(s, ast.JoinedStr | ast.BinOp)]


def test_sentences_are_found_inside_f_strings_and_with_their_plurals():
    source = """f"{_('Undo')}: {ngettext('point', 'points', 2)} {_(title)}" """
    assert list(messages.marked(source)) == ["Undo", ("point", "points")]


def test_a_new_language_starts_with_every_sentence_and_no_made_up_author(tmp_path, monkeypatch):
    monkeypatch.setattr(messages, "LOCALES", tmp_path)
    messages.main("fr")
    header = (tmp_path / "fr.po").read_text("utf-8").partition("\n\n")[0]
    assert "Plural-Forms" in header
    assert "@" not in header
    assert "missing: Undo" in messages.faults(messages.read("fr"), messages.template())


def test_each_visitor_has_their_own_language_and_a_solvers_message_follows_it():
    scene = Configure({"margin": "hard"})(preset_scene("overlapping"))
    italian, english = Tab(scene, lang="it", notation="alpha"), Tab(scene)
    assert "convex hulls" in text_of(english.settle().frame.canvas)
    assert "inviluppi convessi" in text_of(italian.settle().frame.canvas)
    assert "K(x, z)" in text_of(italian.frame.controls)
    assert "convex hulls" in text_of(italian.send(Prefer({"language": "en"})).settle().frame.canvas)


def test_a_language_tag_finds_its_language():
    assert {language_of(tag) for tag in ("it", "IT", "it-IT", "it_CH", "it_IT.UTF-8")} == {"it"}
    assert language_of("en-GB") == "en"
    assert {language_of(tag) for tag in ("", "xx", "italy")} == {None}
