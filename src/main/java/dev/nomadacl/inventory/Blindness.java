package dev.nomadacl.inventory;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * Published whenever a region stops or starts being followed.
 *
 * @param since the start of the oldest {@link Gap} that is still open, or null if none is
 */
public record Blindness(@Nullable Instant since) {}
