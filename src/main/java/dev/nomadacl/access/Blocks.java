package dev.nomadacl.access;

import java.util.ArrayList;
import java.util.List;

/** Finds the blocks that entries stand for, in all the shapes that Nomad takes. */
final class Blocks {
    /** A block and the label that it applies to. */
    record Labelled(int offset, Node.Word label, List<Node.Entry> entries) {}

    private final Vocabulary vocabulary;
    private final Problems problems;

    Blocks(Vocabulary vocabulary, Problems problems) {
        this.vocabulary = vocabulary;
        this.problems = problems;
    }

    /** The contents of a block that takes no label. Repeats add to it, and a label counts as a nested block. */
    List<Node.Entry> merged(List<Node.Entry> repeats) {
        List<Node.Entry> entries = new ArrayList<>();
        repeats.stream().filter(Node.Entry::labelled).forEach(entry -> entries.add(entry.inner()));
        repeats.stream().filter(entry -> !entry.labelled()).forEach(entry -> entries.addAll(body(entry)));
        return entries;
    }

    /** Reports the block if it has no label and this Nomad insists on one. */
    boolean refusesForNoLabel(Node.Entry entry) {
        boolean refused = !entry.labelled() && vocabulary.requiresLabels();
        if (refused) {
            problems.lockout(entry.offset(), () -> needsLabel(entry));
        }
        return refused;
    }

    /** Where it lets a label be missing, Nomad takes the name of each entry in the block for one. */
    List<Labelled> labelled(Node.Entry entry) {
        if (entry.labelled()) {
            return List.of(withLabel(entry.offset(), entry.inner()));
        }
        if (entry.value() instanceof Node.Items list && list.items().isEmpty()) {
            return List.of();
        }
        problems.warning(
                entry.offset(), () -> needsLabel(entry) + " This Nomad takes each name inside it for a label.");
        return body(entry).stream()
                .map(inner -> withLabel(inner.offset(), inner))
                .toList();
    }

    private static String needsLabel(Node.Entry entry) {
        return entry.name().text() + " needs a label, as in " + entry.name().text() + " \"name\" { ... }.";
    }

    private Labelled withLabel(int offset, Node.Entry entry) {
        if (entry.keys().size() == 2) {
            return new Labelled(offset, entry.name(), List.of(entry.inner()));
        }
        if (entry.labelled()) {
            problems.warning(
                    entry.inner().offset(),
                    () -> "Nomad skips " + Wording.quote(entry.inner().name().text()) + " and the names after it, and"
                            + " applies what is inside them to "
                            + Wording.quote(entry.name().text())
                            + ". In JSON, add \"policy\": \"\" beside it.");
        }
        return new Labelled(offset, entry.name(), entry.value() instanceof Node.Word ? List.of(entry) : body(entry));
    }

    private List<Node.Entry> body(Node.Entry entry) {
        if (entry.value() instanceof Node.Body body) {
            return body.entries();
        }
        problems.error(entry.offset(), () -> Wording.quote(entry.name().text()) + " must be a block in braces.");
        return List.of();
    }
}
