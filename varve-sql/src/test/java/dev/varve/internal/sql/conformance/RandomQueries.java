package dev.varve.internal.sql.conformance;

import java.util.List;
import java.util.Map;
import java.util.Random;

/**
 * Seeded queries over a table {@code t} of {@link RandomData}. Each has one right answer as a set of rows: it adds no
 * doubles, breaks every tie, and has at most one expression that can fail.
 */
public final class RandomQueries {
    private static final List<String> TYPES = List.of(
            "boolean",
            "tinyint",
            "int",
            "bigint",
            "float",
            "double",
            "decimal(6,2)",
            "decimal(30,3)",
            "string",
            "date",
            "timestamp",
            "variant",
            "array<string>",
            "array<int>",
            "array<struct<n:int,s:string>>",
            "map<string,variant>",
            "struct<n:bigint,o:variant>");

    /** In these, I, D, S, T and B stand for an integer, decimal, string, timestamp and boolean, V for a variant, and P for a path. */
    private static final Map<Character, List<String>> LEAVES = Map.of(
            'I',
            List.of(
                    "try_variant_get(v, P, 'bigint')",
                    "bigint(try_variant_get(v, P, 'int'))",
                    "try_variant_get(v, '$.n', 'bigint')",
                    "bigint(id)",
                    "#"),
            'D',
            List.of("try_variant_get(v, P, 'decimal(8,2)')", "try_variant_get(v, '$.d', 'decimal(6,3)')", "#.25"),
            'S',
            List.of("variant_get(v, P, 'string')", "v:s::string", "v:o.s::string", "g", "'ab'", "'12'"),
            'T',
            List.of("try_variant_get(v, '$.t', 'timestamp')", "timestamp'2030-05-14 03:30:00'"),
            'V',
            List.of("variant_get(v, P)", "v", "v:o", "v:l", "v:m", "parse_json('{\"n\":[1]}')"),
            'B',
            List.of(
                    "try_variant_get(v, P, 'boolean')",
                    "variant_get(v, P) is null",
                    "is_variant_null(variant_get(v, P))",
                    "try_variant_get(v, P, 'bigint') > #",
                    "try_variant_get(v, '$.n', 'bigint') between # and 60",
                    "try_variant_get(v, P, 'double') <= #.5",
                    "try_variant_get(v, '$.d', 'decimal(6,1)') < #",
                    "variant_get(v, P, 'string') in ('a', '12', 'true')",
                    "v:s::string like 'a%'",
                    "v:o.s::string >= 'ab'",
                    "try_variant_get(v, P, 'int') = #",
                    "try_variant_get(v, P, 'int') is not null"));

    private static final Map<Character, List<String>> BRANCHES = Map.of(
            'I',
            List.of(
                    "(I + I)",
                    "(I - I)",
                    "(I % 1000 * #)",
                    "pmod(I, 7)",
                    "abs(I)",
                    "(I div 3)",
                    "bigint(length(S))",
                    "coalesce(I, I)",
                    "case when B then I when B then I end",
                    "case I when # then I when null then I when # then # when 3 then 1 when 3 then 2 else I end",
                    "greatest(I, I)",
                    "nullif(I, I)",
                    "bigint(instr(S, S))",
                    "bigint(hour(T))",
                    "bigint(datediff(T, T))",
                    "try_cast(S as bigint)",
                    "bigint(size(try_variant_get(v, P, 'array<variant>')))",
                    "bigint(floor(D))"),
            'D',
            List.of(
                    "(D + D)",
                    "(D - I)",
                    "round(D, 1)",
                    "try_cast(D * D as decimal(12,3))",
                    "try_cast(try_divide(D, D) as decimal(14,4))",
                    "if(B, D, D)",
                    "abs(D)",
                    "try_mod(D, 7)"),
            'S',
            List.of(
                    "upper(S)",
                    "concat(S, S)",
                    "substring(S, #, 2)",
                    "trim(S)",
                    "replace(S, 'a', S)",
                    "string(I)",
                    "string(D)",
                    "coalesce(S, S)",
                    "if(B, S, S)",
                    "case when g = 'g1' then 'x' when g in ('g1', 'g2', null) then S when g = 'g0' then null else 'y' end",
                    "to_json(variant_get(v, P))",
                    "schema_of_variant(variant_get(v, P))",
                    "concat_ws('-', S, S)",
                    "split_part(S, ',', 2)",
                    "date_format(T, 'MM/dd HH')",
                    "get_json_object(to_json(v), P)",
                    "to_json(variant_delete(v, '$.o.n', '$.l[0]'))",
                    "to_json(try_variant_set(v, '$.o.z', I))",
                    "to_json(variant_strip_nulls(variant_get(v, P)))",
                    "lpad(S, 4, '.')",
                    "to_json(str_to_map(concat('k', S, ';z=', S), ';', if(B, '=', 'b')))",
                    "to_json(named_struct('t', T, 'd', date(T)))",
                    "to_json(to_variant_object(named_struct('a', D, 'b', variant_get(v, P))))",
                    "array_join(transform(try_variant_get(v, '$.l', 'array<variant>'), e -> concat(e:s::string, S)), '|')"),
            'T',
            List.of("(T + interval 5 hours)", "date_trunc('month', T)", "least(T, T)"),
            'V',
            List.of(
                    "coalesce(V, V)",
                    "if(B, V, V)",
                    "case when B then V end",
                    "variant_get(V, P)",
                    "get(array(V, V), id % 3)",
                    "variant_get(V, if(B, P, P))",
                    "get(try_cast(V as array<variant>), id % 2)",
                    "try_element_at(try_cast(V as map<string,variant>), 'o')",
                    "get(if(B, named_struct('a', array(V)), named_struct('a', try_cast(V as array<variant>))).a, 0)"),
            'B',
            List.of(
                    "(B and B)",
                    "(B or B)",
                    "(not B)",
                    "(I < I)",
                    "(D >= D)",
                    "(S = S)",
                    "(S <=> S)",
                    "(S < S)",
                    "(T > T)",
                    "(I in (#, #, #))",
                    "(id = # or id = # or id in (#, #) or B or g = 'g1' or g = null or g = 'g3')",
                    "(S like '%b%')",
                    "(S rlike '^[0-9]')",
                    "contains(S, S)",
                    "(I = D)"));

