package dev.nomadacl.access;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** One row of the policy builder, as typed. A part that a form or JSON body leaves out counts as empty. */
public record BuilderRow(String namespace, String level, List<String> capabilities, List<VariablePath> variables) {
    public BuilderRow(
            @Nullable String namespace,
            @Nullable String level,
            @Nullable List<String> capabilities,
            @Nullable List<VariablePath> variables) {
        this.namespace = tidy(namespace);
        this.level = tidy(level);
        this.capabilities = tidy(capabilities);
        this.variables = Stream.ofNullable(variables)
                .flatMap(List::stream)
                .filter(variable -> variable != null && !variable.blank())
                .toList();
    }

    public record VariablePath(String path, List<String> capabilities) {
        public VariablePath(@Nullable String path, @Nullable List<String> capabilities) {
            this.path = tidy(path);
            this.capabilities = tidy(capabilities);
        }

        boolean blank() {
            return path.isEmpty() && capabilities.isEmpty();
        }
    }

    boolean grantsNothing() {
        return level.isEmpty() && capabilities.isEmpty() && variables.isEmpty();
    }

    boolean blank() {
        return namespace.isEmpty() && grantsNothing();
    }

    private static String tidy(@Nullable String typed) {
        return typed == null ? "" : typed.strip();
    }

    private static List<String> tidy(@Nullable List<String> typed) {
        return Stream.ofNullable(typed)
                .flatMap(List::stream)
                .map(BuilderRow::tidy)
                .filter(word -> !word.isEmpty())
                .distinct()
                .toList();
    }
}
