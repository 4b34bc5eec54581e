package dev.nomadacl.grants;

import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Policy;
import dev.nomadacl.nomad.Role;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** A policy or role as lines of text, to compare two states of it. A policy's rules are compared apart. */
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
        }
        return String.join("", lines);
    }

    public static String of(Policy.JobAcl job) {
        return "namespace " + job.namespace() + part("job", job.jobId()) + part("group", job.group())
                + part("task", job.task());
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
