/** Query plans: trees of operators over columns. */
@NullMarked
package dev.varve.internal.sql.plan;

import org.jspecify.annotations.NullMarked;
