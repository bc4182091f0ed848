-- The launcher runs this once, in an empty folder, to learn which classes belong in its ahead-of-time cache.
CREATE TABLE sample (data VARIANT);
INSERT INTO sample
SELECT parse_json('{"id":' || id || ',"kind":"k' || id % 3 || '","price":1.5,"ok":true,"tags":["a"],"user":{"name":"n"}}')
FROM range(2000);
SELECT data:kind::STRING AS kind, count(*) AS n, sum(data:price::DECIMAL(9, 2)), avg(data:id::INT), max(data:user.name::STRING)
FROM sample WHERE data:ok::BOOLEAN AND data:id::BIGINT > 1 AND data:kind::STRING LIKE 'k%' GROUP BY 1 ORDER BY n DESC LIMIT 10;
SELECT count(DISTINCT tag.value::STRING) FROM sample, LATERAL variant_explode(data:tags) AS tag;
SELECT data, to_json(data), schema_of_variant(data) FROM sample WHERE data:kind::STRING = 'k1' LIMIT 1;
SELECT parse_json('{"a":1}'):a::INT;
