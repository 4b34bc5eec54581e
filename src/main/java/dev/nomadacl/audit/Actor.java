package dev.nomadacl.audit;

import org.jspecify.annotations.Nullable;

/** Who did something. For a failed sign-in only the address is known. */
public record Actor(
        @Nullable String accessorId,
        @Nullable String name,
        @Nullable String address) {}
