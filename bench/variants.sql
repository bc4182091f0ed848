-- copy_unshredded
CREATE OR REPLACE TABLE u TBLPROPERTIES (delta.enableVariantShredding = false) AS SELECT data FROM read_json('{file}')
-- copy_unshredded duckdb
CREATE OR REPLACE TABLE u AS SELECT json AS data FROM read_ndjson_objects('{file}')
-- copy_unshredded clickhouse
CREATE OR REPLACE TABLE u (data JSON(max_dynamic_paths=0)) ENGINE MergeTree ORDER BY tuple() AS SELECT * FROM file('{file}', JSONAsObject, 'data JSON(max_dynamic_paths=0)')
-- get
SELECT max(variant_get(data, '$.session.device', 'STRING')) FROM t
-- get duckdb
SELECT max(data.session.device::STRING) FROM t
-- get clickhouse
SELECT max(data.session.device.:String) FROM t
-- try_get
SELECT max(try_variant_get(data, '$.user_id', 'BIGINT')) FROM t
-- try_get duckdb
SELECT max(TRY_CAST(data.user_id AS BIGINT)) FROM t
-- try_get clickhouse
SELECT max(accurateCastOrNull(data.user_id, 'Int64')) FROM t
-- is_null
SELECT count(*) FROM t WHERE is_variant_null(data:user_id)
-- is_null duckdb
-- is_null clickhouse
-- schema_of_each
SELECT min(length(schema_of_variant(data))) > 0 FROM t
-- schema_of_each duckdb
SELECT min(length(json_structure(data::JSON))) > 0 FROM t
-- schema_of_each clickhouse
SELECT min(length(JSONAllPathsWithTypes(data))) > 0 FROM t
-- set
SELECT count(variant_set(data, '$.session.x', 1)) FROM t
-- set duckdb
SELECT count(json_merge_patch(data::JSON, '{"session": {"x": 1}}')) FROM t
-- set clickhouse
-- delete
SELECT count(variant_delete(data, '$.ts')) FROM t
-- delete duckdb
SELECT count(json_merge_patch(data::JSON, '{"ts": null}')) FROM t
-- delete clickhouse
-- strip_nulls
SELECT count(variant_strip_nulls(data)) FROM t
-- strip_nulls duckdb
SELECT count(json_merge_patch('{}', data::JSON)) FROM t
-- strip_nulls clickhouse
-- get_unshredded
SELECT max(variant_get(data, '$.session.device', 'STRING')) FROM u
-- get_unshredded duckdb
SELECT max(data ->> '$.session.device') FROM u
-- get_unshredded clickhouse
SELECT max(data.session.device.:String) FROM u
-- try_get_unshredded
SELECT max(try_variant_get(data, '$.user_id', 'BIGINT')) FROM u
-- try_get_unshredded duckdb
SELECT max(TRY_CAST(data ->> '$.user_id' AS BIGINT)) FROM u
-- try_get_unshredded clickhouse
SELECT max(accurateCastOrNull(data.user_id, 'Int64')) FROM u
-- is_null_unshredded
SELECT count(*) FROM u WHERE is_variant_null(data:user_id)
-- is_null_unshredded duckdb
SELECT count(*) FROM u WHERE json_type(data, '$.user_id') = 'NULL'
-- is_null_unshredded clickhouse
-- type_of_a_path_unshredded
SELECT count(*) FROM u WHERE schema_of_variant(data:user_id) = 'STRING'
-- type_of_a_path_unshredded duckdb
SELECT count(*) FROM u WHERE json_type(data, '$.user_id') = 'VARCHAR'
-- type_of_a_path_unshredded clickhouse
SELECT count(*) FROM u WHERE dynamicType(data.user_id) = 'String'
-- schema_of_all_unshredded
SELECT length(schema_of_variant_agg(data)) > 0 FROM u
-- schema_of_all_unshredded duckdb
-- schema_of_all_unshredded clickhouse
SELECT length(distinctJSONPathsAndTypes(data)) > 0 FROM u
-- explode_keys_unshredded
SELECT count(*) FROM u, LATERAL variant_explode(data) WHERE key = 'amount'
-- explode_keys_unshredded duckdb
SELECT count(*) FROM (SELECT unnest(json_keys(data)) AS k FROM u) WHERE k = 'amount'
-- explode_keys_unshredded clickhouse
SELECT count(*) FROM u ARRAY JOIN JSONAllPaths(data) AS k WHERE k = 'amount'
-- to_json_unshredded
SELECT min(length(to_json(data))) > 0 FROM u
-- to_json_unshredded duckdb
-- to_json_unshredded clickhouse
SELECT min(length(toJSONString(data))) > 0 FROM u
-- schema_of_each_unshredded
SELECT min(length(schema_of_variant(data))) > 0 FROM u
-- schema_of_each_unshredded duckdb
SELECT min(length(json_structure(data))) > 0 FROM u
-- schema_of_each_unshredded clickhouse
SELECT min(length(JSONAllPathsWithTypes(data))) > 0 FROM u
-- set_unshredded
SELECT count(variant_set(data, '$.session.x', 1)) FROM u
-- set_unshredded duckdb
SELECT count(json_merge_patch(data, '{"session": {"x": 1}}')) FROM u
-- set_unshredded clickhouse
-- delete_unshredded
SELECT count(variant_delete(data, '$.ts')) FROM u
-- delete_unshredded duckdb
SELECT count(json_merge_patch(data, '{"ts": null}')) FROM u
-- delete_unshredded clickhouse
-- strip_nulls_unshredded
SELECT count(variant_strip_nulls(data)) FROM u
-- strip_nulls_unshredded duckdb
SELECT count(json_merge_patch('{}', data)) FROM u
-- strip_nulls_unshredded clickhouse
-- to_variant_object
SELECT count(to_variant_object(named_struct('a', {event_id:STRING}, 'b', {duration_seconds:BIGINT}))) FROM t
-- to_variant_object duckdb
SELECT count(struct_pack(a := {event_id:STRING}, b := {duration_seconds:BIGINT})::VARIANT) FROM t
-- to_variant_object clickhouse
