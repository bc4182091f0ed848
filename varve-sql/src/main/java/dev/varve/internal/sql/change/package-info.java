/** The statements that change a table's rows or rearrange them. Each makes one commit or none. */
@NullMarked
package dev.varve.internal.sql.change;

import org.jspecify.annotations.NullMarked;
