package dev.varve.internal.sql.function.core;

import dev.varve.internal.columnar.key.Buckets;
import dev.varve.internal.columnar.key.Interner;
import dev.varve.internal.columnar.key.Keys;
import dev.varve.internal.columnar.type.DataType;
import dev.varve.internal.columnar.vector.Rows;
import dev.varve.internal.columnar.vector.Vector;
import dev.varve.internal.sql.expression.Arguments;
import dev.varve.internal.sql.expression.Call;
import dev.varve.internal.sql.expression.Constant;
import dev.varve.internal.sql.expression.Expression;
import java.util.ArrayList;
import java.util.List;

/** A CASE whose conditions all compare one value with constants. Each row finds its branch in one step. */
public final class Switch {
    private final DataType keyType;
    private final Interner keys;
    private final int branchCount;
    /** For each key's code plus one, the first branch that has it. The last branch has all other values. */
    private final int[] branches;

    private Switch(DataType keyType, List<List<Expression>> candidates) {
        this.keyType = keyType;
        keys = Interner.of(keyType);
        branchCount = candidates.size() + 1;
        int[] found = {candidates.size()};
        for (int branch = 0; branch < candidates.size(); branch++) {
            for (Expression candidate : candidates.get(branch)) {
                int next = keys.size();
                if (candidate instanceof Constant constant
                        && !constant.isNull()
                        && keys.intern(Keys.of(constant.vector(), keyType))[0] == next) {
                    found = Rows.set(found, next + 1, branch);
                }
            }
        }
        branches = found;
    }

    /** {@code results} has one for each list of constants, and then one for the other rows. */
    public static Expression of(Expression subject, List<List<Expression>> candidates, List<Expression> results) {
        Switch table = new Switch(subject.type(), candidates);
        DataType type = results.getFirst().type();
        List<Expression> children = new ArrayList<>(List.of(subject));
        children.addAll(results);
        // They are there so that calls with other constants are not equal.
        for (List<Expression> constants : candidates) {
            children.add(Constant.ofInt(constants.size()));
            children.addAll(constants);
        }
        return new Call("switch", children, type, arguments -> table.choose(arguments, type), Call.Manner.CONDITIONAL);
    }

    private Vector choose(Arguments arguments, DataType type) {
        int[] chosen = keys.find(Keys.of(arguments.get(0), keyType));
        for (int row = 0; row < chosen.length; row++) {
            chosen[row] = branches[chosen[row] - Interner.MISSING];
        }
        Buckets rows = Buckets.of(chosen, chosen.length, branchCount);
        Branches results = new Branches(chosen.length);
        for (int branch = 0; branch < branchCount; branch++) {
            int[] own = rows.rowsOf(branch);
            if (own.length > 0) {
                results.give(own, arguments.get(1 + branch, own));
            }
        }
        return results.combine(type);
    }
}
