import os
import re
import shutil
import subprocess

import pytest


@pytest.fixture
def compiled(tmp_path):
    """Runs pdflatex, requires that everything fits and has a glyph, and gives the page count."""
    if not shutil.which("pdflatex"):
        (pytest.fail if os.environ.get("CI") else pytest.skip)("pdflatex is not installed")

    def compile_latex(source):
        (tmp_path / "worksheet.tex").write_text(source, "utf-8")
        command = ["pdflatex", "-interaction=nonstopmode", "-halt-on-error", "worksheet.tex"]
        run = subprocess.run(command, cwd=tmp_path, capture_output=True, errors="replace")
        assert run.returncode == 0, run.stdout[-1000:]
        log = (tmp_path / "worksheet.log").read_text("latin-1")
        assert not re.search("Overfull|Missing character", log)
        return int(re.search(r"\((\d+) pages?", log)[1])

    return compile_latex
