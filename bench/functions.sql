-- rlike
SELECT count(*) FROM t WHERE regexp_like({commit.record.text:STRING}, 'ab[c-f]+ ')
-- rlike duckdb
SELECT count(*) FROM t WHERE regexp_matches({commit.record.text:STRING}, 'ab[c-f]+ ')
-- rlike_alt
SELECT count(*) FROM t WHERE regexp_like({commit.record.text:STRING}, 'mañana|hello|world')
-- rlike_alt duckdb
SELECT count(*) FROM t WHERE regexp_matches({commit.record.text:STRING}, 'mañana|hello|world')
-- rlike_i
SELECT count(*) FROM t WHERE regexp_like({commit.record.text:STRING}, '(?i)hello')
-- rlike_i duckdb
SELECT count(*) FROM t WHERE regexp_matches({commit.record.text:STRING}, '(?i)hello')
-- rlike_dot
SELECT count(*) FROM t WHERE regexp_like({commit.record.text:STRING}, '.*abc.*')
-- rlike_dot duckdb
SELECT count(*) FROM t WHERE regexp_matches({commit.record.text:STRING}, '.*abc.*')
-- extract
SELECT count(DISTINCT regexp_extract({commit.record.subject.uri:STRING}, '/(app[a-z.]+)/', 1)) FROM t
-- re_replace
SELECT max(regexp_replace({commit.record.subject.uri:STRING}, '[0-9]+', '#')) FROM t
-- re_replace duckdb
SELECT max(regexp_replace({commit.record.subject.uri:STRING}, '[0-9]+', '#', 'g')) FROM t
-- upper
SELECT max(upper({commit.record.text:STRING})) FROM t
-- replace
SELECT max(replace({commit.record.text:STRING}, ' ', '_')) FROM t
-- trim
SELECT max(length(trim({commit.record.text:STRING}))) FROM t
-- split_part
SELECT count(DISTINCT split_part({commit.record.subject.uri:STRING}, '/', 4)) FROM t
-- words
SELECT sum(size(split({commit.record.text:STRING}, ' '))) FROM t
-- words duckdb
SELECT sum(len(split({commit.record.text:STRING}, ' '))) FROM t
-- top_words
SELECT w, count(*) n FROM (SELECT explode(split({commit.record.text:STRING}, ' ')) w FROM t) x GROUP BY 1 ORDER BY n DESC, w LIMIT 3
-- top_words duckdb
SELECT w, count(*) n FROM (SELECT unnest(split({commit.record.text:STRING}, ' ')) w FROM t) x GROUP BY 1 ORDER BY n DESC, w LIMIT 3
-- concat_ws
SELECT max(concat_ws('|', {did:STRING}, {commit.collection:STRING})) FROM t
-- concat_group
SELECT {kind:STRING} || '/' || {commit.collection:STRING} AS k, count(*) FROM t GROUP BY 1 ORDER BY 1 NULLS LAST
-- lpad
SELECT max(lpad({commit.rkey:STRING}, 20, '0')) FROM t
-- reverse
SELECT max(reverse({did:STRING})) FROM t
-- left
SELECT left({did:STRING}, 10) k, count(*) n FROM t GROUP BY 1 ORDER BY n DESC, k LIMIT 1
-- instr
SELECT sum(instr({commit.record.text:STRING}, 'ab')) FROM t
-- translate
SELECT max(translate({did:STRING}, 'abc', 'xyz')) FROM t
-- hash
SELECT count(hash({did:STRING})) FROM t
-- parse_ts
SELECT count(to_timestamp({commit.record.createdAt:STRING}, "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'")) FROM t WHERE length({commit.record.createdAt:STRING}) = 24
-- parse_ts duckdb
SELECT count(strptime({commit.record.createdAt:STRING}, '%Y-%m-%dT%H:%M:%S.%gZ')) FROM t WHERE length({commit.record.createdAt:STRING}) = 24
-- format_ts
SELECT max(date_format(timestamp_micros({time_us:BIGINT}), 'yyyy-MM-dd HH:mm:ss.SSS')) FROM t
-- format_ts duckdb
SELECT max(strftime(timestamp_micros({time_us:BIGINT}), '%Y-%m-%d %H:%M:%S.%g')) FROM t
-- ts_text
SELECT max(length(CAST(timestamp_micros({time_us:BIGINT}) AS STRING))) FROM t
-- date_text
SELECT max(CAST(CAST(timestamp_micros({time_us:BIGINT}) AS DATE) AS STRING)) FROM t
-- ts_diff
SELECT max(timestampdiff(SECOND, {commit.record.createdAt:TIMESTAMP}, timestamp_micros({time_us:BIGINT}))) > 0 FROM t
-- ts_diff duckdb
SELECT max(date_sub('second', {commit.record.createdAt:TIMESTAMP}, timestamp_micros({time_us:BIGINT}))) > 0 FROM t
-- ts_add
SELECT max(hour(timestamp_micros({time_us:BIGINT}) + INTERVAL 1 MONTH)) FROM t
-- dow
SELECT year(timestamp_micros({time_us:BIGINT})), month(timestamp_micros({time_us:BIGINT})), count(*) FROM t GROUP BY 1, 2
-- dayname
SELECT max(dayname(timestamp_micros({time_us:BIGINT}))) IS NULL FROM t
-- month_trunc
SELECT count(DISTINCT date_trunc('month', timestamp_micros({time_us:BIGINT}))) FROM t
-- ts_seconds
SELECT max(hour(timestamp_seconds({time_us:BIGINT} / 1000000))) FROM t
-- ts_seconds duckdb
SELECT max(hour(make_timestamp(CAST({time_us:BIGINT} / 1000000 * 1000000 AS BIGINT)))) FROM t
-- dec_mul
SELECT sum(({time_us:BIGINT} % 100000) * 1.25) FROM t
-- dec_div
SELECT round(sum(CAST(({time_us:BIGINT} % 100000) AS DECIMAL(10,0)) / 7), 0) FROM t
-- dec_round
SELECT sum(round(CAST(({time_us:BIGINT} % 100000) AS DECIMAL(10,0)) * 0.013, 1)) FROM t
-- dec_floor
SELECT sum(floor(CAST(({time_us:BIGINT} % 100000) AS DECIMAL(10,0)) * 0.013)) FROM t
-- dec_cmp
SELECT count(*) FROM t WHERE ({time_us:BIGINT} % 100000) > 10.5
-- div_lit
SELECT round(avg(({time_us:BIGINT} % 100000) / 1000.0), 2) FROM t
-- dbl_dec
SELECT sum(CAST(({time_us:BIGINT} % 100000) / 8 AS DECIMAL(12,3))) FROM t
-- dbl_text
SELECT max(length(CAST(({time_us:BIGINT} % 100000) / 8 AS STRING))) FROM t
-- ln
SELECT round(sum(ln(({time_us:BIGINT} % 100000) + 1))) FROM t
-- pow
SELECT round(avg(power(({time_us:BIGINT} % 100000), 2)), -3) FROM t
-- greatest
SELECT sum(greatest(({time_us:BIGINT} % 100000), 5000)) FROM t
-- abs
SELECT sum(abs(({time_us:BIGINT} % 100000) - 5000)) FROM t
-- case_text
SELECT CASE WHEN ({time_us:BIGINT} % 100000) < 100 THEN 'a' WHEN ({time_us:BIGINT} % 100000) < 5000 THEN 'b' ELSE 'c' END k, count(*) FROM t GROUP BY 1 ORDER BY 1
-- filter_aggs
SELECT count(*) FILTER (WHERE {commit.collection:STRING} = 'app.bsky.feed.like'), count_if({kind:STRING} = 'commit') FROM t
-- mode
SELECT mode({commit.collection:STRING}) FROM t
-- arg_max
SELECT count(*), max(k) FROM (SELECT max_by({commit.collection:STRING}, {time_us:BIGINT}) k FROM t GROUP BY {did:STRING}) x
-- collect
SELECT max(size(s)) FROM (SELECT collect_set({commit.collection:STRING}) s FROM t GROUP BY {did:STRING}) x
-- collect duckdb
SELECT max(len(s)) FROM (SELECT list(DISTINCT {commit.collection:STRING}) FILTER (WHERE {commit.collection:STRING} IS NOT NULL) s FROM t GROUP BY {did:STRING}) x
-- approx
SELECT approx_count_distinct({did:STRING}) > 0 FROM t
-- pctl
SELECT {commit.collection:STRING}, round(percentile(({time_us:BIGINT} % 100000), 0.95)) FROM t GROUP BY 1 ORDER BY 1 NULLS LAST
-- pctl duckdb
SELECT {commit.collection:STRING}, round(quantile_cont(({time_us:BIGINT} % 100000), 0.95)) FROM t GROUP BY 1 ORDER BY 1 NULLS LAST
-- avg_many
SELECT max(a) FROM (SELECT avg(({time_us:BIGINT} % 100000)) a FROM t GROUP BY {did:STRING}) x
-- two_distinct
SELECT count(DISTINCT {did:STRING}), count(DISTINCT {commit.collection:STRING}) FROM t
-- rollup
SELECT count(*) FROM (SELECT {commit.collection:STRING} a, {commit.operation:STRING} b, count(*) FROM t GROUP BY ROLLUP (1, 2)) x
-- rollup duckdb
SELECT count(*) FROM (SELECT a, b, count(*) FROM (SELECT {commit.collection:STRING} a, {commit.operation:STRING} b FROM t) y GROUP BY ROLLUP (a, b)) x
-- share
SELECT {commit.collection:STRING}, round(100.0 * count(*) / sum(count(*)) OVER (), 2) FROM t GROUP BY 1 ORDER BY 1 NULLS LAST
-- gap
SELECT max(g) FROM (SELECT {time_us:BIGINT} - lag({time_us:BIGINT}) OVER (ORDER BY {time_us:BIGINT}) g FROM t) x
-- above_avg
SELECT count(*) FROM t WHERE ({time_us:BIGINT} % 100000) > (SELECT avg(({time_us:BIGINT} % 100000)) FROM t)
-- intersect
SELECT count(*) FROM (SELECT {did:STRING} FROM t WHERE {commit.collection:STRING} = 'app.bsky.feed.like' INTERSECT SELECT {did:STRING} FROM t WHERE {commit.collection:STRING} = 'app.bsky.feed.post') x
-- not_in
SELECT count(*) FROM t WHERE {did:STRING} NOT IN (SELECT {did:STRING} FROM t WHERE {commit.collection:STRING} = 'app.bsky.graph.block')
-- first_rows
SELECT length({json}) > 0 FROM t LIMIT 10
-- sub_json
SELECT count(DISTINCT {commit.record.embed:STRING}) > 0 FROM t
