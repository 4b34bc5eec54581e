package dev.nomadacl.policy;

import dev.nomadacl.audit.AuditHistory;
import dev.nomadacl.change.Refused;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Policy;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** A policy's earlier versions, which the audit log keeps, also after the policy has been deleted. */
@Component
final class Versions {
    static final int PAGE_SIZE = 50;

    /** @param next the value of {@code before} for the next page */
    public record Page(List<PolicyVersion> items, @Nullable Long next) {
        boolean inLog() {
            return !items.isEmpty() || next != null;
        }
    }

    private final AuditHistory history;

    Versions(AuditHistory history) {
        this.history = history;
    }

    /** @param limit in changes, of which a deletion leaves no version */
    Mono<Page> of(String name, long before, int limit) {
        return history.changesOf(Kind.POLICY.label(), name, before, limit + 1)
                .map(changes -> changes.size() > limit
                        ? new Page(
                                PolicyVersion.leftBy(changes.subList(0, limit)),
                                changes.get(limit - 1).seq())
                        : new Page(PolicyVersion.downToTheFirst(changes), null));
    }

    Mono<Policy> asItWas(String name, String id) {
        return Mono.justOrEmpty(PolicyVersion.seqIn(id))
                .flatMap(seq -> history.changesOf(Kind.POLICY.label(), name, seq + 1, 1))
                .flatMapIterable(PolicyVersion::downToTheFirst)
                .filter(version -> version.id().equals(id))
                .next()
                .map(version -> version.named(name))
                .switchIfEmpty(Mono.error(() -> Refused.missing("This policy has no such version.")));
    }
}