    private static final List<String> SHAPES = List.of(
            "select id, X, X from t",
            "select id, I, S, D from t where B",
            "select id from t where B and B",
            "select id, v from t where B",
            "select id, schema_of_variant(variant_get(v, P)), schema_of_variant(v:n) from t where B",
            "select id, variant_get(v, P, Y) from t",
            "select schema_of_variant_agg(V), schema_of_variant_agg(variant_get(v, P)), schema_of_variant_agg(v:n) from t",
            "select id, V, to_json(V), is_variant_null(V), V is null, try_variant_get(V, P, Y), try_cast(V as string) from t where B",
            "select id, key, to_json(value), try_variant_get(value, P, Y) from (select id, V as w from t), lateral variant_explode_outer(w)",
            "select id, case when schema_of_variant(variant_get(v, '$.m')) = 'BIGINT' then v:m::bigint end from t",
            "select S as k, count(*), sum(I), min(D), max(S), avg(D) from t group by k",
            "select g, B as k, count(distinct I), count(S), max(T) from t where B group by all",
            "select g, count(distinct S), sum(distinct I), count_if(B) from t group by rollup (g)",
            "select distinct I, B from t",
            "select count(distinct S), count(distinct I), max(D) from t where B",
            "select id, S as k from t where B order by k desc nulls first, id limit 7",
            "select id, rank() over (partition by B order by I), sum(D) over (partition by g order by id rows 2 preceding), lag(S) over (order by id) from t",
            "select id, r from (select id, rank() over (partition by B order by I desc) as r from t) where r <= 3",
            "select id, count(*) over (partition by g order by I), max(S) over (order by I, id) from t",
            "select a.id, b.id, to_json(b.v:o) from (select id, I as k from t where B) a J join (select id, v, I as k from t where id % 5 = 0) b on a.k = b.k",
            "select a.id, b.id from (select id, g, I as k from t where id < 99) a J join (select id, g, I as k from t) b on (a.k < b.k and b.id <= a.id + #) or (a.g = b.g and a.k = b.id)",
            "select id from t where S in (select S from t where B)",
            "select id from t where I not in (select I from t where B)",
            "select id from (select id, g, I as k from t) a where exists (select 1 from (select g, I as k from t) b where b.g = a.g and b.k > a.k + 30)",
            "select S from t where B except all select S from t",
            "select I from t intersect select I from t where B",
            "select id, pos, key, value, try_variant_get(value, P, Y) from t, lateral variant_explode(variant_get(v, P)) where B",
            "select key, count(*), schema_of_variant_agg(value) from t, lateral variant_explode_outer(variant_get(v, P)) group by key");

    private final Random random;

    public RandomQueries(long seed) {
        random = new Random(seed);
    }

    public String next() {
        return expand(pick(SHAPES), random.nextInt(3));
    }

    private String expand(String template, int depth) {
        StringBuilder out = new StringBuilder();
        boolean quoted = false;
        for (int i = 0; i < template.length(); i++) {
            char c = template.charAt(i);
            quoted ^= c == '\'';
            out.append(quoted ? String.valueOf(c) : expand(c, depth));
        }
        return out.toString();
    }

    private String expand(char symbol, int depth) {
        return switch (symbol) {
            case 'I', 'D', 'S', 'T', 'B', 'V' ->
                depth == 0 || random.nextInt(4) == 0
                        ? "(" + expand(pick(LEAVES.get(symbol)), 0) + ")"
                        : expand(pick(BRANCHES.get(symbol)), depth - 1);
            case 'P' -> "'" + pick(RandomData.PATHS) + "'";
            case 'Y' -> "'" + pick(TYPES) + "'";
            case 'X' -> expand("try_variant_get(v, P, Y)", 0);
            case 'J' -> pick(List.of("inner", "left", "right", "full"));
            case '#' -> Integer.toString(random.nextInt(40) - 5);
            default -> String.valueOf(symbol);
        };
    }

    private String pick(List<String> choices) {
        return choices.get(random.nextInt(choices.size()));
    }
}
