package dev.nomadacl.grants;

import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.AuthMethod;
import dev.nomadacl.nomad.BindingRule;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.nomad.Role;
import dev.nomadacl.text.Durations;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** An object other than a token as lines of text, to compare two states of it. A policy's rules are compared apart. */
public final class Facts {
    private Facts() {}

    public static String of(@Nullable AclObject object) {
        List<String> lines = new ArrayList<>();
        if (object instanceof Policy policy) {
            add(lines, "Description", policy.description());
            Optional.ofNullable(policy.jobAcl()).ifPresent(job -> add(lines, "Attached to", of(job)));
        } else if (object instanceof Role role) {
            add(lines, "Name", role.name());
            add(lines, "Description", role.description());
            role.policies().stream().sorted().forEach(policy -> add(lines, "Policy", policy));
        } else if (object instanceof AuthMethod method) {
            add(lines, method);
        } else if (object instanceof BindingRule rule) {
            add(lines, "Auth method", rule.authMethod());
            add(lines, "Description", rule.description());
            add(lines, "Applies to", rule.matchesEveryone() ? "everyone" : rule.selector());
            add(lines, "Gives", (rule.bindType() + " " + rule.bindName()).strip());
        }
        return String.join("", lines);
    }

    public static String of(Policy.JobAcl job) {
        return "namespace " + job.namespace() + part("job", job.jobId()) + part("group", job.group())
                + part("task", job.task());
    }

    private static void add(List<String> lines, AuthMethod method) {
        add(lines, "Name", method.name());
        add(lines, "Type", method.type());
        add(lines, "Default", method.byDefault() ? "yes" : "");
        add(lines, "Token scope", method.tokenLocality());
        add(lines, "Token lifetime", Durations.words(method.maxTokenTtl()));
        add(lines, "Token names", method.tokenNameFormat());
        method.config().forEach((key, value) -> linesOf(value).forEach(line -> add(lines, key, line)));
        method.secrets().forEach(secret -> add(lines, secret.key(), "(not shown)"));
    }

    /** A setting of an auth method: a line for each element or mapping. */
    public static List<String> linesOf(JsonNode setting) {
        if (setting.isObject()) {
            return setting.propertyStream()
                    .map(claim -> claim.getKey() + " = " + claim.getValue().asString())
                    .toList();
        }
        return (setting.isValueNode() ? Stream.of(setting) : setting.valueStream())
                .map(value -> value.asString().strip())
                .toList();
    }

    private static String part(String label, String value) {
        return value.isEmpty() ? "" : ", " + label + " " + value;
    }

    private static void add(List<String> lines, String label, String value) {
        if (!value.isEmpty()) {
            lines.add(label + ": " + value + "\n");
        }
    }
}
