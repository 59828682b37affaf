"""The `svm-playground` command: open the page, or run `fit`, `export` or `exercises`."""

import io
import sys
from pathlib import Path

USAGE = """\
usage: svm-playground [STREAMLIT FLAGS]              open the page, e.g. --server.port 8600
       svm-playground fit FILE... [FLAGS]            train on a table or a scene
       svm-playground export FILE --output OUT.html  write a page that works offline
       svm-playground exercises --output DIR [FLAGS] write a homework set
Each of the last three lists its flags after --help."""


def main() -> int:
    arguments = sys.argv[1:]
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            # λ must survive a pipe on Windows, and a message may quote a name that is not UTF-8.
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")
    if arguments[:1] == ["fit"]:
        from playground.cli.fit import run_fit

        return run_fit(arguments[1:])
    if arguments[:1] == ["export"]:
        from playground.cli.export import run_export

        return run_export(arguments[1:])
    if arguments[:1] == ["exercises"]:
        from playground.cli.exercises import run_exercises

        return run_exercises(arguments[1:])
    if (arguments and not arguments[0].startswith("--")) or arguments == ["--help"]:
        asked = arguments[0] in ("-h", "--help")
        print(USAGE, file=sys.stdout if asked else sys.stderr)
        return 0 if asked else 2
    from playground.hosts.server.launch import open_page

    return open_page(_app_script(), arguments)


def _app_script() -> Path:
    """A wheel carries its own copy of `app.py`, with Streamlit's settings beside it."""
    package = Path(__file__).parent
    installed = package / "_app" / "app.py"
    return installed if installed.exists() else package.parent / "app.py"


if __name__ == "__main__":
    sys.exit(main())
