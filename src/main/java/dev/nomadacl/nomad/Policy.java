package dev.nomadacl.nomad;

import org.jspecify.annotations.Nullable;

/** A policy. Its rules are HCL or JSON text. */
public record Policy(
        String name,
        String description,
        String rules,
        @Nullable JobAcl jobAcl,
        long createIndex,
        long modifyIndex) implements AclObject {

    /** The workload to which the policy is attached. */
    public record JobAcl(String namespace, String jobId, String group, String task) {}

    @Override
    public String id() {
        return name;
    }
}
