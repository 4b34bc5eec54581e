package dev.nomadacl.change.plan;

import static java.util.Objects.requireNonNullElse;

import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * What to change in one token or many. Null leaves a field as it is, and an empty owner or note clears it.
 *
 * @param namePattern whether {@code {name}} and {@code {n}} in the name are filled in
 */
public record TokenEdit(
        @Nullable String name,
        boolean namePattern,
        Grants policies,
        Grants roles,
        @Nullable String owner,
        @Nullable String note) {

    /** Names of policies or roles. {@code set}, unless null, replaces the list before the others apply. */
    public record Grants(@Nullable List<String> set, List<String> add, List<String> remove) {
        public Grants {
            set = set == null ? null : distinct(set);
            add = distinct(add);
            remove = distinct(remove);
        }

        private static List<String> distinct(List<String> names) {
            return names.stream().distinct().toList();
        }

        public static Grants replacedBy(@Nullable List<String> names) {
            return new Grants(names, List.of(), List.of());
        }

        List<String> wanted() {
            return Stream.concat(requireNonNullElse(set, List.<String>of()).stream(), add.stream())
                    .toList();
        }

        List<String> applyTo(List<String> current) {
            return Stream.concat(set == null ? current.stream() : Stream.empty(), wanted().stream())
                    .filter(name -> !remove.contains(name))
                    .toList();
        }
    }
}
