"""Records what CPython 3.12 prints for the files beside this one: python3.12 record.py

A .txt file has an expression on each line. A .snippets file has programs between
lines of "# ---". The tests expect warplab to print what the .out files hold.
"""

import contextlib
import io
import os
import tempfile
import warnings
from pathlib import Path

HERE = Path(__file__).resolve().parent
SEPARATOR = "# ---\n"
IMPORTS = "import bisect, collections, copy, functools, heapq, itertools, json, math, operator, random, statistics, string\n"


def program(expression: str) -> str:
    return f"{IMPORTS}try:\n    print(repr({expression}))\nexcept Exception as e:\n    print(type(e).__name__, e)\n"


def output(code: str) -> str:
    printed = io.StringIO()
    with contextlib.redirect_stdout(printed), warnings.catch_warnings():
        warnings.simplefilter("ignore", SyntaxWarning)
        try:
            exec(compile(code, "snippet", "exec"), {"__name__": "__main__"})
        except SyntaxError as e:
            print(f"{type(e).__name__} on line {e.lineno}")
    return printed.getvalue()


with tempfile.TemporaryDirectory() as folder:
    os.chdir(folder)
    for path in HERE.glob("*.txt"):
        lines = path.read_text(encoding="utf-8").split("\n")[:-1]
        path.with_suffix(".out").write_text("".join(output(program(line)) for line in lines), encoding="utf-8")
    for path in HERE.glob("*.snippets"):
        snippets = path.read_text(encoding="utf-8").split(SEPARATOR)
        path.with_suffix(".out").write_text(SEPARATOR.join(map(output, snippets)), encoding="utf-8")
    os.chdir(HERE)
