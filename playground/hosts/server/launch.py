"""Starts Streamlit on the app, as `streamlit run app.py` would."""

from pathlib import Path

from streamlit.web import cli


def open_page(script: Path, flags: list[str]) -> int:
    cli.main(["run", str(script), *flags], prog_name="streamlit")  # exits when the server stops
    return 0
