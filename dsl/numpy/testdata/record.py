"""Runs each snippet of *.txt in real NumPy and rewrites the expected output under it.

A snippet is a line that starts with '>>> ', and any that follow with '... '. If its last statement is an
expression, its repr is shown. An exception shows its class, and its message too unless the snippet ends with
'# class'. Variables last to the end of the file.
"""

import ast
import contextlib
import io
import os
import pathlib
import tempfile
import warnings

import numpy as np

warnings.simplefilter("ignore")


def run(source: str, names: dict[str, object]) -> str:
    tree, output = ast.parse(source), io.StringIO()
    last = ast.Interactive([tree.body.pop()]) if isinstance(tree.body[-1], ast.Expr) else ast.Interactive([])
    with contextlib.redirect_stdout(output):
        try:
            exec(compile(tree, "", "exec"), names)
            exec(compile(last, "", "single"), names)
        except Exception as error:
            print(type(error).__name__ + ("" if source.endswith("# class") else f": {error}"))
    return output.getvalue()


for path in sorted(pathlib.Path(__file__).resolve().parent.glob("*.txt")):
    snippets: list[list[str]] = []
    for line in path.read_text().splitlines():
        if line.startswith(">>> "):
            snippets.append([line])
        elif line.startswith("... "):
            snippets[-1].append(line)
    names: dict[str, object] = {"np": np}
    with tempfile.TemporaryDirectory() as folder, np.printoptions():
        os.chdir(folder)
        path.write_text("".join("\n".join(s) + "\n" + run("\n".join(line[4:] for line in s), names) for s in snippets))
