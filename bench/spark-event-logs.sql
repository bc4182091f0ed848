-- events_by_type
SELECT {Event:STRING} AS kind, count(*) AS n FROM t GROUP BY 1 ORDER BY n DESC, kind
-- time_by_host
SELECT {Task Info.Host:STRING} AS host, count(*) AS tasks, sum({Task Metrics.Executor Run Time:BIGINT}) AS millis FROM t
WHERE {Event:STRING} = 'SparkListenerTaskEnd' GROUP BY 1 ORDER BY millis DESC, host
-- slowest_stages
SELECT {Stage ID:BIGINT} AS stage, max({Task Info.Finish Time:BIGINT} - {Task Info.Launch Time:BIGINT}) AS longest FROM t
WHERE {Event:STRING} = 'SparkListenerTaskEnd' GROUP BY 1 ORDER BY longest DESC, stage LIMIT 10
-- shuffle_bytes
SELECT {Task Type:STRING} AS kind, sum({Task Metrics.Shuffle Write Metrics.Shuffle Bytes Written:BIGINT}) AS written FROM t
WHERE {Task Metrics.Shuffle Write Metrics.Shuffle Bytes Written:BIGINT} > 0 GROUP BY 1 ORDER BY 1
-- first_accumulator
SELECT {Task Info.Accumulables[0].Name:STRING} AS name, count(*) AS n FROM t
WHERE {Event:STRING} = 'SparkListenerTaskEnd' AND {Task Info.Accumulables[0].Name:STRING} IS NOT NULL GROUP BY 1 ORDER BY n DESC, name LIMIT 5
-- failures
SELECT count(*) FROM t WHERE {Task End Reason.Reason:STRING} <> 'Success'
