package dev.nomadacl.nomad;

import java.time.Duration;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import reactor.core.publisher.Mono;

/** Writes, each sent once and with the token that it is given. Only the change package and the demo call these. */
public final class NomadWrites {
    private final NomadHttp http;

    public NomadWrites(NomadHttp http) {
        this.http = http;
    }

    public Mono<IssuedToken> createToken(TokenSpec spec, Secret as) {
        Map<String, Object> body = fields(spec);
        Duration lifetime = spec.lifetime();
        if (lifetime != null) {
            body.put("ExpirationTTL", lifetime.toNanos());
        }
        return token(Call.post("/v1/acl/token", as, body).in(http.regions().keeperOf(spec.region())));
    }

    /**
     * Changes name and grants. An update replaces the record, so the expiry is repeated exactly as it was just read:
     * left out, it is erased, and sent for a token that has none, it crashes the server. The secret is left out, since
     * from 2.0.3 it would bring a deleted token back.
     */
    public Mono<IssuedToken> updateToken(IssuedToken current, TokenSpec wanted, Secret as) {
        Token token = current.token();
        Map<String, Object> body =
                fields(TokenSpec.of(token).named(wanted.name()).granting(wanted.policies(), wanted.roleIds()));
        body.put("AccessorID", token.id());
        if (!current.ttl().isZero()) {
            body.put("ExpirationTTL", current.ttl().toNanos());
        }
        Instant expiresAt = token.expiresAt();
        if (expiresAt != null) {
            body.put("ExpirationTime", expiresAt.toString());
        }
        return token(Call.post(Kind.TOKEN.itemPath, as, body)
                .of(token.id())
                .in(http.regions().keeperOf(token.region())));
    }

    /** Gives the index of the deletion. Any region but its own would answer as if the token were gone already. */
    public Mono<Long> deleteToken(Token token, Secret as) {
        return http.sendInBulk(
                Call.delete(Kind.TOKEN.itemPath, as)
                        .of(token.id())
                        .in(http.regions().keeperOf(token.region())),
                Reply::index);
    }

    /** For any kind but tokens. Gives the index of the deletion. */
    public Mono<Long> delete(Kind kind, String id, Secret as) {
        return http.index(Call.delete(kind.itemPath, as).of(id));
    }

    /** Creates or replaces the whole policy: whatever it lacks is wiped. Gives the index of the write. */
    public Mono<Long> putPolicy(Policy policy, Secret as) {
        Map<String, Object> body = new HashMap<>(
                Map.of("Name", policy.name(), "Description", policy.description(), "Rules", policy.rules()));
        Policy.JobAcl job = policy.jobAcl();
        if (job != null) {
            body.put(
                    "JobACL",
                    Map.of(
                            "Namespace",
                            job.namespace(),
                            "JobID",
                            job.jobId(),
                            "Group",
                            job.group(),
                            "Task",
                            job.task()));
        }
        return http.index(Call.post(Kind.POLICY.itemPath, as, body).of(policy.name()));
    }

    /** Creates the role if its id is empty, and replaces it otherwise. */
    public Mono<Role> putRole(Role role, Secret as) {
        Map<String, Object> body = Map.of(
                "ID",
                role.id(),
                "Name",
                role.name(),
                "Description",
                role.description(),
                "Policies",
                links("Name", role.policies()));
        Call call = Call.post(role.id().isEmpty() ? "/v1/acl/role" : Kind.ROLE.itemPath, as, body);
        return http.json(call.of(role.id())).map(Decode::role);
    }

    private Mono<IssuedToken> token(Call call) {
        return http.sendInBulk(call, reply -> Decode.issuedToken(reply.json(), call.region()));
    }

    private static Map<String, Object> fields(TokenSpec spec) {
        Map<String, Object> body = new HashMap<>();
        body.put("Name", spec.name());
        body.put("Type", spec.type());
        body.put("Global", spec.global());
        body.put("Policies", spec.policies());
        if (!spec.roleIds().isEmpty()) {
            body.put("Roles", links("ID", spec.roleIds()));
        }
        return body;
    }

    private static List<Map<String, String>> links(String field, List<String> values) {
        return values.stream().map(value -> Map.of(field, value)).toList();
    }
}
