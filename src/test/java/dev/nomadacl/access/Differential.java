package dev.nomadacl.access;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.NomadAdmin;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Puts random policies, roles and tokens on a server, and holds our answers against those of real requests. */
final class Differential {
    record Outcome(String asked, boolean ours, boolean nomads) {}

    private final Vocabulary vocabulary;
    private final NomadAdmin nomad;
    private final Random random = new Random(20_240_611);
    private final RandomPolicies dice;
    private final Map<String, String> rules = new TreeMap<>();
    private final Map<String, ParsedPolicy> policies = new TreeMap<>();
    private final Map<String, List<String>> roles = new TreeMap<>();

    Differential(Vocabulary vocabulary, NomadAdmin nomad) {
        this.vocabulary = vocabulary;
        this.nomad = nomad;
        this.dice = new RandomPolicies(vocabulary, random);
    }

    List<Outcome> run(int tokens, int probesEach) {
        createVariables();
        IntStream.range(0, 80).forEach(number -> createPolicy("random-" + number));
        IntStream.range(0, 15).forEach(number -> createRole("role-" + number));
        List<Outcome> outcomes = new ArrayList<>();
        for (int i = 0; i < tokens; i++) {
            outcomes.addAll(probeNewToken(probesEach));
        }
        return outcomes;
    }

    private void createVariables() {
        for (String name : RandomPolicies.NAMES) {
            assertThat(nomad.call("POST", "/v1/namespace/" + name, Map.of("Name", name))
                            .status())
                    .isEqualTo(200);
            for (String path : RandomPolicies.PATHS) {
                var reply =
                        nomad.call("PUT", "/v1/var/" + path + "?namespace=" + name, Map.of("Items", Map.of("k", "v")));
                assertThat(reply.status()).as(reply.toString()).isEqualTo(200);
            }
        }
    }

    private void createPolicy(String name) {
        rules.put(name, dice.rules());
        nomad.createPolicy(name, rules.get(name));
        policies.put(name, ParsedPolicy.parse(vocabulary, name, rules.get(name)));
    }

    private void createRole(String name) {
        roles.put(name, some(policies.keySet(), 1 + random.nextInt(2)));
        nomad.createRole(name, roles.get(name).toArray(String[]::new));
    }

    private List<Outcome> probeNewToken(int count) {
        List<String> own = some(policies.keySet(), random.nextInt(4));
        List<String> held = some(roles.keySet(), random.nextInt(3));
        NomadAdmin caller = nomad.as(nomad.createToken(Map.of(
                        "Type", "client",
                        "Policies",
                                Stream.concat(own.stream(), Stream.of("missing"))
                                        .toList(),
                        "Roles", held.stream().map(role -> Map.of("Name", role)).toList()))
                .path("SecretID")
                .asString());
        List<String> all = Stream.concat(own.stream(), held.stream().flatMap(role -> roles.get(role).stream()))
                .toList();
        Access access = Access.of(vocabulary, all.stream().map(policies::get).toList());
        String described = all.stream().map(rules::get).collect(Collectors.joining("---\n"));
        List<Probe> probes = Probe.on(vocabulary);
        return Stream.generate(() -> probe(dice.pick(probes), caller, access, described))
                .limit(count)
                .toList();
    }

    private Outcome probe(Probe probe, NomadAdmin caller, Access access, String described) {
        String name = dice.pick(RandomPolicies.NAMES);
        String path = dice.pick(RandomPolicies.PATHS);
        Question question = Question.of(vocabulary, probe.scope().key(), name, path, probe.capability());
        boolean ours = access.check(question).allowed();
        boolean nomads = probe.passes(caller, name, path);
        return new Outcome(question + (ours == nomads ? "" : " with\n" + described), ours, nomads);
    }

    private List<String> some(Set<String> names, int count) {
        return Stream.generate(() -> dice.pick(List.copyOf(names)))
                .limit(count)
                .distinct()
                .toList();
    }
}
