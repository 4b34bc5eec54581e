package dev.nomadacl.audit;

import dev.nomadacl.nomad.NomadException;
import org.jspecify.annotations.Nullable;

/** What went wrong. Status, method and path are those of the call, if there was one. */
public record Failure(
        @Nullable Integer status,
        @Nullable String method,
        @Nullable String path,
        String message) {
    public static Failure of(String message) {
        return new Failure(null, null, null, message);
    }

    public static Failure of(NomadException failure) {
        return new Failure(failure.nomadStatus(), null, null, failure.nomadMessage());
    }
}
