package dev.nomadacl.policy;

import dev.nomadacl.audit.AuditHistory;
import dev.nomadacl.change.Refused;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Policy;
import java.util.List;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** A policy's earlier versions, which the audit log keeps, also after the policy has been deleted. */
@Component
final class Versions {
    private final AuditHistory history;

    Versions(AuditHistory history) {
        this.history = history;
    }

    Mono<List<PolicyVersion>> of(String name) {
        return history.changesOf(Kind.POLICY.label(), name).map(PolicyVersion::in);
    }

    Mono<Policy> asItWas(String name, String id) {
        return of(name).flatMapIterable(versions -> versions)
                .filter(version -> version.id().equals(id))
                .next()
                .map(version -> version.named(name))
                .switchIfEmpty(Mono.error(() -> Refused.missing("This policy has no such version.")));
    }
}
