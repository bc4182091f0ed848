-- any_item
SELECT count(*) FROM t WHERE EXISTS (SELECT 1 FROM variant_explode(data:items) i WHERE i.value:quantity::BIGINT > 4)
-- any_item duckdb
SELECT count(*) FROM t WHERE len(list_filter(data.items::STRUCT(quantity BIGINT)[], lambda i: i.quantity > 4)) > 0
-- any_item clickhouse
SELECT count(*) FROM t WHERE arrayExists(quantity -> quantity > 4, data.items[].quantity.:Int64)
-- total_of_each_order
SELECT max((SELECT sum(i.value:quantity::BIGINT) FROM variant_explode(data:items) i)) FROM t
-- total_of_each_order duckdb
SELECT max(list_sum(list_transform(data.items::STRUCT(quantity BIGINT)[], lambda i: i.quantity))) FROM t
-- total_of_each_order clickhouse
SELECT max(arraySum(quantity -> assumeNotNull(quantity), data.items[].quantity.:Int64)) FROM t
-- outer_explode
SELECT count(*), sum(i.value:quantity::BIGINT) FROM t, LATERAL variant_explode_outer(data:items) i
-- outer_explode duckdb
SELECT count(*), sum(i.quantity) FROM (SELECT unnest(coalesce(data.items::STRUCT(quantity BIGINT)[], [NULL])) AS i FROM t)
-- outer_explode clickhouse
SELECT count(*), sum(quantity) FROM t LEFT ARRAY JOIN data.items[].quantity.:Int64 AS quantity
-- path_of_either_object
SELECT max(variant_get(coalesce(data:items[0], data:session.geo), '$.country', 'STRING')) FROM t
-- path_of_either_object duckdb
SELECT max(variant_extract(coalesce(data.items[1], data.session.geo), 'country')::STRING) FROM t
-- path_of_either_object clickhouse
-- object_as_text
SELECT count(*) FROM t WHERE data:session::STRING LIKE '%tablet%'
-- object_as_text duckdb
SELECT count(*) FROM t WHERE data.session::JSON::VARCHAR LIKE '%tablet%'
-- object_as_text clickhouse
SELECT count(*) FROM t WHERE toJSONString(data.^session) LIKE '%tablet%'
-- chain_of_alternatives
SELECT count(*) FROM t WHERE {user_id:BIGINT} = 11 OR {user_id:BIGINT} = 222 OR {user_id:BIGINT} = 3333 OR {user_id:BIGINT} = 44444 OR {user_id:BIGINT} = 100005
-- case_on_constants
SELECT CASE {session.geo.country:STRING} WHEN 'US' THEN 'north' WHEN 'CA' THEN 'north' WHEN 'BR' THEN 'south' WHEN 'IN' THEN 'east' ELSE 'other' END, count(*)
FROM t GROUP BY 1 ORDER BY 1
