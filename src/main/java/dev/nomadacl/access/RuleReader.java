package dev.nomadacl.access;

import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/** Turns the entries of a policy into rules. */
final class RuleReader {
    private final String policy;
    private final Vocabulary vocabulary;
    private final Problems problems;
    private final Blocks blocks;
    private final List<Rule> rules = new ArrayList<>();
    private final Set<Node.Entry> refusedPaths = new HashSet<>();

    RuleReader(String policy, Vocabulary vocabulary, Problems problems) {
        this.policy = policy;
        this.vocabulary = vocabulary;
        this.problems = problems;
        this.blocks = new Blocks(vocabulary, problems);
    }

    List<Rule> read(List<Node.Entry> entries) {
        TopLevel topLevel = new TopLevel(vocabulary, problems);
        topLevel.reportStrays(entries);
        for (Scope scope : topLevel.scopes()) {
            List<Node.Entry> found = Block.named(entries, scope.key());
            if (scope.named()) {
                found.forEach(entry -> named(scope, entry));
            } else if (!found.isEmpty()) {
                clusterWide(scope, found);
            }
        }
        if (rules.isEmpty() && problems.understood() && !problems.locksOut()) {
            problems.error(0, () -> "There is no rule here. Nomad wants at least one block that it knows.");
        }
        return rules;
    }

    private void clusterWide(Scope scope, List<Node.Entry> repeats) {
        int offset = repeats.get(0).offset();
        Block block = new Block(vocabulary.terms(scope), blocks.merged(repeats), problems);
        add(scope, Label.CLUSTER, block.bits(), offset);
        block.requireLevel(offset);
    }

    private void named(Scope scope, Node.Entry entry) {
        if (scope == Scope.NAMESPACE && entry.labelled()) {
            for (Node.Entry path : checkedPaths(entry)) {
                if (blocks.refusesForNoLabel(path)) {
                    refusedPaths.add(path);
                }
            }
        }
        if (!blocks.refusesForNoLabel(entry)) {
            blocks.labelled(entry).forEach(block -> labelled(scope, block));
        }
    }

    /**
     * Nomad looks for a path without a label by braces alone: in the first variables block between the namespace's
     * braces, whatever stray labels either has, and so even where it would otherwise ignore the path.
     */
    private static List<Node.Entry> checkedPaths(Node.Entry namespace) {
        return Block.named(namespace.braced(), "variables").stream()
                .limit(1)
                .flatMap(variables -> Block.named(variables.braced(), "path").stream())
                .toList();
    }

    private void labelled(Scope scope, Blocks.Labelled block) {
        String name = block.label().text();
        long bits = bits(scope, block);
        if (!scope.acceptsLabel(name)) {
            problems.error(block.label().offset(), () -> scope.badLabel(name));
            return;
        }
        add(scope, Label.of(name, ""), bits, block.offset());
        List<Node.Entry> variables = Block.named(block.entries(), "variables");
        if (scope == Scope.NAMESPACE && !variables.isEmpty()) {
            variables(name, variables);
        }
    }

    private long bits(Scope scope, Blocks.Labelled block) {
        int before = problems.reported();
        long bits = new Block(vocabulary.terms(scope), block.entries(), problems).bits();
        if (bits == 0
                && problems.reported() == before
                && Block.named(block.entries(), "variables").isEmpty()) {
            problems.warning(block.offset(), () -> "This block grants nothing, yet hides any broader one that does.");
        }
        return bits;
    }

    private void variables(String namespace, List<Node.Entry> repeats) {
        Node.Entry first = repeats.get(0);
        if (!vocabulary.has(Scope.VARIABLES)) {
            problems.warning(first.offset(), () -> vocabulary.lacks(Scope.VARIABLES));
            return;
        }
        List<Node.Entry> entries = blocks.merged(repeats);
        Block.warnOfOthers(entries, List.of("path"), problems);
        List<Blocks.Labelled> paths = Block.named(entries, "path").stream()
                .filter(path -> !refusedPaths.contains(path))
                .flatMap(path -> blocks.labelled(path).stream())
                .toList();
        if (paths.isEmpty() && !problems.locksOut()) {
            problems.error(first.offset(), () -> "\"variables\" needs at least one path \"...\" { ... } block.");
        }
        paths.forEach(path -> path(namespace, path));
    }

    private void path(String namespace, Blocks.Labelled block) {
        String path = block.label().text();
        int offset = block.label().offset();
        long bits = bits(Scope.VARIABLES, block);
        if (path.isEmpty() || path.length() > ParsedPolicy.MAX_PATH) {
            problems.error(offset, () -> "A path must have 1 to " + ParsedPolicy.MAX_PATH + " characters.");
        } else if (path.startsWith("/") && vocabulary.refusesLeadingSlash()) {
            problems.lockout(offset, () -> "A path cannot start with /.");
        } else if (path.startsWith("/")) {
            problems.warning(offset, () -> "No variable's path starts with /, and Nomad 1.8.3 and later refuse this.");
        } else if (!Label.reachable(path)) {
            problems.warning(offset, () -> "No variable can match this path. " + Label.PATH_RULE);
        } else {
            add(Scope.VARIABLES, Label.of(namespace, path), bits, block.offset());
        }
    }

    private void add(Scope scope, Label label, long bits, int offset) {
        rules.add(new Rule(policy, scope, label, bits, offset, problems.line(offset)));
    }
}
