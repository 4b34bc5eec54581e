package dev.nomadacl.audit.export;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.audit.Actor;
import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.Failure;
import dev.nomadacl.audit.Target;
import dev.nomadacl.text.Json;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** An event in the Open Cybersecurity Schema Framework, version 1.8.0. */
final class Ocsf {
    private static final String PRODUCT = "Nomad ACL Console";
    private static final int OTHER = 99;
    private static final Pattern ENTITY_ACTION =
            Pattern.compile("(token|policy|role|auth-method|binding-rule)\\.(\\w+)");
    private static final Pattern IP = Pattern.compile("[\\d.]+|[\\p{XDigit}.]*:[\\p{XDigit}:.]+");
    private static final List<String> CRUD = List.of("Create", "Read", "Update", "Delete");
    private static final Map<String, String> ACTIVITY_BY_VERB = Map.ofEntries(
            Map.entry("create", "Create"),
            Map.entry("view", "Read"),
            Map.entry("list", "Read"),
            Map.entry("export", "Read"),
            Map.entry("secrets", "Read"),
            Map.entry("GET", "Read"),
            Map.entry("update", "Update"),
            Map.entry("revoke", "Delete"),
            Map.entry("expire", "Delete"),
            Map.entry("delete", "Delete"),
            Map.entry("DELETE", "Delete"));

    private final AuditEvent event;
    private final ObjectNode json = Json.MAPPER.createObjectNode();

    private Ocsf(AuditEvent event) {
        this.event = event;
    }

    static JsonNode of(AuditEvent event) {
        Ocsf ocsf = new Ocsf(event);
        ocsf.classify();
        ocsf.status();
        ocsf.actor();
        ocsf.metadata();
        ocsf.unmapped();
        return ocsf.json;
    }

    private void classify() {
        Target target = event.target();
        String verb = event.action().substring(event.action().lastIndexOf('.') + 1);
        if (event.action().equals("session.signin") || event.action().equals("session.signout")) {
            authentication(verb.equals("signin"));
        } else if (target != null
                && (target.id() != null || target.name() != null)
                && ENTITY_ACTION.matcher(event.action()).matches()
                && ACTIVITY_BY_VERB.containsKey(verb)) {
            type(3004, "Entity Management", verb);
            entity("entity", target, event.before() == null ? event.after() : event.before());
            if (event.before() != null && event.after() != null) {
                entity("entity_result", target, event.after());
            }
            text(json, "comment", event.reason());
        } else {
            apiActivity(verb);
        }
    }

    private void authentication(boolean in) {
        type(3002, "Authentication", in ? 1 : 2, in ? "Logon" : "Logoff");
        json.putObject("service").put("name", PRODUCT);
        Actor actor = event.actor();
        if (actor == null || actor.accessorId() == null) {
            json.putObject("user").put("name", "unknown").put("type_id", 0);
        } else {
            text(json.putObject("user").put("uid", actor.accessorId()), "name", actor.name());
        }
    }

    private void apiActivity(String verb) {
        Failure error = event.error();
        boolean call = error != null && error.method() != null;
        type(6003, "API Activity", error != null && error.method() != null ? error.method() : verb);
        String operation = call ? requireNonNull(error).method() + " " + error.path() : event.action();
        json.putObject("api")
                .put("operation", operation)
                .putObject("service")
                .put("name", event.action().equals("nomad.error") ? "Nomad" : PRODUCT);
        // The class requires both, even where no person is known. What is known replaces them.
        json.putObject("actor").put("app_name", PRODUCT);
        json.putObject("src_endpoint").put("name", PRODUCT);
        Target target = event.target();
        if (target != null && (target.id() != null || target.name() != null)) {
            ObjectNode resource = json.putArray("resources").addObject().put("type", target.type());
            text(text(resource, "uid", target.id()), "name", target.name());
        }
    }

    private void entity(String field, Target target, @Nullable String state) {
        boolean policy = target.type().equals("policy");
        ObjectNode entity =
                json.putObject(field).put("type_id", policy ? 5 : OTHER).put("type", policy ? "Policy" : target.type());
        raw(text(text(entity, "uid", target.id()), "name", target.name()), "data", state);
        if (policy) {
            entity.putObject("policy").put("name", requireNonNullElse(target.name(), target.id()));
        }
    }

    private void type(int classUid, String className, String verb) {
        String activity = ACTIVITY_BY_VERB.get(verb);
        type(
                classUid,
                className,
                activity == null ? OTHER : CRUD.indexOf(activity) + 1,
                requireNonNullElse(activity, event.action()));
    }

    private void type(int classUid, String className, int activity, String activityName) {
        json.put("class_uid", classUid)
                .put("class_name", className)
                .put("category_uid", classUid / 1_000)
                .put("activity_id", activity)
                .put("activity_name", activityName)
                .put("type_uid", classUid * 100L + activity)
                .put("time", event.time().toEpochMilli())
                .put("message", event.action());
    }

    private void status() {
        switch (event.outcome()) {
            case SUCCESS -> json.put("status_id", 1).put("status", "Success");
            case FAILURE, DENIED -> json.put("status_id", 2).put("status", "Failure");
            case UNKNOWN -> json.put("status_id", 0).put("status", "Unknown");
            case ATTEMPT -> json.put("status_id", OTHER).put("status", "Attempt");
        }
        Failure error = event.error();
        json.put("severity_id", event.action().equals(AuditLog.BREAK) ? 4 : error == null ? 1 : 2);
        if (error != null) {
            text(json.put("status_detail", error.message()), "status_code", Objects.toString(error.status(), null));
        }
    }

    private void actor() {
        Actor actor = event.actor();
        if (actor != null && actor.accessorId() != null) {
            text(json.putObject("actor").putObject("user").put("uid", actor.accessorId()), "name", actor.name());
        }
        if (actor != null && actor.address() != null) {
            json.putObject("src_endpoint").put(IP.matcher(actor.address()).matches() ? "ip" : "name", actor.address());
        }
    }

    private void metadata() {
        ObjectNode metadata = json.putObject("metadata")
                .put("version", "1.8.0")
                .put("uid", event.hash())
                .put("sequence", event.seq())
                .put("event_code", event.action());
        text(metadata, "correlation_uid", event.operationId())
                .putObject("product")
                .put("name", PRODUCT);
    }

    private void unmapped() {
        ObjectNode rest = json.putObject("unmapped")
                .put("source", event.source().label())
                .put("outcome", event.outcome().label());
        text(
                text(rest, "batchId", event.batchId()),
                "region",
                event.target() == null ? null : event.target().region());
        if (!json.has("entity")) {
            raw(raw(text(rest, "reason", event.reason()), "before", event.before()), "after", event.after());
        }
    }

    private static ObjectNode text(ObjectNode object, String field, @Nullable String value) {
        return value == null ? object : object.put(field, value);
    }

    private static ObjectNode raw(ObjectNode object, String field, @Nullable String json) {
        return json == null ? object : object.putRawValue(field, new RawValue(json));
    }
}
