package dev.nomadacl.inventory;

import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Kind;
import org.jspecify.annotations.Nullable;

/**
 * Published each time the inventory changes, in order for any one object.
 *
 * @param now null if the object is gone
 */
public record Difference(Kind kind, String id, @Nullable AclObject now) {}
