package dev.nomadacl.access;

import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.IntStream;

/** Reports top-level blocks that are unknown, repeated or have too many labels. */
final class TopLevel {
    private final Vocabulary vocabulary;
    private final Problems problems;

    TopLevel(Vocabulary vocabulary, Problems problems) {
        this.vocabulary = vocabulary;
        this.problems = problems;
    }

    /** The scopes whose blocks stand at the top level. */
    List<Scope> scopes() {
        return vocabulary.scopes().stream()
                .filter(scope -> scope != Scope.VARIABLES)
                .toList();
    }

    void reportStrays(List<Node.Entry> entries) {
        Set<Scope> seen = new HashSet<>();
        List<Scope> all = List.of(Scope.values());
        List<String> keys = all.stream().map(Scope::key).toList();
        for (Node.Entry entry : entries) {
            IntStream.range(0, keys.size())
                    .filter(index -> entry.name().is(keys.get(index)))
                    .findFirst()
                    .ifPresentOrElse(
                            index -> known(all.get(index), entry, !seen.add(all.get(index))),
                            () -> stray(
                                    entry.offset(), () -> unknown(entry.name().text())));
        }
    }

    private void known(Scope scope, Node.Entry entry, boolean repeated) {
        if (scope == Scope.VARIABLES) {
            stray(entry.offset(), () -> "\"variables\" counts only inside a namespace block.");
        } else if (!vocabulary.has(scope)) {
            stray(entry.offset(), () -> vocabulary.lacks(scope));
        } else if (entry.keys().size() > (scope.named() ? 2 : 1)) {
            stray(entry.offset(), () -> tooManyLabels(scope));
        } else if (repeated && !scope.named()) {
            stray(entry.offset(), () -> scope.key() + " is repeated, and only its last \"policy\" counts.");
        } else if (repeated && !entry.name().text().equals(scope.key())) {
            stray(entry.offset(), () -> "Write " + scope.key() + " in lower case.");
        }
    }

    private static String tooManyLabels(Scope scope) {
        return scope.named()
                ? scope.key() + " takes one label. In JSON, a block that holds only blocks needs \"policy\": \"\"."
                : scope.key() + " takes no label.";
    }

    private String unknown(String name) {
        return Wording.quote(name) + " is not a block that Nomad knows."
                + Wording.hint(name, scopes().stream().map(Scope::key).toList());
    }

    private void stray(int offset, Supplier<String> message) {
        if (vocabulary.refusesStrayBlocks()) {
            problems.refusal(offset, message);
        } else {
            problems.warning(offset, message);
        }
    }
}
