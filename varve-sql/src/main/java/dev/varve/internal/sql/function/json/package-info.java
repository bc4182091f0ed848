/** JSON and XML as text: the ways of working that come before VARIANT. */
@NullMarked
package dev.varve.internal.sql.function.json;

import org.jspecify.annotations.NullMarked;
