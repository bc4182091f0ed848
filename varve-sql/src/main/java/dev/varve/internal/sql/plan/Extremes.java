package dev.varve.internal.sql.plan;

/**
 * Of each left row's matches in a join, those with the greatest or the least values, and any that tie with them. The value
 * is the right one of the join's {@linkplain JoinKeys.Bound bounds}, which are all that it tests beside its keys.
 */
public record Extremes(boolean greatest, long count) {
    @Override
    public String toString() {
        return (greatest ? "greatest " : "least ") + count;
    }
}
