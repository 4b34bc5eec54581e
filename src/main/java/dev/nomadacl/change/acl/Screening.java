package dev.nomadacl.change.acl;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.change.Fault;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.ledger.Descriptions;
import dev.nomadacl.change.plan.Planning;
import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Json;
import dev.nomadacl.text.Uuids;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import org.springframework.util.StringUtils;
import reactor.core.publisher.Mono;

/** The checks that all proposals share, made before a proposal is shown or carried out. */
@Component
public final class Screening {
    private static final Pattern NAME = Pattern.compile("[a-zA-Z0-9-]{1,128}");
    private static final int DESCRIPTION_BYTES = 256;

    private final Planning planning;
    private final AclCalls calls;
    private final AuditNotes notes;

    Screening(Planning planning, AclCalls calls, AuditNotes notes) {
        this.calls = calls;
        this.planning = planning;
        this.notes = notes;
    }

    /** Passes the proposal on, or refuses it. Any refusal is recorded, also one that came up while it was drafted. */
    public Mono<Proposal> screen(Kind kind, Caller caller, Mono<Proposal> draft) {
        Attribution by = Attribution.to(caller);
        String action = kind.label() + ".plan";
        return draft.delayUntil(this::check)
                .delayUntil(proposal -> calls.prepare(proposal, caller.secret()))
                .doOnNext(proposal -> notes.repeating(Entry.success(action, by), by))
                .doOnError(
                        Refused.class,
                        refused -> notes.repeating(
                                Entry.of(action, Outcome.DENIED, by).failing(refused.failure()),
                                List.of(by, refused.getStatusCode())))
                .contextWrite(by.asContext());
    }

    private Mono<Void> check(Proposal proposal) {
        AclObject after = proposal.after();
        if (after == null) {
            return Mono.empty();
        }
        List<Fault> faults = faults(proposal.before(), after);
        if (!faults.isEmpty()) {
            return Mono.error(Refused.invalid(faults));
        }
        return planning.secretsAmong(Uuids.in(after.name() + " " + description(after)).stream())
                .flatMap(secrets -> secrets.isEmpty()
                        ? Mono.empty()
                        : Mono.error(Refused.invalid(
                                null, "The name or the description holds a token's secret, which others would see.")));
    }

    private static List<Fault> faults(@Nullable AclObject before, AclObject after) {
        List<Fault> faults = new ArrayList<>();
        if (after.kind() != Kind.BINDING_RULE && !NAME.matcher(after.name()).matches()) {
            faults.add(new Fault(null, "name", "Give a name of up to 128 letters, digits and dashes."));
        }
        if (description(after).getBytes(UTF_8).length > DESCRIPTION_BYTES) {
            faults.add(new Fault(
                    null, "description", "Nomad takes a description of " + DESCRIPTION_BYTES + " bytes at most."));
        }
        if (masks(after) > masks(before)) {
            faults.add(
                    new Fault(
                            null,
                            null,
                            Uuids.MASK
                                    + " stands where the audit log hid a UUID. Put the real text in its place, or take it out."));
        }
        return faults;
    }

    private static int masks(@Nullable AclObject object) {
        return object == null ? 0 : StringUtils.countOccurrencesOf(Json.write(object), Uuids.MASK);
    }

    private static String description(AclObject object) {
        return Descriptions.stateOf(object).path("description").asString("");
    }
}
