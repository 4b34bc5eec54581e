package dev.nomadacl.nomad;

/** Anything that Nomad's ACL system stores. None of these holds a secret. */
public sealed interface AclObject permits Token, Policy, Role, AuthMethod, BindingRule {
    /** The accessor, ID or name by which Nomad addresses it. */
    String id();

    String name();

    long createIndex();

    long modifyIndex();

    default Kind kind() {
        return Kind.of(this);
    }
}
