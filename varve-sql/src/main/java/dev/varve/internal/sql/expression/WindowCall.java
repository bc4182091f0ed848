package dev.varve.internal.sql.expression;

import dev.varve.internal.columnar.type.DataType;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A call of a window function, or of an aggregate with OVER. */
public record WindowCall(
        String name,
        WindowFunction function,
        DataType type,
        List<Expression> arguments,
        List<Expression> partitionBy,
        List<SortKey> orderBy,
        Frame frame)
        implements Planned {

    /** The rows around each row that a function sees. */
    public record Frame(Bound start, Bound end) {}

    /** One end of a frame. {@code rows} is the offset of ROWS, and {@code value} the sort key's value at VALUE. */
    public record Bound(Kind kind, long rows, Expression value) {
        public static final Bound PARTITION = new Bound(Kind.PARTITION, 0, Constant.NULL);
        public static final Bound PEERS = new Bound(Kind.PEERS, 0, Constant.NULL);

        /** What an end of a frame is measured by. */
        public enum Kind {
            PARTITION,
            PEERS,
            ROWS,
            VALUE
        }

        Bound with(Expression other) {
            return new Bound(kind, rows, other);
        }
    }

    /** The same call with each partition divided by more keys. */
    public WindowCall within(List<? extends Expression> keys) {
        List<Expression> all = new ArrayList<>(keys);
        all.addAll(partitionBy);
        return new WindowCall(name, function, type, arguments, all, orderBy, frame);
    }

    /** Whether both calls sort the rows alike, so that one operator serves them. */
    public boolean sharesOrder(WindowCall other) {
        return partitionBy.equals(other.partitionBy) && orderBy.equals(other.orderBy);
    }

    @Override
    public List<Expression> children() {
        List<Expression> children = new ArrayList<>(List.of(frame.start.value, frame.end.value));
        children.addAll(arguments);
        children.addAll(partitionBy);
        children.addAll(SortKey.expressions(orderBy));
        return children;
    }

    @Override
    public Expression with(List<Expression> children) {
        int partitionAt = 2 + arguments.size();
        int orderAt = partitionAt + partitionBy.size();
        return new WindowCall(
                name,
                function,
                type,
                children.subList(2, partitionAt),
                children.subList(partitionAt, orderAt),
                SortKey.with(orderBy, children.subList(orderAt, children.size())),
                new Frame(frame.start.with(children.get(0)), frame.end.with(children.get(1))));
    }

    @Override
    @SuppressWarnings("ReferenceEquality")
    public boolean equals(@Nullable Object other) {
        return other instanceof WindowCall call
                && function == call.function
                && sharesOrder(call)
                && frame.equals(call.frame)
                && children().equals(call.children());
    }

    @Override
    public int hashCode() {
        return name.hashCode();
    }

    @Override
    public String toString() {
        return name + arguments + " OVER (" + (partitionBy.isEmpty() ? "" : "PARTITION BY " + partitionBy + " ")
                + "ORDER BY " + orderBy + ")";
    }
}
