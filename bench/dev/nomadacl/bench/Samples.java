package dev.nomadacl.bench;

import dev.nomadacl.bench.Specimen.Filled;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.Orders;
import dev.nomadacl.text.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Stream;

/** A request for each route that reads, previews or exports. A page's sample also serves its twin in the API. */
final class Samples {
    private static final String API = "/api/v1";
    private static final String QUESTION = "scope=namespace&name=team-7&capability=alloc-exec";
    private static final String RULES = Fleet.rules(7).replace("\"write\"", "\"read\"");
    private static final List<?> ROWS = List.of(Map.of("namespace", "prod", "level", "read"));

    /** How the work that a request asks for grows with the cluster. */
    enum Job {
        /** One object, or one page of them. */
        FIXED(2),
        /** It has to look at, or give out, all of some kind. */
        LINEAR(12);

        final int mostGrowth;

        Job(int mostGrowth) {
            this.mostGrowth = mostGrowth;
        }
    }

    record Sample(String label, Job job, Function<Filled, Api.Reply> request) {}

    /** By the route as rights.txt has it. */
    private final Map<String, List<Sample>> byRoute = new HashMap<>();

    Samples() {
        tokens();
        batches();
        policiesAndRoles();
        singleSignOn();
        access();
        audit();
        Stream.of("/login", API + "/openapi.json").forEach(route -> get(Job.FIXED, route, ""));
    }

    List<Sample> of(String route) {
        return byRoute.getOrDefault(route, List.of());
    }

    /** A route that has no sample, asked for as it stands. */
    static Sample guess(String path) {
        return new Sample("GET " + path, Job.LINEAR, on -> get(on, path));
    }

    private void tokens() {
        get(Job.LINEAR, "/tokens", "", "q=worker&sort=name");
        export("/tokens/export", "jsonl");
        get(Job.LINEAR, "/tokens/choices", "key=policy");
        get(Job.LINEAR, "/tokens/bulk", "do=edit&all=true");
        get(Job.FIXED, "/tokens/lookup", "");
        get(Job.FIXED, "/tokens/{accessor}", "");
        form(Job.FIXED, "/tokens/lookup", "secret=<secret>");
        api(Job.FIXED, "POST /tokens/lookup", "", on -> Map.of("secret", on.spelledOut("<secret>")));
        Stream.of("do=revoke", "do=rotate&overlap=1h", "do=edit&addPolicies=readonly", "do=clone")
                .forEach(action -> form(Job.LINEAR, "/tokens/bulk", action + "&all=true&q=worker"));
    }

    private void batches() {
        get(Job.FIXED, "/batches", "limit=20");
        get(Job.LINEAR, "/batches/new", "");
        get(Job.FIXED, "/batches/template", "");
        get(Job.FIXED, "/batches/{id}", "", "state=failed");
        get(Job.LINEAR, "/batches/{id}/items", "");
        get(Job.FIXED, "/batches/{id}/rollback", "");
        form(Job.LINEAR, "/batches/{id}/rollback", "");
        form(Job.LINEAR, "/batches/{id}/secrets", "format=csv");
        api(Job.LINEAR, "POST /batches/{id}/secrets", "format=jsonl", on -> "");
        form(Job.FIXED, "/batches/new", "name=one&count=1&policies=policy-7&ttl=1h");
        add("POST /batches/new", "the file", Job.LINEAR, on -> Creation.preview(on.user(), on.file()));
        add(
                "POST " + API + "/batches",
                "dry run of the file",
                Job.LINEAR,
                on -> on.api().post("/batches?dryRun=true", on.file()));
        add(
                "POST " + API + "/batches",
                "dry run of a rotation",
                Job.LINEAR,
                on -> on.api().post("/batches?dryRun=true", Orders.rotating(on.batchAccessors(), "1h")));
    }

