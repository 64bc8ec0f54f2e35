"""The Spark and DuckDB half of check-sql.mjs: cases in and answers out, as JSON."""
import json
import os
import sys


def sql_type(column):
    if column["type"] == "date":
        return "TIMESTAMP" if column.get("hasTime") else "DATE"
    return "DOUBLE" if column["type"] == "number" else "STRING"


def casts(case, mark):
    """Text columns c0, c1... under their own names and types."""
    return ", ".join(
        f"CAST(c{at} AS {sql_type(column)}) AS {mark}{column['name'].replace(mark, mark * 2)}{mark}"
        for at, column in enumerate(case["columns"])
    )


def text_table(case):
    fields = ", ".join(f"c{at} STRING" for at in range(len(case["columns"])))
    return f"id INT, {fields}", [[at, *row] for at, row in enumerate(case["rows"])]


def query(case, mark):
    return f"SELECT id, {case['sql']} FROM (SELECT id, {casts(case, mark)} FROM raw) AS t"


def in_spark(cases):
    from pyspark.sql import SparkSession

    os.environ["PYSPARK_PYTHON"] = sys.executable
    settings = {
        "spark.driver.host": "127.0.0.1",
        "spark.driver.bindAddress": "127.0.0.1",
        "spark.ui.enabled": "false",
        "spark.ui.showConsoleProgress": "false",
        "spark.log.level": "OFF",
        "spark.sql.session.timeZone": "UTC",
    }
    spark = SparkSession.builder.master("local[1]").config(map=settings).getOrCreate()
    for case in cases:
        fields, rows = text_table(case)
        # As the export's header advises for a large tree.
        spark.conf.set("spark.sql.codegen.wholeStage", "wholeStage=false" not in case["sql"])
        spark.createDataFrame(rows, fields).createOrReplaceTempView("raw")
        yield spark.sql(query(case, "`")).collect()
    spark.stop()


def in_duckdb(cases):
    import duckdb

    for case in cases:
        fields, rows = text_table(case)
        with duckdb.connect() as database:
            database.execute(f"CREATE TABLE raw ({fields})")
            database.executemany(f"INSERT INTO raw VALUES ({', '.join('?' * len(rows[0]))})", rows)
            yield database.execute(query(case, '"')).fetchall()


results = {"spark": in_spark, "duckdb": in_duckdb}[sys.argv[1]](json.load(sys.stdin))
print(json.dumps([[answer for _, answer in sorted(rows)] for rows in results]))
