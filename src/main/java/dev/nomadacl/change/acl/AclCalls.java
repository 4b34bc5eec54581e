package dev.nomadacl.change.acl;

import dev.nomadacl.change.Fault;
import dev.nomadacl.change.Refused;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.BindingRule;
import dev.nomadacl.nomad.MethodUpdate;
import dev.nomadacl.nomad.NomadWrites;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.nomad.SsoWrites;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;

/** The call to Nomad that carries out each kind of proposal. */
@Component
final class AclCalls {

    /** Ready to be sent. It gives the new state, which is empty after a deletion. */
    interface Write {
        Mono<Optional<AclObject>> send();
    }

    private final NomadWrites writes;
    private final SsoWrites sso;

    AclCalls(NomadWrites writes, SsoWrites sso) {
        this.writes = writes;
        this.sso = sso;
    }

    /** Changes nothing. It may read, and refuse a write that would lose something. */
    Mono<Write> prepare(Proposal proposal, Secret as) {
        if (!(proposal.after() instanceof AuthMethod method)) {
            return Mono.just(() -> send(proposal, as));
        }
        Mono<MethodUpdate> update = proposal.before() == null
                ? Mono.just(MethodUpdate.creating(method, proposal.newSecrets()))
                : sso.prepare(method, proposal.newSecrets(), as);
        return update.doOnNext(prepared -> check(proposal, prepared))
                .map(prepared -> () -> sso.putMethod(prepared, as).map(Optional::of));
    }

    private static void check(Proposal proposal, MethodUpdate update) {
        if (!Proposal.versionOf(proposal.before()).equals(String.valueOf(update.basedOn()))) {
            throw proposal.overtaken();
        }
        if (!update.lacking().isEmpty()) {
            throw Refused.invalid(update.lacking().stream()
                    .map(secret -> new Fault(
                            null,
                            secret.key(),
                            "Enter the " + secret.noun() + " again. Nomad replaces all of a method's provider"
                                    + " settings at once, and does not give this one back."))
                    .toList());
        }
    }

    private Mono<Optional<AclObject>> send(Proposal proposal, Secret as) {
        if (proposal.after() instanceof Role role) {
            return writes.putRole(role, as).map(Optional::of);
        }
        if (proposal.after() instanceof BindingRule rule) {
            return sso.putRule(rule, as).map(Optional::of);
        }
        if (proposal.after() instanceof Policy policy) {
            return writes.putPolicy(policy, as).map(index -> Optional.of(asStored(policy, proposal.before(), index)));
        }
        return writes.delete(proposal.subject().kind(), proposal.subject().id(), as)
                .thenReturn(Optional.empty());
    }

    private static Policy asStored(Policy policy, @Nullable AclObject before, long index) {
        long created = before == null ? index : before.createIndex();
        return new Policy(policy.name(), policy.description(), policy.rules(), policy.jobAcl(), created, index);
    }
}
