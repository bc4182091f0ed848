package dev.varve.internal.sql.plan;

/** The joins that run: those of SQL, and two that subqueries become. */
public enum JoinKind {
    INNER,
    LEFT,
    RIGHT,
    FULL,
    SEMI,
    ANTI,
    /** Each left row once, with whether it has a match. */
    MARK,
    /** A left join in which a second match is an error. */
    SINGLE;

    public boolean givesRight() {
        return this != SEMI && this != ANTI && this != MARK;
    }

    /** Whether a left row without a match is in the output. */
    public boolean keepsLeft() {
        return this != INNER && this != RIGHT && this != SEMI;
    }

    /** Whether a right row without a match is in the output. */
    public boolean keepsRight() {
        return this == RIGHT || this == FULL;
    }
}
