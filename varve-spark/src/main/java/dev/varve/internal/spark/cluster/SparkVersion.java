package dev.varve.internal.spark.cluster;

import org.apache.spark.util.VersionUtils;

/** What the running Spark can be trusted with. */
public final class SparkVersion {
    /** Before 4.3, Spark gives wrong sums when a source accepts variant extractions. */
    public static final boolean PUSHES_VARIANTS = isAtLeast(4, 3);

    private SparkVersion() {}

    private static boolean isAtLeast(int major, int minor) {
        String version = org.apache.spark.package$.MODULE$.SPARK_VERSION();
        return VersionUtils.majorVersion(version) * 1000 + VersionUtils.minorVersion(version) >= major * 1000 + minor;
    }
}