    private void policiesAndRoles() {
        for (String kind : List.of("/policies", "/roles")) {
            get(Job.LINEAR, kind, "");
            get(Job.LINEAR, kind + "/{name}", "");
            get(Job.FIXED, kind + "/{name}/delete", "");
            api(Job.LINEAR, "DELETE " + kind + "/{name}", "dryRun=true", on -> "");
        }
        Stream.of("/_new", "/_starting-points", "/{name}/edit").forEach(page -> get(Job.FIXED, "/policies" + page, ""));
        Stream.of("/policies/{name}/versions", "/policies/{name}/versions/{id}", "/roles/_new", "/roles/{name}/edit")
                .forEach(page -> get(Job.LINEAR, page, ""));
        form(Job.FIXED, "/policies/_lint", "rules=" + Api.encode(RULES));
        form(Job.FIXED, "/policies/_build", "rows=" + Api.encode(Json.write(ROWS)));
        form(Job.LINEAR, "/policies/_preview", "name=policy-7&base=old&rules=" + Api.encode(RULES));
        form(Job.LINEAR, "/policies/_preview", "delete=true&name=policy-0");
        form(Job.LINEAR, "/roles/_preview", "name=role-7&policies=policy-0&id=<roleId>");
        api(Job.FIXED, "POST /policies/_lint", "", on -> Map.of("rules", RULES));
        api(Job.FIXED, "POST /policies/_build", "", on -> Map.of("rows", ROWS));
        api(Job.LINEAR, "POST /policies", "dryRun=true", on -> Map.of("name", "another", "rules", RULES));
        api(Job.LINEAR, "PATCH /policies/{name}", "dryRun=true", on -> Map.of("rules", RULES));
        api(Job.LINEAR, "POST /policies/{name}/versions/{id}/restore", "dryRun=true", on -> "");
        api(Job.LINEAR, "POST /roles", "dryRun=true", on -> Map.of("name", "another", "policies", List.of("policy-0")));
        api(Job.LINEAR, "PATCH /roles/{name}", "dryRun=true", on -> Map.of("policies", List.of("policy-0")));
    }

    private void singleSignOn() {
        Stream.of("", "/methods", "/methods/{name}", "/rules", "/rules/{id}", "/rules/{id}/edit")
                .forEach(route -> get(Job.LINEAR, "/sso" + route, ""));
        Stream.of("/methods/_new", "/methods/{name}/edit", "/methods/{name}/delete", "/rules/{id}/delete")
                .forEach(page -> get(Job.FIXED, "/sso" + page, ""));
        get(Job.LINEAR, "/sso/rules/_new", "method=method-1");
        form(
                Job.LINEAR,
                "/sso/methods/_preview",
                "id=method-1&name=method-1&type=JWT&tokenLocality=local&maxTokenTtl=2h");
        form(Job.LINEAR, "/sso/rules/_preview", "authMethod=method-1&everyone=true&bindType=role&roleName=role-7");
        Map<String, ?> method = Map.of("name", "another", "type", "JWT", "maxTokenTtl", "1h", "config", SignOn.CONFIG);
        Map<String, ?> rule =
                Map.of("authMethod", "method-1", "everyone", true, "bindType", "role", "bindName", "role-7");
        api(Job.LINEAR, "POST /sso/methods", "dryRun=true", on -> method);
        api(Job.LINEAR, "PATCH /sso/methods/{name}", "dryRun=true", on -> Map.of("maxTokenTtl", "2h"));
        api(Job.LINEAR, "DELETE /sso/methods/{name}", "dryRun=true", on -> "");
        api(Job.LINEAR, "POST /sso/rules", "dryRun=true", on -> rule);
        api(Job.LINEAR, "PATCH /sso/rules/{id}", "dryRun=true", on -> Map.of("description", "Another"));
        api(Job.LINEAR, "DELETE /sso/rules/{id}", "dryRun=true", on -> "");
    }

