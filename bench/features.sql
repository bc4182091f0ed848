-- copy_as_strings
CREATE OR REPLACE TABLE s AS SELECT value AS j FROM text.`{file}`
-- copy_as_strings duckdb
CREATE OR REPLACE TABLE s AS SELECT json::VARCHAR AS j FROM read_ndjson_objects('{file}')
-- copy_as_strings clickhouse
CREATE OR REPLACE TABLE s ENGINE MergeTree ORDER BY tuple() AS SELECT line AS j FROM file('{file}', LineAsString)
-- parse_json
SELECT count(parse_json(j)) FROM s
-- parse_json duckdb
SELECT count(j::JSON::VARIANT) FROM s
-- parse_json clickhouse
SELECT count() FROM s WHERE NOT ignore(j::JSON(max_dynamic_paths=0))
-- path_of_parsed_text
SELECT parse_json(j):session.device::STRING AS device, count(*) FROM s GROUP BY 1 ORDER BY 1
-- path_of_parsed_text duckdb
SELECT (j::JSON::VARIANT).session.device::STRING AS device, count(*) FROM s GROUP BY 1 ORDER BY 1
-- path_of_parsed_text clickhouse
SELECT d.session.device.:String AS device, count(*) FROM (SELECT j::JSON(max_dynamic_paths=0) AS d FROM s) GROUP BY 1 ORDER BY 1
-- get_json_object
SELECT get_json_object(j, '$.session.device') AS device, count(*) FROM s GROUP BY 1 ORDER BY 1
-- get_json_object duckdb
SELECT j ->> '$.session.device' AS device, count(*) FROM s GROUP BY 1 ORDER BY 1
-- get_json_object clickhouse
SELECT JSONExtractString(j, 'session', 'device') AS device, count(*) FROM s GROUP BY 1 ORDER BY 1
-- from_json
SELECT max(from_json(j, 'amount DOUBLE, currency STRING').amount) FROM s
-- from_json duckdb
SELECT max(from_json(j, '{"amount": "DOUBLE", "currency": "VARCHAR"}').amount) FROM s
-- from_json clickhouse
SELECT max(JSONExtract(j, 'Tuple(amount Float64, currency String)').amount) FROM s
-- query_a_file
SELECT data:action::STRING, count(*) FROM read_json('{file}') GROUP BY 1 ORDER BY 1
-- query_a_file duckdb
SELECT action, count(*) FROM read_ndjson('{file}', columns = {action: 'VARCHAR'}) GROUP BY 1 ORDER BY 1
-- query_a_file clickhouse
SELECT action, count(*) FROM file('{file}', JSONEachRow, 'action String') GROUP BY 1 ORDER BY 1
-- to_json
SELECT min(length({json})) > 0 FROM t
-- schema_of_all
SELECT length(schema_of_variant_agg(data)) > 0 FROM t
-- schema_of_all duckdb
-- schema_of_all clickhouse
SELECT length(distinctJSONPathsAndTypes(data)) > 0 FROM t
-- describe_variant
DESCRIBE VARIANT t
-- describe_variant duckdb
-- describe_variant clickhouse
SELECT distinctJSONPathsAndTypes(data) FROM t
-- type_of_a_path
SELECT count(*) FROM t WHERE schema_of_variant(data:user_id) = 'STRING'
-- type_of_a_path duckdb
SELECT count(*) FROM t WHERE variant_typeof(data.user_id) = 'VARCHAR'
-- type_of_a_path clickhouse
SELECT count(*) FROM t WHERE dynamicType(data.user_id) = 'String'
-- explode_keys
SELECT count(*) FROM t, LATERAL variant_explode(data) WHERE key = 'amount'
-- explode_keys duckdb
SELECT count(*) FROM (SELECT unnest(json_keys(j)) AS k FROM s) WHERE k = 'amount'
-- explode_keys clickhouse
SELECT count(*) FROM t ARRAY JOIN JSONAllPaths(data) AS k WHERE k = 'amount'
-- edit_documents
SELECT count(variant_set(data, '$.x', 1)) FROM t
-- edit_documents duckdb
SELECT count(json_merge_patch(j, '{"x": 1}')) FROM s
-- edit_documents clickhouse
-- cast_to_array
SELECT sum(size(data:items::ARRAY<STRUCT<sku: STRING, quantity: INT>>)) FROM t
-- cast_to_array duckdb
SELECT sum(len(data.items::STRUCT(sku VARCHAR, quantity INT)[])) FROM t
-- cast_to_array clickhouse
SELECT sum(length(arrayZip(data.items[].sku.:String, data.items[].quantity.:Int64))) FROM t
-- cast_to_timestamp
SELECT count(DISTINCT date_trunc('day', {ts:TIMESTAMP})) FROM t
-- cast_to_timestamp clickhouse
SELECT uniqExact(toStartOfDay(CAST(data.ts AS DateTime64(6)))) FROM t
-- format_dates
SELECT max(date_format({ts:TIMESTAMP}, 'yyyy-MM')) FROM t
-- format_dates duckdb
SELECT max(strftime({ts:TIMESTAMP}, '%Y-%m')) FROM t
-- format_dates clickhouse
SELECT max(formatDateTime(CAST(data.ts AS DateTime64(6)), '%Y-%m')) FROM t
-- number_to_text
SELECT max(CAST({duration_seconds:BIGINT} * 1000003 AS VARCHAR(20))) FROM t
-- string_functions
SELECT max(upper(concat(substring({event_id:STRING}, 4), '-', {session.id:STRING}))) FROM t
-- regular_expression
SELECT count(DISTINCT regexp_extract({page_url:STRING}, '^/([a-z]+)/', 1)) FROM t
-- split
SELECT count(DISTINCT split({page_url:STRING}, '/')[1]) FROM t
-- split duckdb
SELECT count(DISTINCT split({page_url:STRING}, '/')[2]) FROM t
-- split clickhouse
SELECT uniqExact(splitByChar('/', assumeNotNull(data.page_url.:String))[2]) FROM t WHERE data.page_url.:String IS NOT NULL
-- md5
SELECT max(md5({event_id:STRING})) FROM t
-- md5 clickhouse
SELECT max(lower(hex(MD5(data.event_id.:String)))) FROM t
-- arithmetic
SELECT sum(CASE WHEN {action:STRING} = 'login' THEN 1 ELSE {duration_seconds:BIGINT} * 2 + 1 END) FROM t
-- median
SELECT median({duration_seconds:BIGINT}) FROM t
-- median clickhouse
SELECT medianExact({duration_seconds:BIGINT}) FROM t
-- count_distinct
SELECT count(DISTINCT {session.id:STRING}), count(DISTINCT {page_url:STRING}) FROM t
-- sort
SELECT {session.id:STRING} AS id, {event_id:STRING} AS e FROM t ORDER BY id, e LIMIT 1 OFFSET 400000
-- top_documents
SELECT length({json}) > 0 FROM t ORDER BY {amount:DOUBLE} DESC NULLS LAST LIMIT 10
-- self_join
SELECT count(*), max(b.act) FROM (SELECT {event_id:STRING} AS id FROM t) a
JOIN (SELECT {event_id:STRING} AS id, {action:STRING} AS act FROM t) b ON a.id = b.id
-- in_subquery
SELECT count(*) FROM t WHERE {session.id:STRING} IN (SELECT {session.id:STRING} FROM t WHERE {action:STRING} = 'error')
-- running_sum
SELECT max(r) FROM (SELECT sum({duration_seconds:BIGINT}) OVER (PARTITION BY {action:STRING} ORDER BY {event_id:STRING}) AS r FROM t) w
-- lag
SELECT max(r) FROM (SELECT lag({action:STRING}) OVER (PARTITION BY {session.id:STRING} ORDER BY {event_id:STRING}) AS r FROM t) w
-- fetch_rows
SELECT {event_id:STRING} AS e FROM t ORDER BY e
-- export_json_lines
COPY (SELECT data FROM t) TO '{store}.out.jsonl' (FORMAT jsonl)
-- export_json_lines duckdb
COPY (SELECT data::JSON AS data FROM t) TO '{store}.out.jsonl' (FORMAT json)
-- export_json_lines clickhouse
INSERT INTO FUNCTION file('{store}.out.jsonl', JSONEachRow) SELECT data FROM t SETTINGS engine_file_truncate_on_insert = 1
-- export_csv
COPY (SELECT {event_id:STRING} AS e, {action:STRING} AS a, {duration_seconds:BIGINT} AS d FROM t) TO '{store}.out.csv' (FORMAT csv)
-- export_csv clickhouse
INSERT INTO FUNCTION file('{store}.out.csv', CSV) SELECT {event_id:STRING}, {action:STRING}, {duration_seconds:BIGINT} FROM t SETTINGS engine_file_truncate_on_insert = 1
-- copy_table
CREATE OR REPLACE TABLE c AS SELECT {event_id:STRING} AS id, 0 AS seen, data FROM t
-- copy_table duckdb
CREATE OR REPLACE TABLE c AS SELECT data.event_id::STRING AS id, 0 AS seen, data FROM t
-- copy_table clickhouse
CREATE OR REPLACE TABLE c ENGINE MergeTree ORDER BY tuple() AS SELECT assumeNotNull({event_id:STRING}) AS id, 0 AS seen, data FROM t
-- update_one_row
UPDATE c SET seen = seen + 1 WHERE id = 'EVT1000123456'
-- update_one_row clickhouse
-- merge_a_hundredth
MERGE INTO c USING (SELECT {event_id:STRING} AS id FROM t WHERE {event_id:STRING} LIKE '%77') n ON c.id = n.id WHEN MATCHED THEN UPDATE SET seen = 7
-- merge_a_hundredth clickhouse
-- delete_one_row
DELETE FROM c WHERE id = (SELECT max(id) FROM c)
-- delete_one_row clickhouse
-- insert_one_row
INSERT INTO c VALUES ('new', 0, parse_json('{"a": 1}'))
-- insert_one_row duckdb
INSERT INTO c VALUES ('new', 0, '{"a": 1}'::JSON::VARIANT)
-- insert_one_row clickhouse
INSERT INTO c VALUES ('new', 0, '{"a": 1}')
-- copy_with_deletion_vectors
CREATE OR REPLACE TABLE d TBLPROPERTIES (delta.enableDeletionVectors = true) AS SELECT {event_id:STRING} AS id, 0 AS seen, data FROM t
-- copy_with_deletion_vectors duckdb
CREATE OR REPLACE TABLE d AS SELECT data.event_id::STRING AS id, 0 AS seen, data FROM t
-- copy_with_deletion_vectors clickhouse
-- update_with_vectors
UPDATE d SET seen = seen + 1 WHERE id = 'EVT1000123456'
-- update_with_vectors clickhouse
-- merge_with_vectors
MERGE INTO d USING (SELECT {event_id:STRING} AS id FROM t WHERE {event_id:STRING} LIKE '%77') n ON d.id = n.id WHEN MATCHED THEN UPDATE SET seen = 7
-- merge_with_vectors clickhouse
-- delete_with_vectors
DELETE FROM d WHERE id = (SELECT max(id) FROM d)
-- delete_with_vectors clickhouse
-- optimize
OPTIMIZE c FULL
-- optimize duckdb
-- optimize clickhouse
OPTIMIZE TABLE c FINAL
