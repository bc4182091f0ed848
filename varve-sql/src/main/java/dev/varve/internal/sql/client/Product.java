package dev.varve.internal.sql.client;

import java.util.Objects;

/** The names that every front end shares. */
public final class Product {
    public static final String DEFAULT_WAREHOUSE = "varve-warehouse";

    private Product() {}

    /** From the jar's manifest, so 0.0 where there is no jar. */
    public static String version() {
        return Objects.requireNonNullElse(Product.class.getPackage().getImplementationVersion(), "0.0");
    }

    /** The major version for 0, and the minor for 1. */
    public static int versionPart(int index) {
        return Integer.parseInt(version().split("\\D", -1)[index]);
    }
}
