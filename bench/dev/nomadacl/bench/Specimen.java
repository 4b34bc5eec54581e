package dev.nomadacl.bench;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.WebUser;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** A cluster whose every dimension is a multiple of the usual, with a running console and something for each route to show. */
final class Specimen implements AutoCloseable {
    private static final int TOKENS = 5_000;
    private static final int POLICIES = 50;
    private static final int ROLES = 20;
    private static final int METHODS = 3;
    private static final int BATCHES = 20;
    private static final int BATCH_SIZE = 1_000;
    private static final int EVENTS = 20_000;
    private static final int VERSIONS = 5;
    private static final int FILE_ROWS = 5_000;

    private final Options options;
    private final int times;
    private final Lab lab;

    /** What the samples' requests are made of, and whom they ask. */
    record Filled(Lab lab, Api api, WebUser user, Map<String, String> names, List<String> batchAccessors, String file) {
        /** Puts the value of each name in the place of {@code <name>}. */
        String spelledOut(String text) {
            return Pattern.compile("<(\\w+)>")
                    .matcher(text)
                    .replaceAll(name -> Matcher.quoteReplacement(requireNonNull(names.get(name.group(1)))));
        }
    }

    Specimen(Options options, int times) {
        this.options = options;
        this.times = times;
        this.lab = new Lab(options, POLICIES * times, ROLES * times);
    }

    String size() {
        return "%,d tokens, %,d policies, %,d roles, %,d auth methods, a binding rule for each policy and role, %,d batches, one of them of %,d tokens, about %,d events, %,d versions of one policy, and a file of %,d rows"
                .formatted(
                        scaled(TOKENS),
                        POLICIES * times,
                        ROLES * times,
                        METHODS * times,
                        scaled(BATCHES),
                        scaled(BATCH_SIZE),
                        scaled(EVENTS),
                        VERSIONS * times,
                        scaled(FILE_ROWS));
    }

    Filled fill() {
        lab.bare().create(BareClient.bodies(lab.fleet().tokens(0, scaled(TOKENS) - scaled(BATCH_SIZE))));
        List<String> rules = SignOn.create(lab.rig(), METHODS * times, ROLES * times, POLICIES * times);
        History.write(lab, scaled(EVENTS));
        lab.start();
        Api api = lab.api();
        String beforeBatches = Instant.now().toString();
        IntStream.range(1, scaled(BATCHES))
                .mapToObj(n -> api.start(Wish.json(lab.fleet().tokens(-n, 1))))
                .toList()
                .forEach(lab::awaitSuccess);
        IntStream.range(0, VERSIONS * times)
                .forEach(n -> api.call("PATCH", "/policies/policy-7", Map.of("description", "Version " + n))
                        .expect(200));
        String batch = lab.run(Wish.json(lab.fleet().tokens(1, scaled(BATCH_SIZE))));
        List<String> accessors = Creation.download(lab, batch, scaled(BATCH_SIZE));
        Map<String, String> names = Map.of(
                "token", accessors.get(0),
                "secret",
                        lab.rig()
                                .admin()
                                .token(accessors.get(0))
                                .path("SecretID")
                                .asString(),
                "batch", batch,
                "event", String.valueOf(History.length(lab) / 2),
                "version",
                        api.get("/policies/policy-7/versions")
                                .expect(200)
                                .json()
                                .at("/items/1/id")
                                .asString(),
                "roleId", api.get("/roles/role-7").expect(200).json().path("id").asString(),
                "rule", rules.get(1),
                "past", beforeBatches);
        return new Filled(
                lab, api, lab.signIn(), names, accessors, Wish.csv(lab.fleet().tokens(2, scaled(FILE_ROWS))));
    }

    private int scaled(int usual) {
        return options.scaled(usual) * times;
    }

    @Override
    public void close() {
        lab.close();
    }
}
