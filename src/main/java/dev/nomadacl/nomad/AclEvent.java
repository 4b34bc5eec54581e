package dev.nomadacl.nomad;

import org.jspecify.annotations.Nullable;

/**
 * One change from the event stream.
 *
 * @param now null if the object was deleted
 * @param aboutCopy whether it is about a region's copy of a global token, and so no news
 */
public record AclEvent(
        Kind kind, String id, long index, @Nullable AclObject now, boolean aboutCopy) {}
