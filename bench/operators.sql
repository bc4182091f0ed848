-- copy_columns
CREATE OR REPLACE TABLE f AS SELECT {event_id:STRING} AS id, {user_id:BIGINT} AS who, {ts:TIMESTAMP} AS ts, {action:STRING} AS act,
{session.id:STRING} AS visit, {page_url:STRING} AS url, {duration_seconds:BIGINT} AS duration, {amount:DOUBLE} AS amount,
{session.geo.country:STRING} AS country FROM t
-- join_to_bands
SELECT count(*) FROM f JOIN (SELECT n * 10 AS low, n * 10 + 10 AS high FROM range(300) r(n)) b ON amount >= low AND amount < high
-- join_within_a_minute
SELECT count(*) FROM f p JOIN f e ON p.ts BETWEEN e.ts AND e.ts + INTERVAL 1 MINUTE WHERE p.act = 'purchase' AND e.act = 'error' AND e.who % 10 = 0
-- join_to_periods_of_a_key
SELECT count(*) FROM f JOIN (SELECT DISTINCT country, date_trunc('hour', ts) AS since FROM f) p
ON f.country = p.country AND ts >= since AND ts < since + INTERVAL 1 HOUR
-- join_on_either_key
SELECT count(*) FROM f p JOIN f e ON p.who = e.who OR p.visit = e.visit WHERE p.amount > 1500 AND e.act = 'error'
-- join_to_patterns
SELECT count(*) FROM f JOIN (VALUES ('/e%'), ('%/1'), ('%oz%'), ('/a%')) p(pattern) ON url LIKE pattern
-- join_to_lookups
SELECT c.n, a.n, count(*) FROM f JOIN (SELECT country, min(id) AS n FROM f GROUP BY 1) c USING (country)
JOIN (SELECT act, count(*) AS n FROM f GROUP BY 1) a USING (act) GROUP BY 1, 2 ORDER BY 1, 2
-- few_not_in_many
SELECT count(*) FROM range(0, 1000000, 1000) r(n) WHERE NOT EXISTS (SELECT 1 FROM f WHERE who = n)
-- earlier_events_of_each
SELECT sum(n) FROM (SELECT (SELECT count(*) FROM f b WHERE b.who = a.who AND b.ts < a.ts) AS n FROM f a WHERE act = 'purchase') x
-- latest_event_before_each
SELECT count(page) FROM (SELECT (SELECT url FROM f b WHERE b.who = a.who AND b.ts < a.ts ORDER BY b.ts DESC LIMIT 1) AS page FROM f a WHERE act = 'purchase') x
-- next_day_retention
WITH d AS (SELECT DISTINCT who, CAST(ts AS DATE) AS day FROM f)
SELECT a.day, count(b.who) FROM d a LEFT JOIN d b ON a.who = b.who AND b.day = a.day + 1 GROUP BY 1 ORDER BY 1
-- funnel
SELECT count(*) FROM (SELECT min(CASE WHEN act = 'login' THEN ts END) AS a, max(CASE WHEN act = 'purchase' THEN ts END) AS b FROM f GROUP BY who) x WHERE a < b
-- top_three_of_each
SELECT count(*), max(id) FROM (SELECT id, row_number() OVER (PARTITION BY country ORDER BY amount DESC NULLS LAST, id) AS r FROM f) x WHERE r <= 3
-- sessions
SELECT sum(n) FROM (SELECT CASE WHEN ts - lag(ts) OVER (PARTITION BY who ORDER BY ts, id) > INTERVAL 30 MINUTE THEN 1 ELSE 0 END AS n FROM f) x
-- last_hour
SELECT max(n) FROM (SELECT count(*) OVER (PARTITION BY country ORDER BY ts RANGE BETWEEN INTERVAL 1 HOUR PRECEDING AND CURRENT ROW) AS n FROM f) x
-- moving_maximum
SELECT sum(n) FROM (SELECT max(duration) OVER (ORDER BY ts ROWS BETWEEN 1000 PRECEDING AND 1000 FOLLOWING) AS n FROM f) x
-- moving_deviation
SELECT round(max(n)) FROM (SELECT stddev(duration) OVER (ORDER BY ts ROWS BETWEEN 100 PRECEDING AND CURRENT ROW) AS n FROM f) x
-- above_own_average
SELECT count(*) FROM (SELECT duration, avg(duration) OVER (PARTITION BY country) AS average FROM f) x WHERE duration > average
-- cube
SELECT count(*) FROM (SELECT act, country, count(*) FROM f GROUP BY CUBE (act, country)) x
-- except
SELECT count(*) FROM (SELECT who FROM f WHERE act = 'page_view' EXCEPT SELECT who FROM f WHERE act = 'purchase') x
-- uuid
SELECT count(DISTINCT uuid()) FROM f
