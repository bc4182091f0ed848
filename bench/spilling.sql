-- copy_columns
CREATE OR REPLACE TABLE c AS SELECT {commit.cid:STRING} AS id, {did:STRING} AS who, {time_us:BIGINT} AS moment FROM t WHERE {commit.cid:STRING} IS NOT NULL
-- limit_memory
SET varve.memory = 100m
-- limit_memory duckdb
SET memory_limit = '100MB'
-- sort
SELECT id, who FROM c ORDER BY id, moment LIMIT 1 OFFSET 1500000
-- group
SELECT max(n), max(w) FROM (SELECT count(*) AS n, max(who) AS w FROM c GROUP BY id) g
-- join
SELECT count(*), max(b.who) FROM c a JOIN c b ON a.id = b.id
-- window
SELECT max(r) FROM (SELECT lag(id) OVER (PARTITION BY who ORDER BY moment, id) AS r FROM c) w
