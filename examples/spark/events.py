"""Loads, queries and writes Varve tables from PySpark. docs/spark.md has the command that runs it."""
import sys

from pyspark.sql import SparkSession
from pyspark.sql import functions as F

events, copy = sys.argv[1:3]
spark = SparkSession.builder.getOrCreate()

spark.sql("CALL varve.load_json('events', ?)", args=[events]).show()
spark.sql("SELECT data:type::STRING AS type, count(*) FROM varve.default.events GROUP BY ALL ORDER BY 1").show()

table = spark.table("varve.default.events")
typed = table.select(F.variant_get("data", "$.type", "string").alias("type"), "data")
typed.write.format("varve").partitionBy("type").mode("overwrite").save(copy)

note = F.parse_json(F.lit('{"user": {"name": "Ada"}}'))
spark.range(1).select(F.lit("note").alias("type"), note.alias("data")).write.format("varve").mode("append").save(copy)

notes = spark.read.format("varve").load(copy).where("type = 'note'")
notes.select(F.try_variant_get("data", "$.user.name", "string").alias("name")).show()
