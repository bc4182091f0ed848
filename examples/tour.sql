-- Run from the project's root: ./varve sql -f examples/tour.sql
-- events.jsonl holds 200 generated shop events of four kinds, each kind with its own fields.
CREATE OR REPLACE TABLE events (data VARIANT);
COPY INTO events FROM 'examples/events.jsonl' FILEFORMAT = JSON;

-- What is in there?
SELECT path, types, present, example FROM describe_variant('events');

-- Reach in with a path, and cast what is there.
SELECT data:type::STRING AS type, count(*) AS events, sum(data:total::DECIMAL(9, 2)) AS revenue
FROM events GROUP BY ALL ORDER BY events DESC;

-- Turn an array into rows.
SELECT item.value:sku::STRING AS sku, sum(item.value:quantity::INT) AS sold
FROM events, LATERAL variant_explode(data:items) AS item GROUP BY ALL ORDER BY sold DESC;
