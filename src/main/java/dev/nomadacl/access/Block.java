package dev.nomadacl.access;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Reads the attributes of one block, and reports the entries that Nomad would refuse or pass over. */
final class Block {
    private final Terms terms;
    private final List<Node.Entry> entries;
    private final Problems problems;

    Block(Terms terms, List<Node.Entry> entries, Problems problems) {
        this.terms = terms;
        this.entries = entries;
        this.problems = problems;
    }

    static List<Node.Entry> named(List<Node.Entry> entries, String name) {
        return entries.stream().filter(entry -> entry.name().is(name)).toList();
    }

    static void warnOfOthers(List<Node.Entry> entries, List<String> known, Problems problems) {
        for (Node.Entry entry : entries) {
            if (known.stream().noneMatch(entry.name()::is)) {
                String name = entry.name().text();
                problems.warning(
                        entry.offset(),
                        () -> "Nomad ignores " + Wording.quote(name) + " here." + Wording.hint(name, known));
            }
        }
    }

    long bits() {
        List<String> known = new ArrayList<>();
        long bits = 0;
        if (terms.scope() != Scope.VARIABLES) {
            known.add("policy");
            bits |= level().map(this::levelBits).orElse(0L);
        }
        if (terms.hasCapabilities()) {
            known.add("capabilities");
            bits |= capabilities();
        } else {
            terms.capabilitiesComeLater().ifPresent(why -> {
                known.add("capabilities");
                named(entries, "capabilities").forEach(entry -> problems.warning(entry.offset(), () -> why));
            });
        }
        if (terms.scope() == Scope.NAMESPACE) {
            known.add("variables");
        }
        warnOfOthers(entries, known, problems);
        return bits;
    }

    /** Node and the like have nothing but a level, and must have that. */
    void requireLevel(int offset) {
        if (!terms.hasCapabilities() && lastLevel().isEmpty()) {
            problems.error(offset, () -> terms.scope().key() + " needs a level, such as policy = \"read\".");
        }
    }

    private Optional<Node.Word> level() {
        List<Node.Entry> levels = named(entries, "policy");
        for (int i = 0; i < levels.size(); i++) {
            Node.Entry level = levels.get(i);
            if (!(level.value() instanceof Node.Word word) || level.labelled()) {
                problems.error(level.offset(), () -> "\"policy\" takes one level, such as \"read\".");
            } else if (i < levels.size() - 1) {
                problems.warning(
                        level.offset(),
                        () -> Wording.quote(word.text()) + " has no effect: a later \"policy\" replaces it.");
            }
        }
        return lastLevel();
    }

    private Optional<Node.Word> lastLevel() {
        return named(entries, "policy").stream()
                .flatMap(entry -> entry.value() instanceof Node.Word word ? Stream.of(word) : Stream.empty())
                .reduce((earlier, later) -> later)
                .filter(word -> !word.text().isEmpty());
    }

    private long levelBits(Node.Word level) {
        long bits = terms.levelBits(level.text());
        if (!terms.acceptsLevel(level.text())) {
            problems.error(level.offset(), () -> terms.badLevel(level.text()));
        } else if (!terms.levels().contains(level.text())) {
            problems.warning(
                    level.offset(),
                    () -> Wording.quote(level.text()) + " grants nothing on "
                            + terms.scope().key()
                            + (bits == 0
                                    ? "."
                                    : ", and cancels what other policies grant. The highest level is \"read\"."));
        }
        return bits;
    }

    private long capabilities() {
        long bits = 0;
        for (Node.Entry entry : named(entries, "capabilities")) {
            for (Node item : items(entry)) {
                bits |= capabilityBits(item);
            }
        }
        return bits;
    }

    private List<Node> items(Node.Entry entry) {
        if (!entry.labelled() && entry.value() instanceof Node.Items list) {
            return list.items();
        }
        if (entry.labelled()
                || !(entry.value() instanceof Node.Body body && body.entries().isEmpty())) {
            problems.error(entry.offset(), () -> "\"capabilities\" takes a list in square brackets.");
        }
        return List.of();
    }

    private long capabilityBits(Node item) {
        if (!(item instanceof Node.Word word)) {
            problems.error(item.offset(), () -> "A capability is a name in double quotes.");
            return 0;
        }
        if (!terms.acceptsCapability(word.text())) {
            problems.error(word.offset(), () -> terms.badCapability(word.text(), terms.capabilities()));
        }
        return terms.capabilityBits(word.text());
    }
}
