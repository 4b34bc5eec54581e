package dev.nomadacl.change;

import org.jspecify.annotations.Nullable;

/**
 * One thing that is wrong with a request.
 *
 * @param row the line of a file, or the place in a list counted from 1; null if the whole request is at fault
 */
public record Fault(@Nullable Integer row, @Nullable String field, String message) {}
