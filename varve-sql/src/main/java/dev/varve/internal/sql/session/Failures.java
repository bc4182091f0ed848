package dev.varve.internal.sql.session;

import dev.varve.error.VarveException;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** Gives whatever stopped a statement the form of an error that a user can read. */
public final class Failures {
    private Failures() {}

    public static <T extends @Nullable Object> T translate(Supplier<T> work) {
        try {
            return work.get();
        } catch (VarveException known) {
            throw known;
        } catch (StackOverflowError tooDeep) {
            throw new VarveException(
                    "FAILED_TO_PARSE_TOO_COMPLEX",
                    "The statement, or a pattern or value in it, nests too deeply. Split it into simpler steps.");
        } catch (OutOfMemoryError exhausted) {
            throw new VarveException(
                    "OUT_OF_MEMORY",
                    "The statement needs more than Java's "
                            + (Runtime.getRuntime().maxMemory() >> 20) + " MiB of heap. Give Java more with -Xmx.",
                    exhausted);
        } catch (RuntimeException bug) {
            throw new VarveException("INTERNAL_ERROR", "This is a bug in Varve; please report it: " + bug, bug);
        }
    }
}
