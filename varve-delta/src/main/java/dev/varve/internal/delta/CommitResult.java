package dev.varve.internal.delta;

import java.util.List;

/**
 * A commit that is durable.
 *
 * @param warnings what the user should be told, such as that the protocol was upgraded
 */
public record CommitResult(long version, long rowsAdded, List<String> warnings) {}
