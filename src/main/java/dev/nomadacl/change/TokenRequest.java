package dev.nomadacl.change;

import java.util.List;

/** One row of a request for new tokens, as it was typed. An empty string or list is a gap. */
public record TokenRequest(
        int row,
        String name,
        String type,
        List<String> policies,
        List<String> roles,
        String ttl,
        String global,
        String count,
        String owner,
        String note) {}
