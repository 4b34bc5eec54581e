package dev.nomadacl.access;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
import java.util.stream.Collectors;

/** Turns rows into HCL that the server accepts and that means what the rows say, or else into messages. */
public final class PolicyBuilder {
    private final Vocabulary vocabulary;
    private final List<Draft.Message> messages = new ArrayList<>();
    private final Map<String, Integer> rowOfNamespace = new HashMap<>();
    private int number;

    private PolicyBuilder(Vocabulary vocabulary) {
        this.vocabulary = vocabulary;
    }

    /** Blank rows are skipped. */
    public static Draft build(Vocabulary vocabulary, List<BuilderRow> rows) {
        List<Draft.Message> messages = new PolicyBuilder(vocabulary).check(rows);
        if (!messages.isEmpty()) {
            return new Draft("", messages);
        }
        String rules = rows.stream()
                .filter(row -> !row.blank())
                .map(PolicyBuilder::write)
                .collect(Collectors.joining("\n"));
        if (rules.isEmpty()) {
            return refused("Fill in at least one row.");
        }
        return rules.length() > ParsedPolicy.MAX_LENGTH
                ? refused("These rows are too many for one policy.")
                : new Draft(rules, List.of());
    }

    private static Draft refused(String message) {
        return new Draft("", List.of(new Draft.Message(null, null, message)));
    }

    private static String write(BuilderRow row) {
        Map<String, Grant> paths = new LinkedHashMap<>();
        row.variables().forEach(variable -> paths.put(variable.path(), new Grant("", variable.capabilities())));
        String heading = Label.of(row.namespace(), "").heading(Scope.NAMESPACE);
        return HclWriter.block(heading, new Grant(row.level(), row.capabilities()), paths);
    }

    private List<Draft.Message> check(List<BuilderRow> rows) {
        for (BuilderRow row : rows) {
            number++;
            if (!row.blank()) {
                checkNamespace(row.namespace());
                checkGrant(row);
                checkVariables(row);
            }
        }
        return List.copyOf(messages);
    }

    private void checkNamespace(String namespace) {
        Integer earlier = rowOfNamespace.putIfAbsent(namespace, number);
        if (namespace.isEmpty()) {
            say("namespace", () -> "Name a namespace, or * for all of them.");
        } else if (!Scope.NAMESPACE.acceptsLabel(namespace)) {
            say("namespace", () -> Scope.NAMESPACE.badLabel(namespace));
        } else if (earlier != null) {
            say("namespace", () -> "Row " + earlier + " has this namespace already. Put the two together.");
        }
    }

    private void checkGrant(BuilderRow row) {
        Terms terms = vocabulary.terms(Scope.NAMESPACE);
        if (row.grantsNothing()) {
            say("level", () -> "Choose a level, a capability or a variable path.");
        } else if (!row.level().isEmpty() && !terms.acceptsLevel(row.level())) {
            say("level", () -> terms.badLevel(row.level()));
        }
        Grant grant = new Grant(row.level(), row.capabilities());
        checkCapabilities("capabilities", terms, grant);
        if (Bits.any(grant.bits(terms), Bits.DENY) && row.variables().stream().anyMatch(PolicyBuilder::opens)) {
            say("variables", () -> "A namespace's deny does not cover its variables: these paths would stay open.");
        }
    }

    private static boolean opens(BuilderRow.VariablePath variable) {
        return !variable.capabilities().contains("deny");
    }

    private void checkVariables(BuilderRow row) {
        if (!row.variables().isEmpty() && !vocabulary.has(Scope.VARIABLES)) {
            say("variables", () -> vocabulary.lacks(Scope.VARIABLES));
            return;
        }
        Set<String> seen = new HashSet<>();
        for (BuilderRow.VariablePath variable : row.variables()) {
            pathFault(variable, !seen.add(variable.path())).ifPresent(fault -> say("variables", () -> fault));
            checkCapabilities("variables", vocabulary.terms(Scope.VARIABLES), new Grant("", variable.capabilities()));
        }
    }

    private static Optional<String> pathFault(BuilderRow.VariablePath variable, boolean repeated) {
        String path = variable.path();
        if (path.isEmpty() || path.startsWith("/")) {
            return Optional.of("Give a variable path without a leading /, or * for all of them.");
        }
        if (path.length() > ParsedPolicy.MAX_PATH || !Label.reachable(path)) {
            return Optional.of("No variable can match " + Wording.quote(path) + ". " + Label.PATH_RULE);
        }
        if (variable.capabilities().isEmpty()) {
            return Optional.of("Choose a capability for " + Wording.quote(path) + ".");
        }
        return repeated ? Optional.of(Wording.quote(path) + " is in this row twice.") : Optional.empty();
    }

    private void checkCapabilities(String field, Terms terms, Grant grant) {
        grant.capabilities().stream()
                .filter(capability -> !terms.acceptsCapability(capability))
                .forEach(capability -> say(field, () -> terms.badCapability(capability, terms.capabilities())));
        long bits = grant.bits(terms);
        if (Bits.any(bits, Bits.DENY) && Bits.any(bits, Bits.CAPABILITIES)) {
            say(field, () -> "A deny cancels everything beside it. Choose either the deny or the rest.");
        }
    }

    private void say(String field, Supplier<String> message) {
        if (messages.size() < Problems.MOST_OF_A_SEVERITY) {
            messages.add(new Draft.Message(number, field, message.get()));
        }
    }
}
