package dev.nomadacl.nomad;

import java.util.Map;
import reactor.core.publisher.Mono;
import tools.jackson.databind.node.MissingNode;

/** Writes of auth methods and binding rules, each sent once. Only the change package and the demo call these. */
public final class SsoWrites {
    private final NomadHttp http;

    public SsoWrites(NomadHttp http) {
        this.http = http;
    }

    /** Reads the method as it is stored, and changes nothing. */
    public Mono<MethodUpdate> prepare(AuthMethod wanted, Map<AuthSecret, Secret> newSecrets, Secret as) {
        return http.json(Call.get(Kind.AUTH_METHOD.itemPath, as)
                        .of(wanted.name())
                        .in(http.regions().authoritative()))
                .onErrorReturn(NomadException.because(NomadException.Cause.MISSING), MissingNode.getInstance())
                .map(stored -> new MethodUpdate(stored, wanted, newSecrets));
    }

    /** Gives what Nomad has stored, which is the old state if it saw no difference. */
    public Mono<AclObject> putMethod(MethodUpdate update, Secret as) {
        return put(Kind.AUTH_METHOD, update.call(as).rewording(update::withoutSecrets));
    }

    /** Creates the rule if its id is empty, and replaces it otherwise: a selector that is left out would be cleared. */
    public Mono<AclObject> putRule(BindingRule rule, Secret as) {
        Map<String, String> body = Map.of(
                "ID", rule.id(),
                "AuthMethod", rule.authMethod(),
                "Description", rule.description(),
                "Selector", rule.selector(),
                "BindType", rule.bindType(),
                "BindName", rule.bindName());
        String uri = rule.id().isEmpty() ? "/v1/acl/binding-rule" : Kind.BINDING_RULE.itemPath;
        return put(Kind.BINDING_RULE, Call.post(uri, as, body).of(rule.id()));
    }

    private Mono<AclObject> put(Kind kind, Call call) {
        return http.send(call, http.settings().timeout(), reply -> {
            AclObject stored = Decode.object(kind, reply.json(), http.regions().authoritative());
            if (stored.id().isEmpty()) {
                throw NomadException.unreadable();
            }
            return stored;
        });
    }
}
