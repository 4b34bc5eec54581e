package dev.nomadacl.access;

import dev.nomadacl.testing.NomadAdmin;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A real request that Nomad lets through only with a capability. It needs no job and no client node. */
record Probe(
        Scope scope,
        String capability,
        String method,
        String url,
        @Nullable Object body) {
    private static final String ID = "00000000-0000-0000-0000-000000000001";
    private static final Map<String, Object> NO_JOB = Map.of("JobID", "x");

    private static final List<Probe> ALL = List.of(
            job("list-jobs", "GET", "/v1/jobs", null),
            job("read-job", "GET", "/v1/job/x", null),
            job("submit-job", "POST", "/v1/job/x/evaluate", NO_JOB),
            job("evaluate-job", "POST", "/v1/job/x/evaluate", NO_JOB),
            job("deregister-job", "DELETE", "/v1/job/x", null),
            job("force-periodic-job", "POST", "/v1/job/x/periodic/force", null),
            job("dispatch-job", "POST", "/v1/job/x/dispatch", NO_JOB),
            job("parse-job", "POST", "/v1/jobs/parse", Map.of("JobHCL", "junk")),
            job("read-job-scaling", "GET", "/v1/job/x/scale", null),
            job("scale-job", "POST", "/v1/job/x/scale", Map.of("Target", Map.of("Job", "x", "Group", "g"))),
            job("list-scaling-policies", "GET", "/v1/scaling/policies", null),
            job("read-scaling-policy", "GET", "/v1/scaling/policy/" + ID, null),
            job("csi-read-volume", "GET", "/v1/volume/csi/x", null),
            job("csi-write-volume", "DELETE", "/v1/volume/csi/x", null),
            new Probe(Scope.VARIABLES, "read", "GET", "/v1/var/{path}?namespace={name}", null),
            new Probe(Scope.VARIABLES, "list", "GET", "/v1/vars?namespace=*", null),
            new Probe(
                    Scope.VARIABLES,
                    "write",
                    "PUT",
                    "/v1/var/{path}?namespace={name}&cas=1",
                    Map.of("Items", Map.of("k", "v"))),
            new Probe(Scope.VARIABLES, "destroy", "DELETE", "/v1/var/{path}?namespace={name}&cas=1", null),
            new Probe(Scope.NODE_POOL, "read", "GET", "/v1/node/pool/{name}", null),
            new Probe(Scope.NODE_POOL, "delete", "DELETE", "/v1/node/pool/{name}", null),
            new Probe(Scope.NODE, "read", "GET", "/v1/nodes", null),
            new Probe(
                    Scope.NODE, "write", "POST", "/v1/node/" + ID + "/eligibility", Map.of("Eligibility", "eligible")),
            new Probe(Scope.AGENT, "read", "GET", "/v1/agent/self", null),
            new Probe(Scope.AGENT, "write", "PUT", "/v1/agent/force-leave?node=x", null),
            new Probe(Scope.OPERATOR, "read", "GET", "/v1/operator/scheduler/configuration", null),
            new Probe(Scope.OPERATOR, "write", "PUT", "/v1/operator/scheduler/configuration?cas=999999", Map.of()),
            new Probe(Scope.OPERATOR, "keyring-read", "GET", "/v1/operator/keyring/keys", null),
            new Probe(Scope.PLUGIN, "list", "GET", "/v1/plugins?type=csi", null),
            new Probe(Scope.PLUGIN, "read", "GET", "/v1/plugin/csi/x", null));

    /** Variables come up more often, as their labels have two parts and so more ways to compete. */
    static List<Probe> on(Vocabulary vocabulary) {
        boolean fineGrained = vocabulary.terms(Scope.NAMESPACE).actions().contains("evaluate-job");
        return ALL.stream()
                .filter(probe -> vocabulary.terms(probe.scope).actions().contains(probe.capability))
                .filter(probe -> !(fineGrained && probe.capability.equals("submit-job")))
                .flatMap(probe -> Collections.nCopies(probe.scope == Scope.VARIABLES ? 3 : 1, probe).stream())
                .toList();
    }

    boolean passes(NomadAdmin caller, String name, String path) {
        NomadAdmin.Reply reply = caller.call(method, url.replace("{name}", name).replace("{path}", path), body);
        if (reply.body().isString() && reply.body().asString().contains("Permission denied")) {
            return false;
        }
        // A list of variables leaves out those that the caller may not list.
        return !url.startsWith("/v1/vars")
                || reply.body()
                        .valueStream()
                        .anyMatch(variable ->
                                variable.path("Namespace").asString().equals(name)
                                        && variable.path("Path").asString().equals(path));
    }

    private static Probe job(String capability, String method, String url, @Nullable Object body) {
        return new Probe(Scope.NAMESPACE, capability, method, url + "?namespace={name}", body);
    }
}
