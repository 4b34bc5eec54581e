package dev.nomadacl.nomad;

import org.jspecify.annotations.Nullable;

/**
 * One change from the event stream.
 *
 * @param now null if the object was deleted
 */
public record AclEvent(
        Kind kind, String id, long index, @Nullable AclObject now) {}
