package dev.nomadacl.audit;

import dev.nomadacl.nomad.AclObject;
import org.jspecify.annotations.Nullable;

/** What something was done to. The id is stored unmasked, so it is never what someone typed. */
public record Target(
        String type,
        @Nullable String id,
        @Nullable String name,
        @Nullable String region) {
    public static Target of(AclObject object, @Nullable String region) {
        return new Target(object.kind().label(), object.id(), object.name(), region);
    }

    public static Target batch(String id) {
        return new Target("batch", id, null, null);
    }
}
