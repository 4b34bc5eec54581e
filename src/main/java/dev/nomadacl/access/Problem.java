package dev.nomadacl.access;

/** One finding of lint. Lines and columns count from 1. */
public record Problem(Severity severity, int line, int column, String message) {
    public enum Severity {
        /** Nomad refuses to save these rules, or they are past the console's limits. */
        ERROR,
        /** Nomad accepts the rules, but they do not do what they seem to. */
        WARNING
    }
}
