package dev.nomadacl.audit;

import dev.nomadacl.text.Uuids;

/** Hides each UUID that is not a known object's id, since it may be a secret in the wrong box. */
@FunctionalInterface
public interface Masking {
    boolean isKnownId(String uuid);

    default String mask(String text) {
        return Uuids.mask(text, this::isKnownId);
    }
}
