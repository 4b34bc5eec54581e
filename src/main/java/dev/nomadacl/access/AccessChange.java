package dev.nomadacl.access;

import java.util.List;

/**
 * How access differs between two sets of policies.
 *
 * @param complete false if there may be more changes: a policy is not understood, or the globs overlap in too many ways
 */
public record AccessChange(List<Row> rows, boolean complete) {
    /** Whether the two sets are known to allow the same. */
    public boolean none() {
        return complete && rows.isEmpty();
    }

    /**
     * What changes for everything that the name and path match, apart from the exceptions.
     *
     * @param name may hold stars; empty for the scopes that span the cluster
     * @param path may hold stars; empty except for variables
     * @param except the closer labels inside the pattern; those that change too have their own row
     */
    public record Row(
            Scope scope, String name, String path, List<String> gained, List<String> lost, List<Place> except) {}

    public record Place(String name, String path) {}
}
