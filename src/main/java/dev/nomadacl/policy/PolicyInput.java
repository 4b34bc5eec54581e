package dev.nomadacl.policy;

import static java.util.Objects.requireNonNullElse;

import dev.nomadacl.access.BuilderRow;
import dev.nomadacl.access.ParsedPolicy;
import dev.nomadacl.change.Refused;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.text.Json;
import dev.nomadacl.text.Words;
import dev.nomadacl.web.BadInput;
import dev.nomadacl.web.Form;
import dev.nomadacl.web.JsonBody;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;

/** Reads the policy that a request asks for. What the request leaves alone stays exactly as it was. */
final class PolicyInput {
    private PolicyInput() {}

    static Policy from(JsonBody json, Policy old) {
        return new Policy(
                old.name(),
                requireNonNullElse(json.optionalText("description"), old.description()),
                withinLimit(requireNonNullElse(json.optionalText("rules"), old.rules())),
                json.has("jobAcl") ? jobAcl(json.node("jobAcl")) : old.jobAcl(),
                0,
                0);
    }

    static Policy from(Form form, Policy old) {
        return new Policy(
                old.name(),
                form.line("description", old.description()),
                withinLimit(form.lines("rules", old.rules())),
                jobAcl(form.text("jobNamespace"), form.raw("jobId"), form.raw("jobGroup"), form.raw("jobTask")),
                0,
                0);
    }

    static List<BuilderRow> rows(Supplier<JsonNode> json) {
        try {
            BuilderRow[] rows = Json.MAPPER
                    .readerFor(BuilderRow[].class)
                    .with(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                    .readValue(json.get());
            if (rows != null && Arrays.stream(rows).allMatch(Objects::nonNull)) {
                return List.of(rows);
            }
        } catch (JacksonException malformed) {
            // Refused below, without the parser's message, which quotes the input.
        }
        throw new BadInput(
                "rows", "Give rows as [{namespace, level, capabilities: [], variables: [{path, capabilities: []}]}].");
    }

    private static String withinLimit(String rules) {
        if (rules.length() > ParsedPolicy.MAX_LENGTH) {
            throw Refused.tooLarge(
                    "Rules can be " + Words.count(ParsedPolicy.MAX_LENGTH, "character") + " long at most.");
        }
        return rules;
    }

    private static Policy.@Nullable JobAcl jobAcl(JsonNode node) {
        if (node.isNull()) {
            return null;
        }
        JsonBody job = JsonBody.tryParse(Json.MAPPER.writeValueAsBytes(node))
                .orElseThrow(() -> new BadInput("jobAcl", "Give jobAcl as {namespace, jobId, group, task}, or null."))
                .only("namespace", "jobId", "group", "task");
        return jobAcl(job.text("namespace"), job.text("jobId"), job.text("group"), job.text("task"));
    }

    private static Policy.@Nullable JobAcl jobAcl(String namespace, String job, String group, String task) {
        if (namespace.isEmpty() && !(job + group + task).isEmpty()) {
            throw new BadInput("jobAcl", "Name the namespace of the workload.");
        }
        return namespace.isEmpty() ? null : new Policy.JobAcl(namespace, job, group, task);
    }
}
