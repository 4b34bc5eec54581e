package dev.nomadacl.sso;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.change.Fault;
import dev.nomadacl.change.Refused;
import dev.nomadacl.change.acl.Proposal;
import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.AuthSecret;
import dev.nomadacl.nomad.Feature;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Secret;
import dev.nomadacl.text.Durations;
import java.time.Duration;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Supplier;
import org.springframework.stereotype.Component;
import tools.jackson.databind.JsonNode;

/** Drafts a change of an auth method, from a form or a script. */
@Component
final class MethodDrafts {
    static final AuthMethod BLANK =
            new AuthMethod("", "", "local", Duration.ZERO, false, "", Map.of(), List.of(), 0, 0);

    private final Chains chains;

    MethodDrafts(Chains chains) {
        this.chains = chains;
    }

    /** @param old {@link #BLANK} to create one */
    Proposal change(AuthMethod old, MethodInput input) {
        chains.refuseIfLacking();
        Map<AuthSecret, Secret> newSecrets = new HashMap<>(input.secrets());
        newSecrets.values().removeIf(secret -> secret.reveal().isEmpty());
        AuthMethod wanted = merged(old, input, newSecrets.keySet());
        boolean creates = old.equals(BLANK);
        if (creates && chains.findMethod(wanted.name()).isPresent()) {
            throw Proposal.nameTaken(Kind.AUTH_METHOD, wanted.name());
        }
        List<Fault> faults = new MethodChecks(chains, old, wanted).faults(newSecrets);
        if (!faults.isEmpty()) {
            throw Refused.invalid(faults);
        }
        return new Proposal(creates ? null : old, wanted, newSecrets);
    }

    private AuthMethod merged(AuthMethod old, MethodInput input, Set<AuthSecret> given) {
        String ttl = input.maxTokenTtl();
        String format = requireNonNullElse(input.tokenNameFormat(), old.tokenNameFormat());
        boolean getsDefault = format.isEmpty() && chains.cluster().supports(Feature.TOKEN_NAME_FORMAT);
        return new AuthMethod(
                requireNonNullElse(input.name(), old.name()),
                requireNonNullElse(input.type(), old.type()),
                requireNonNullElse(input.tokenLocality(), old.tokenLocality()),
                ttl == null ? old.maxTokenTtl() : reading("maxTokenTtl", () -> Durations.parse(ttl)),
                requireNonNullElse(input.byDefault(), old.byDefault()),
                getsDefault ? AuthMethod.DEFAULT_NAME_FORMAT : format,
                config(old, input),
                Arrays.stream(AuthSecret.values())
                        .filter(secret -> input.secrets().containsKey(secret)
                                ? given.contains(secret)
                                : old.secrets().contains(secret))
                        .toList(),
                0,
                0);
    }

    private static Map<String, JsonNode> config(AuthMethod old, MethodInput input) {
        Map<String, JsonNode> config = new HashMap<>(old.config());
        input.settings()
                .forEach((setting, value) -> reading(setting.key(), () -> setting.tidied(value))
                        .ifPresentOrElse(tidy -> config.put(setting.key(), tidy), () -> config.remove(setting.key())));
        return config;
    }

    private static <T> T reading(String field, Supplier<T> duration) {
        try {
            return duration.get();
        } catch (IllegalArgumentException unreadable) {
            throw Refused.invalid(field, requireNonNullElse(unreadable.getMessage(), ""));
        }
    }
}
