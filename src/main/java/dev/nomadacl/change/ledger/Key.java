package dev.nomadacl.change.ledger;

import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Kind;

/** Names one object. A policy and an auth method can share an id. */
public record Key(Kind kind, String id) {
    public static Key of(AclObject object) {
        return new Key(object.kind(), object.id());
    }

    public static Key token(String accessor) {
        return new Key(Kind.TOKEN, accessor);
    }
}