    private void access() {
        for (String kind : List.of("/tokens", "/policies", "/roles")) {
            get(Job.FIXED, kind + "/{id}/access", "");
            get(Job.FIXED, kind + "/{id}/access/check", QUESTION);
        }
        get(Job.LINEAR, "/access", "", QUESTION);
        get(Job.LINEAR, "/access/who", QUESTION, "scope=namespace&name=prod&capability=read-job");
        get(Job.FIXED, "/access/matrix", "policy=policy-0&role=role-7");
        get(Job.FIXED, "/access/capabilities", "");
        Stream.of("/", "/overview", "/findings", "/findings/{id}").forEach(route -> get(Job.LINEAR, route, ""));
    }

    private void audit() {
        get(Job.FIXED, "/audit", "", "q=action:token.revoke", "q=target:worker-777");
        get(Job.LINEAR, "/audit", "q=quarterly");
        get(Job.FIXED, "/audit/choices", "key=actor");
        Stream.of("/{seq}", "/news", "/public-key", "/verify").forEach(page -> get(Job.FIXED, "/audit" + page, ""));
        get(Job.LINEAR, "/audit/errors", "");
        export("/audit/export", "jsonl", "ocsf");
        get(Job.LINEAR, "/audit/as-of", "at=<past>");
        get(Job.LINEAR, "/audit/as-of/export", "format=csv&at=<past>");
        form(Job.LINEAR, "/audit/verify", "");
        api(Job.LINEAR, "POST /audit/verify", "", on -> "");
        api(Job.LINEAR, "POST /backup", "", on -> "");
    }

    private void get(Job job, String route, String... queries) {
        for (String query : queries) {
            getOne(job, route, query);
            getOne(job, API + route, query);
        }
    }

    /** Exports are slow, and both routes run the same code, so each format is asked of only one. */
    private void export(String route, String... otherFormats) {
        getOne(Job.LINEAR, route, "format=csv");
        Stream.of(otherFormats).forEach(format -> getOne(Job.LINEAR, API + route, "format=" + format));
    }

    private void getOne(Job job, String route, String query) {
        add("GET " + route, query, job, on -> get(on, address(on, route, query)));
    }

    private void form(Job job, String path, String fields) {
        add(
                "POST " + path,
                fields,
                job,
                on -> on.user().post(address(on, path, ""), on.spelledOut(fields), "HX-Request", "true"));
    }

    private void api(Job job, String route, String query, Function<Filled, Object> body) {
        String[] words = route.split(" ", 2);
        add(
                words[0] + " " + API + words[1],
                query,
                job,
                on -> on.api().call(words[0], address(on, words[1], query), body.apply(on)));
    }

    private void add(String route, String detail, Job job, Function<Filled, Api.Reply> request) {
        String label = (route + " " + detail.replaceFirst("=[^&]*%.*", "=...")).strip();
        byRoute.computeIfAbsent(route, none -> new ArrayList<>()).add(new Sample(label, job, request));
    }

    private static Api.Reply get(Filled on, String path) {
        return path.startsWith(API)
                ? on.api().get(path.substring(API.length()))
                : on.user().get(path);
    }

    private static String address(Filled on, String route, String query) {
        String path = route.replaceFirst("/tokens/\\{\\w+}", "/tokens/<token>")
                .replaceFirst("/policies/\\{\\w+}", "/policies/policy-7")
                .replaceFirst("/roles/\\{\\w+}", "/roles/role-7")
                .replace("/sso/methods/{name}", "/sso/methods/method-1")
                .replace("/sso/rules/{id}", "/sso/rules/<rule>")
                .replace("/batches/{id}", "/batches/<batch>")
                .replace("/findings/{id}", "/findings/expires-soon")
                .replace("/versions/{id}", "/versions/<version>")
                .replace("{seq}", "<event>");
        return on.spelledOut(query.isEmpty() ? path : path + "?" + query);
    }
}
