"""Joins JavaScript modules into one script, for hosts that cannot serve a folder.

It knows the two forms that our modules use: `import { a, b as c } from "./x.js";`, and `export`
before a declaration. An import cycle raises `graphlib.CycleError`.
"""

import os
import re
from graphlib import TopologicalSorter
from pathlib import Path

IMPORT = re.compile(r'^import (\{[^}]*\}) from "([^"]+)";', re.MULTILINE)
EXPORT = re.compile(r"^export ((?:async )?(?:function|class|const) (\w+))", re.MULTILINE)


def bundle(entry: Path) -> str:
    """One ES module with the entry's exports. Each module that it needs runs in a function."""
    imports, waiting = dict[Path, list[Path]](), [entry.resolve()]
    while waiting:
        if (path := waiting.pop()) not in imports:
            imports[path] = [_target(path, found) for found in IMPORT.finditer(_read(path))]
            waiting += imports[path]
    *needed, last = TopologicalSorter(imports).static_order()

    def key(path: Path) -> str:
        return f'modules["{Path(os.path.relpath(path, last.parent)).as_posix()}"]'

    def linked(path: Path) -> str:
        def binding(found: re.Match[str]) -> str:
            return f"const {found[1].replace(' as ', ': ')} = {key(_target(path, found))};"

        return IMPORT.sub(binding, _read(path))

    def wrapped(path: Path) -> str:
        source = linked(path)
        names = ", ".join(name for _, name in EXPORT.findall(source))
        body = EXPORT.sub(r"\1", source)
        return f"{key(path)} = (() => {{\n{body}return {{ {names} }};\n}})();\n"

    return "".join(["const modules = {};\n", *map(wrapped, needed), linked(last)])


def _target(importer: Path, found: re.Match[str]) -> Path:
    return (importer.parent / found[2]).resolve()


def _read(path: Path) -> str:
    return path.read_text("utf-8")
