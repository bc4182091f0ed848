package dev.varve.internal.parquet.read.skip;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.varve.internal.parquet.read.skip.ScanPredicate.Operator;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;

/** The one evaluation of predicates against summaries, whether of a file, a row group or a page. */
public final class Skipping {
    private Skipping() {}

    public static boolean mayBeTrue(ScanPredicate predicate, Function<Operand, Summary> summaries) {
        return mayBe(true, predicate, summaries);
    }

    /** Whether some row may give {@code outcome}. A row that gives NULL gives neither. */
    private static boolean mayBe(boolean outcome, ScanPredicate predicate, Function<Operand, Summary> summaries) {
        return switch (predicate) {
            case ScanPredicate.Not not -> mayBe(!outcome, not.term(), summaries);
            case ScanPredicate.And and -> combine(outcome, outcome, and.terms(), summaries);
            case ScanPredicate.Or or -> combine(!outcome, outcome, or.terms(), summaries);
            case ScanPredicate.IsNull test -> {
                Summary summary = summaries.apply(test.operand());
                yield outcome ? summary.mayBeNull() : summary.mayBeValue();
            }
            case ScanPredicate.Comparison test -> {
                Summary summary = summaries.apply(test.operand());
                yield summary.mayBeValue()
                        && mayCompare(outcome, summary, test.operator(), Summary.comparable(test.literal()));
            }
            case ScanPredicate.In test -> {
                Summary summary = summaries.apply(test.operand());
                yield summary.mayBeValue() && mayBeIn(outcome, summary, test.literals());
            }
            case ScanPredicate.StartsWith test -> {
                Summary summary = summaries.apply(test.operand());
                yield summary.mayBeValue()
                        && mayStartWith(outcome, summary, test.prefix().getBytes(UTF_8));
            }
            case ScanPredicate.Unknown _ -> true;
        };
    }

    private static boolean combine(
            boolean needsAll, boolean outcome, List<ScanPredicate> terms, Function<Operand, Summary> summaries) {
        for (ScanPredicate term : terms) {
            if (mayBe(outcome, term, summaries) != needsAll) {
                return !needsAll;
            }
        }
        return needsAll;
    }

    private static boolean mayCompare(boolean outcome, Summary summary, Operator operator, Object literal) {
        return switch (operator) {
            case EQUAL ->
                outcome
                        ? mayEqual(summary, literal)
                        : mayBeBelow(summary, literal, false) || mayBeAbove(summary, literal, false);
            case LESS -> outcome ? mayBeBelow(summary, literal, false) : mayBeAbove(summary, literal, true);
            case LESS_OR_EQUAL -> outcome ? mayBeBelow(summary, literal, true) : mayBeAbove(summary, literal, false);
            case GREATER -> outcome ? mayBeAbove(summary, literal, false) : mayBeBelow(summary, literal, true);
            case GREATER_OR_EQUAL -> outcome ? mayBeAbove(summary, literal, true) : mayBeBelow(summary, literal, false);
        };
    }

    private static boolean mayBeIn(boolean outcome, Summary summary, List<Object> literals) {
        for (Object literal : literals) {
            if (mayCompare(outcome, summary, Operator.EQUAL, Summary.comparable(literal)) == outcome) {
                return outcome;
            }
        }
        return !outcome;
    }

    private static boolean mayEqual(Summary summary, Object literal) {
        Predicate<Object> mayContain = summary.mayContain();
        return mayBeBelow(summary, literal, true)
                && mayBeAbove(summary, literal, true)
                && (mayContain == null || mayContain.test(literal));
    }

    private static boolean mayBeBelow(Summary summary, Object literal, boolean orEqual) {
        Object min = summary.min();
        return min == null || Summary.compare(min, literal) < (orEqual ? 1 : 0);
    }

    private static boolean mayBeAbove(Summary summary, Object literal, boolean orEqual) {
        Object max = summary.max();
        return max == null
                || (summary.mayBeNaN() && max instanceof Double)
                || Summary.compare(max, literal) > (orEqual ? -1 : 0);
    }

    private static boolean mayStartWith(boolean outcome, Summary summary, byte[] prefix) {
        int low = summary.min() instanceof byte[] min ? comparePrefix(min, prefix) : -1;
        int high = summary.max() instanceof byte[] max ? comparePrefix(max, prefix) : 1;
        return outcome ? low <= 0 && high >= 0 : low != 0 || high != 0;
    }

    private static int comparePrefix(byte[] value, byte[] prefix) {
        return Arrays.compareUnsigned(value, 0, Math.min(value.length, prefix.length), prefix, 0, prefix.length);
    }
}
