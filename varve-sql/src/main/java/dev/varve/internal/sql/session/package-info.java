/** Sessions: the state that statements share, and the running of one. */
@NullMarked
package dev.varve.internal.sql.session;

import org.jspecify.annotations.NullMarked;
