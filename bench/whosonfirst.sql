-- places_by_type
SELECT {properties.wof:placetype:STRING} AS kind, count(*) AS n FROM t GROUP BY 1 ORDER BY n DESC, kind NULLS LAST
-- in_a_box
SELECT count(*) FROM t WHERE {properties.geom:latitude:DOUBLE} BETWEEN 53.2 AND 53.5 AND {properties.geom:longitude:DOUBLE} BETWEEN -6.5 AND -6.0
-- shapes_by_source
SELECT {geometry.type:STRING} AS shape, {properties.src:geom:STRING} AS source, count(*) AS n FROM t GROUP BY 1, 2 ORDER BY n DESC, shape, source LIMIT 5
-- name_search
SELECT count(*) FROM t WHERE {properties.wof:name:STRING} LIKE 'Bally%'
-- children_by_parent
SELECT {properties.wof:parent_id:BIGINT} AS parent, count(*) AS n FROM t WHERE {properties.wof:parent_id:BIGINT} > 0 GROUP BY 1 ORDER BY n DESC, parent LIMIT 10
-- sparse_population
SELECT count({properties.gn:population:BIGINT}), max({properties.gn:population:BIGINT}) FROM t
