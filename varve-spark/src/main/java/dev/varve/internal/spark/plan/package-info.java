/** Tables, procedures and optimizer rules, as Spark's planner sees them. */
@NullMarked
package dev.varve.internal.spark.plan;

import org.jspecify.annotations.NullMarked;
