package dev.nomadacl.access;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;

/** What a policy says under each heading, from Nomad's {@code RulesJSON} or from our reading, in one form. */
final class Meaning {
    private final Map<String, Set<String>> words = new TreeMap<>();

    private Meaning() {}

    static Map<String, Set<String>> ours(Vocabulary vocabulary, ParsedPolicy policy) {
        Meaning meaning = new Meaning();
        for (Scope scope : vocabulary.scopes()) {
            for (Claim claim : policy.table(scope).claims()) {
                Set<String> said = meaning.under(claim.label().heading(scope));
                said.addAll(vocabulary.terms(scope).names(claim.bits()));
                if (Bits.any(claim.bits(), Bits.ANY_DENY)) {
                    said.add("deny");
                }
            }
        }
        return meaning.words;
    }

    static Map<String, Set<String>> nomads(JsonNode rules) {
        Meaning meaning = new Meaning();
        Map.of("Namespaces", "namespace", "NodePools", "node_pool", "HostVolumes", "host_volume")
                .forEach((field, key) -> rules.path(field).forEach(block -> meaning.labelled(key, block)));
        for (String field : List.of("Node", "Agent", "Operator", "Quota", "Plugin", "Sentinel")) {
            if (rules.path(field).isObject()) {
                meaning.clusterWide(field.toLowerCase(Locale.ROOT), rules.path(field));
            }
        }
        return meaning.words;
    }

    private void labelled(String key, JsonNode block) {
        String heading = key + " \"" + block.path("Name").asString() + '"';
        capabilities(heading, block);
        for (JsonNode path : block.path("Variables").path("Paths")) {
            String pattern = path.path("PathSpec").asString();
            // We keep no rule for a path that no variable can have.
            if (pattern.matches("(?!/)[\\w~/*-]+")) {
                capabilities(heading + " path \"" + pattern + '"', path);
            }
        }
    }

    private void clusterWide(String key, JsonNode block) {
        capabilities(key, block);
        String level = block.path("Policy").asString();
        List<String> implied = switch (key.equals("plugin") ? "plugin " + level : level) {
            case "read" -> key.equals("sentinel") ? List.of() : List.of("read");
            case "write" -> key.equals("sentinel") ? List.of() : List.of("read", "write");
            case "plugin list" -> List.of("list");
            case "plugin read" -> List.of("list", "read");
            case "deny", "plugin deny", "plugin write" -> List.of("deny");
            default -> List.of();
        };
        under(key).addAll(implied);
    }

    private void capabilities(String heading, JsonNode block) {
        Set<String> said = under(heading);
        block.path("Capabilities").forEach(capability -> said.add(capability.asString()));
    }

    private Set<String> under(String heading) {
        return words.computeIfAbsent(heading, unused -> new TreeSet<>());
    }

    /** Whether we expect Nomad to refuse to save these rules. */
    static boolean hasErrors(ParsedPolicy policy) {
        return policy.problems().stream().anyMatch(problem -> problem.severity() == Problem.Severity.ERROR);
    }
}
