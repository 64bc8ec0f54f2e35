"""Runs exported Python and SQL for runners.ts. Each line in is a job, and each line out its rows or its error.

A job has `code`, an `engine`, and its data: either `columns` and `rows` of typed values, or a `csv` and the `way` that
it is loaded.
"""
import contextlib
import csv
import datetime
import json
import pathlib
import sys
import tempfile

from databases import DATABASES, frame_of

READ = {"number": float, "date": datetime.datetime.fromisoformat, "category": str}


def python_rows(job, path):
    if "rows" in job:
        columns = job["columns"]
        return [{c["name"]: v and READ[c["type"]](v) for c, v in zip(columns, row)} for row in job["rows"]]
    if job["way"] == "DictReader":
        with open(path, newline="", encoding="utf-8") as file:
            return list(csv.DictReader(file, delimiter=job["delimiter"]))
    frame = frame_of(job, path)
    # Rows as a Series keep pd.NA and NumPy's own types, and rows as a dict do not.
    return [row for _, row in frame.iterrows()] + frame.to_dict("records")


def in_python(job, path):
    scope = {}
    exec(compile(job["code"].encode(), "tree.py", "exec"), scope)
    answers = [[scope[name](row) for name in job["functions"]] for row in python_rows(job, path)]
    if job.get("way", "DictReader") == "DictReader":
        return answers
    half = len(answers) // 2
    # An answer that depends on the kind of row matches nothing.
    return [a if a == b else [[a, b]] for a, b in zip(answers[:half], answers[half:])]


with contextlib.ExitStack() as stack:
    folder = pathlib.Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="dtree-")))
    path = folder / "data.csv"
    engines = {"python": in_python}
    for line in sys.stdin:
        job = json.loads(line)
        path.write_bytes(job.get("csv", "").encode())
        if job["engine"] not in engines:
            engines[job["engine"]] = stack.enter_context(DATABASES[job["engine"]](folder))
        try:
            reply = {"rows": engines[job["engine"]](job, path)}
        except Exception as error:
            reply = {"error": f"{type(error).__name__}: {error}"}
        print(json.dumps(reply), flush=True)
