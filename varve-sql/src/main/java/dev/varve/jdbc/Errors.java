package dev.varve.jdbc;

import dev.varve.error.VarveException;
import dev.varve.internal.sql.session.Failures;
import java.sql.SQLException;
import java.sql.SQLFeatureNotSupportedException;
import java.sql.SQLTimeoutException;
import java.sql.SQLWarning;
import java.util.List;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Builds the driver's exceptions and warnings. */
final class Errors {
    static final String TIMEOUT = "STATEMENT_TIMEOUT";

    /** SQLSTATE by a word of the condition's name. The first match counts. */
    private static final String[][] STATES = {
        {"MALFORMED", "22023"},
        {"PARSE_", "42601"},
        {"TABLE_OR_VIEW_NOT_FOUND", "42P01"},
        {"ALREADY_EXISTS", "42P07"},
        {"UNRESOLVED", "42703"},
        {"DATATYPE_MISMATCH", "42K09"},
        {"DIVIDE_BY_ZERO", "22012"},
        {"OVERFLOW", "22003"},
        {"CAST", "22018"},
        {"NOT_NULL", "23502"},
        {"CONCURRENT", "40001"},
        {"UNSUPPORTED", "0A000"},
        {"CANCELED", "HY008"},
        {"INVALID_CURSOR", "24000"}
    };

    private Errors() {}

    static SQLException translate(VarveException failure) {
        if (failure.condition().equals(TIMEOUT)) {
            return new SQLTimeoutException(failure.getMessage(), "HYT00", failure);
        }
        for (String[] state : STATES) {
            if (failure.condition().contains(state[0])) {
                return new SQLException(failure.getMessage(), state[1], failure);
            }
        }
        return new SQLException(failure.getMessage(), "HY000", failure);
    }

    static <T extends @Nullable Object> T call(Supplier<T> work) throws SQLException {
        try {
            return Failures.translate(work);
        } catch (VarveException e) {
            throw translate(e);
        }
    }

    static SQLFeatureNotSupportedException unsupported(String feature) {
        return new SQLFeatureNotSupportedException("Varve does not support " + feature + ".", "0A000");
    }

    static SQLException misuse(String message) {
        return new SQLException(message, "HY010");
    }

    static @Nullable SQLWarning chain(List<String> messages) {
        SQLWarning first = null;
        for (String message : messages) {
            SQLWarning warning = new SQLWarning(message, "01000");
            if (first == null) {
                first = warning;
            } else {
                first.setNextWarning(warning);
            }
        }
        return first;
    }
}
