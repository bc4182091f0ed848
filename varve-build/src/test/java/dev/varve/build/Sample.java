package dev.varve.build;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.DoubleSupplier;
import java.util.function.Function;
import java.util.function.IntFunction;
import java.util.function.LongBinaryOperator;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Has each kind of code that the build rewrites. */
public final class Sample implements IntFunction<List<Object>> {
    @interface Inline {}

    private sealed interface Shape {
        default Supplier<String> name() {
            String prefix = "a ";
            return () -> prefix
                    + switch (this) {
                        case Square(int side) when side > 4 -> "large";
                        case Square _ -> "small";
                        case Point _ -> "point";
                    };
        }
    }

    private record Square(int side) implements Shape {}

    private record Point() implements Shape {}

    private final int[] squares = new int[10];

    public Sample() {
        for (int i = 0; i < squares.length; i++) {
            squares[i] = i * i;
        }
    }

    @Override
    public List<Object> apply(int index) {
        List<Object> results = new ArrayList<>();
        Consumer<Object> add = results::add;
        long wide = (long) index << 40;
        double half = index / 2.0;
        LongBinaryOperator captured = (left, right) -> left * wide + right + (long) half + square(index);
        DoubleSupplier constant = () -> 0.5;
        IntFunction<Shape> constructor = Square::new;
        Function<Shape, Supplier<String>> unbound = Shape::name;
        add.accept(captured.applyAsLong(3, 4));
        add.accept(constant.getAsDouble());
        add.accept(unbound.apply(index == 0 ? new Point() : constructor.apply(index))
                .get());
        add.accept(IntStream.range(0, index).map(Sample::small).sum());
        Arrays.<Object>asList(null, "", "text", index, half, new int[0]).forEach(value -> add.accept(kind(value)));
        add.accept(leftToJava(index));
        return results;
    }

    private static int kind(Object value) {
        return switch (value) {
            case null -> 0;
            case String text when text.isEmpty() -> 1;
            case CharSequence _, int[] _ -> 2;
            case Integer number when number > 2 -> 3;
            default -> 4;
        };
    }

    private static int leftToJava(int index) {
        Function<Integer, Integer> boxing = Sample::small;
        Supplier<Integer> serializable = (Supplier<Integer> & Serializable) () -> index;
        return boxing.apply(serializable.get());
    }

    private int square(int index) {
        try {
            return marked(squares[index], squares[index + 1]) + small(squares[index + 2] * squares[index / 2]);
        } catch (IndexOutOfBoundsException _) {
            return -1;
        }
    }

    @Inline
    private static int marked(int left, int right) {
        return left * 1000 + right * 2000 + (left > right ? left * 3000 : right * 4000) + left * right * 5000;
    }

    private static int small(int value) {
        return value + 1;
    }
}
