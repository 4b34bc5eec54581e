package dev.nomadacl.nomad;

import java.util.List;

/** A named set of policies. */
public record Role(
        String id, String name, String description, List<String> policies, long createIndex, long modifyIndex)
        implements AclObject {}
