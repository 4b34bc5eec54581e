package dev.nomadacl.grants;

import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Role;

/** Where each kind of object has its pages. */
public final class Pages {

    private Pages() {}

    /** The part of the console, as the navigation and the read-only switch name it. */
    public static String section(Kind kind) {
        return switch (kind) {
            case TOKEN -> "tokens";
            case POLICY -> "policies";
            case ROLE -> "roles";
            case AUTH_METHOD, BINDING_RULE -> "sso";
        };
    }

    public static String of(AclObject object) {
        return home(object.kind()) + "/" + (object instanceof Role ? object.name() : object.id());
    }

    /** The path that its forms are posted to, and that each object's page is below. */
    static String home(Kind kind) {
        return switch (kind) {
            case AUTH_METHOD -> "/sso/methods";
            case BINDING_RULE -> "/sso/rules";
            default -> "/" + section(kind);
        };
    }
}
