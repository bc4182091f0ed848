/** Tables, procedures and the optimizer rule, as Spark's planner sees them. */
@NullMarked
package dev.varve.internal.spark.plan;

import org.jspecify.annotations.NullMarked;
