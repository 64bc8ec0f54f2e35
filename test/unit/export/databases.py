"""Each database as a function from a job to its rows. A server listens only on a socket in the temporary folder."""
import contextlib
import csv
import io
import os
import re
import sqlite3
import subprocess
import sys
import time


def frame_of(job, path):
    import pandas

    frame = pandas.read_csv(path, sep=job["delimiter"], skip_blank_lines=False)
    return frame.convert_dtypes() if job["way"] == "convert_dtypes" else frame


def typed_table(job, path):
    """Names, SQL types, and rows of text or None: the job's own, or those that pandas would send."""
    if "rows" in job:
        kinds = {"number": "DOUBLE", "category": "TEXT", "date": "DATE"}
        types = ["TIMESTAMP" if c.get("hasTime") else kinds[c["type"]] for c in job["columns"]]
        return [c["name"] for c in job["columns"]], types, job["rows"]
    frame = frame_of(job, path)
    types = [{"f": "DOUBLE", "i": "BIGINT", "b": "BOOLEAN"}.get(dtype.kind, "TEXT") for dtype in frame.dtypes]
    cells = frame.astype(object).where(frame.notna(), None).values
    return list(frame.columns), types, [[None if v is None else str(v) for v in row] for row in cells]


def names_in(job, path):
    with open(path, newline="", encoding="utf-8") as file:
        return next(csv.reader(file, delimiter=job["delimiter"]))


def quoted(text, mark):
    return "NULL" if text is None else mark + text.replace(mark, mark * 2) + mark


def run(command, script=""):
    done = subprocess.run(command, input=script.encode(), capture_output=True)
    if done.returncode != 0:
        raise RuntimeError(done.stderr.decode(errors="replace")[-2000:])
    return done.stdout.decode()


@contextlib.contextmanager
def server(command, client):
    process = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    try:
        while subprocess.run(client, input=b"SELECT 1;", capture_output=True).returncode != 0:
            if process.poll() is not None:
                sys.exit(f"Cannot start: {command}")
            time.sleep(0.2)
        yield
    finally:
        process.terminate()
        process.wait()


@contextlib.contextmanager
def sqlite(folder):
    def query(job, path):
        file = folder / "sqlite.db"
        file.unlink(missing_ok=True)
        if job.get("way") == "import":
            run(["sqlite3", file], f".mode csv\n.separator \"{job['delimiter']}\"\n.import '{path}' t")
        with contextlib.closing(sqlite3.connect(file if job.get("way") == "import" else ":memory:")) as database:
            if "rows" in job:
                names, types, rows = typed_table(job, path)
                database.execute("CREATE TABLE t (%s)" % ", ".join(quoted(name, '"') for name in names))
                rows = [[float(v) if v and kind == "DOUBLE" else v for kind, v in zip(types, row)] for row in rows]
                database.executemany("INSERT INTO t VALUES (%s)" % ", ".join("?" * len(names)), rows)
            elif job["way"] != "import":
                frame_of(job, path).to_sql("t", database, index=False)
            return database.execute(f"SELECT {job['code']} FROM t ORDER BY rowid").fetchall()

    yield query


def filling(names, types, rows, mark, literal):
    fields = ", ".join(f"{quoted(name, mark)} {kind}" for name, kind in zip(names, types))
    values = ", ".join("(%s)" % ", ".join(map(literal, row, types)) for row in rows)
    return f"CREATE TEMPORARY TABLE t ({fields});" + (f"INSERT INTO t VALUES {values};" if rows else "")


def plain_literal(text, _):
    return quoted(text, "'")


@contextlib.contextmanager
def postgresql(folder):
    data = folder / "postgresql"
    # It refuses to run as root.
    user = ["unshare", "--user"] if os.geteuid() == 0 else []
    run([*user, "initdb", "-D", data, "-U", "test", "-E", "UTF8", "--no-locale", "--no-sync"])
    client = ["psql", "-Xqt", "--csv", "-v", "ON_ERROR_STOP=1", "-h", folder, "-U", "test", "postgres"]

    def query(job, path):
        if job.get("way") == "import":
            names = names_in(job, path)
            script = filling(names, ["TEXT"] * len(names), [], '"', plain_literal)
            script += f"COPY t FROM '{path}' CSV HEADER DELIMITER '{job['delimiter']}';"
        else:
            names, types, rows = typed_table(job, path)
            script = filling(names, [t.replace("DOUBLE", "FLOAT8") for t in types], rows, '"', plain_literal)
        output = run(client, f"{script}SELECT {job['code']} FROM t;")
        return [[cell or None for cell in row or [""]] for row in csv.reader(io.StringIO(output, newline=""))]

    with server([*user, "postgres", "-D", data, "-k", folder, "-h", "", "-c", "TimeZone=UTC"], client):
        yield query


