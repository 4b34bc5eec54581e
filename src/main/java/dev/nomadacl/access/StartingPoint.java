package dev.nomadacl.access;

import java.util.List;

/** A policy to start from, which every supported version of Nomad accepts. */
public record StartingPoint(String name, String description, String rules) {
    public static final StartingPoint READ_ONLY =
            new StartingPoint("read-only", "See jobs and nodes, but not logs, files or variables", """
            namespace "*" {
              policy = "read"
            }

            node {
              policy = "read"
            }

            plugin {
              policy = "read"
            }
            """);

    public static final StartingPoint DEPLOYER =
            new StartingPoint("deployer", "Run jobs in one namespace and read their logs", """
            namespace "default" {
              policy = "read"
              capabilities = ["submit-job", "dispatch-job", "scale-job", "read-logs"]
            }
            """);

    public static final StartingPoint CONSOLE_AUDITOR =
            new StartingPoint("console-auditor", "Read every page of the ACL console; grants nothing in Nomad", """
            # The console looks only at this policy's name. Nomad refuses a comment alone,
            # so here is a rule that grants nothing, for a namespace that need not exist.
            namespace "console-auditor" {
              policy = "deny"
            }
            """);

    public static List<StartingPoint> all() {
        return List.of(READ_ONLY, DEPLOYER, CONSOLE_AUDITOR);
    }
}
