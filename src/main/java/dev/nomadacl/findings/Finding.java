package dev.nomadacl.findings;

import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.web.Query;
import dev.nomadacl.web.Requests;
import java.time.LocalDate;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** All that one concern applies to. */
public record Finding(Concern concern, List<AclObject> open, List<Accepted> accepted) {
    record Accepted(AclObject subject, Acceptance acceptance) {}

    /** The token search that finds the open subjects, or null if they are not tokens. */
    public @Nullable String search() {
        return concern.kind() == Kind.TOKEN ? Query.of(Findings.QUALIFIER, concern.id()) : null;
    }

    /** The page on which to mend all that is open. All but tokens are mended one at a time. */
    public String mendAt() {
        String search = search();
        if (search != null) {
            return Requests.link("/tokens/bulk", "do", concern.remedy(), "all", "true", "q", search);
        }
        return open.size() == 1 ? Subject.mendAt(concern, open.get(0)) : "/findings/" + concern.id();
    }

    /** The index of the last change of an open subject. An acceptance that names it covers nothing that came later. */
    public long asOf() {
        return open.stream().mapToLong(AclObject::modifyIndex).max().orElse(0);
    }

    public @Nullable LocalDate nextReview() {
        return accepted.stream()
                .map(each -> each.acceptance().until())
                .min(Comparator.naturalOrder())
                .orElse(null);
    }

    boolean isEmpty() {
        return open.isEmpty() && accepted.isEmpty();
    }
}
