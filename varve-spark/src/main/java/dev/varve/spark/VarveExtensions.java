package dev.varve.spark;

import dev.varve.internal.spark.cluster.SparkVersion;
import dev.varve.internal.spark.plan.JsonRule;
import dev.varve.internal.spark.plan.PathRule;
import org.apache.spark.sql.SparkSessionExtensions;
import org.apache.spark.sql.SparkSessionExtensionsProvider;
import scala.runtime.BoxedUnit;

/** For {@code spark.sql.extensions}: lets {@code v:a.b::type} and {@code variant_explode} read only their own columns, and {@code to_json} print from them. */
public final class VarveExtensions implements SparkSessionExtensionsProvider {
    @Override
    public BoxedUnit apply(SparkSessionExtensions extensions) {
        if (SparkVersion.PUSHES_VARIANTS) {
            extensions.injectPreCBORule(session -> new JsonRule());
            extensions.injectPreCBORule(session -> new PathRule());
        }
        return BoxedUnit.UNIT;
    }
}