@contextlib.contextmanager
def mysql_like(folder, daemon, program):
    data, socket = folder / daemon, folder / f"{daemon}.sock"
    data.mkdir()
    start = [daemon, "--no-defaults", f"--datadir={data}", *(["--user=root"] if os.geteuid() == 0 else [])]
    if daemon == "mysqld":
        run([*start, "--initialize-insecure"])
    start += [f"--socket={socket}", "--skip-networking", "--loose-mysqlx=OFF", "--skip-grant-tables", "--local-infile"]
    client = [program, "--no-defaults", "-S", socket, "-BN", "--binary-mode", "--local-infile"]
    client += ["--default-character-set=utf8mb4"]

    def literal(text, kind):
        if text is None or kind == "BOOLEAN":
            return text or "NULL"
        if kind == "TEXT":
            return f"_utf8mb4 X'{text.encode().hex()}'"
        return quoted(text.replace("Infinity", repr(sys.float_info.max)), "'")

    def cell(text):
        escapes = {"n": "\n", "t": "\t", "0": "\0", "\\": "\\"}
        return None if text == "NULL" else re.sub(r"\\(.)", lambda match: escapes[match[1]], text)

    def query(job, path):
        if job.get("way") == "import":
            names = names_in(job, path)
            script = filling(names, ["VARCHAR(200)"] * len(names), [], "`", literal)
            script += f"""LOAD DATA LOCAL INFILE '{path}' INTO TABLE t CHARACTER SET utf8mb4
                FIELDS TERMINATED BY '{job['delimiter']}' OPTIONALLY ENCLOSED BY '"' IGNORE 1 LINES;"""
        else:
            names, types, rows = typed_table(job, path)
            script = filling(names, [t.replace("TIMESTAMP", "DATETIME(3)") for t in types], rows, "`", literal)
        output = run([*client, "d"], f"{script}SELECT {job['code']} FROM t;")
        return [[cell(text) for text in line.split("\t")] for line in output.split("\n")[:-1]]

    with server(start, client):
        run(client, "CREATE DATABASE d CHARACTER SET utf8mb4;")
        yield query


@contextlib.contextmanager
def duckdb(_):
    import duckdb

    def query(job, path):
        with duckdb.connect(config={"autoinstall_known_extensions": False}) as database:
            database.execute("SET TimeZone = 'UTC'")
            if job.get("way") == "import":
                load = "CREATE TABLE t AS FROM read_csv(?, header = true, delim = ?)"
                database.execute(load, [str(path), job["delimiter"]])
            else:
                database.execute(filling(*typed_table(job, path), '"', plain_literal))
            return database.execute(f"SELECT {job['code']} FROM t ORDER BY rowid").fetchall()

    yield query


@contextlib.contextmanager
def spark(folder):
    from pyspark.sql import SparkSession

    os.environ.update(PYSPARK_PYTHON=sys.executable, SPARK_LOCAL_IP="127.0.0.1")
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
        "spark.sql.session.timeZone": "UTC",
        "spark.sql.warehouse.dir": str(folder / "spark"),
    }
    session = SparkSession.builder.master("local[1]").config(map=settings).getOrCreate()

    def query(job, path):
        if job.get("way") == "import":
            table = session.read.csv(str(path), sep=job["delimiter"], header=True, inferSchema=True, multiLine=True)
        else:
            names, types, rows = typed_table(job, path)
            texts = session.createDataFrame(rows, ", ".join(f"c{at} STRING" for at in range(len(names))))
            casts = [f"CAST(c{at} AS {kind.replace('TEXT', 'STRING')})" for at, kind in enumerate(types)]
            table = texts.selectExpr(*casts).toDF(*names)
        table.createOrReplaceTempView("t")
        return [list(row) for row in session.sql(f"SELECT {job['code']} FROM t").collect()]

    yield query
    session.stop()


DATABASES = {
    "sqlite": sqlite,
    "postgresql": postgresql,
    "mariadb": lambda folder: mysql_like(folder, "mariadbd", "mariadb"),
    "mysql": lambda folder: mysql_like(folder, "mysqld", "mysql"),
    "duckdb": duckdb,
    "spark": spark,
}
