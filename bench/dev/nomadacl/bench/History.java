package dev.nomadacl.bench;

import dev.nomadacl.audit.Actor;
import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Failure;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.audit.Source;
import dev.nomadacl.audit.Target;
import dev.nomadacl.change.ledger.Descriptions;
import dev.nomadacl.testing.Events;
import dev.nomadacl.testing.Rig;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.UUID;

/** A made-up past for the audit log. */
final class History {
    private History() {}

    /** Through the console's own writer, in this JVM, which also indexes what it wrote. The jar must not be running. */
    static void write(Lab lab, int events) {
        // Keeps its checkpoints out of the report. The jar does not see this.
        System.setProperty("logging.level.dev.nomadacl.audit.proof", "warn");
        Rig rig = lab.rig().start();
        Random random = new Random(events);
        Events.write(rig.console(), events, n -> entry(n, random));
        rig.api().get("/audit").expect(200);
        rig.stop();
    }

    static int length(Lab lab) {
        return lab.api()
                .get("/audit?limit=1&views=true")
                .expect(200)
                .json()
                .at("/items/0/seq")
                .asInt();
    }

    /** Of every 2,000 events, half are one batch and half are an everyday mixture. */
    private static Entry entry(int n, Random random) {
        int block = n / 2_000;
        boolean inBatch = n % 2_000 < 1_000;
        int person = inBatch ? block % 20 : random.nextInt(20);
        Attribution by = new Attribution(
                Source.UI,
                new Actor(new UUID(0, person).toString(), "person-" + person, "10.0.0." + person),
                null,
                null);
        Target token =
                new Target("token", new UUID(random.nextLong(), random.nextLong()).toString(), "worker-" + n, "global");
        Object state = new Descriptions.TokenState(
                "worker-" + n,
                "client",
                List.of("deploy"),
                List.of(),
                false,
                "global",
                Instant.now(),
                null,
                "platform",
                null,
                null);
        return switch (inBatch ? -1 : random.nextInt(10)) {
            case -1 ->
                Entry.success("token.create", by.inBatch("batch-" + block))
                        .on(token)
                        .because("Quarterly rotation")
                        .with(state);
            case 0 ->
                Entry.of("nomad.error", Outcome.FAILURE, Attribution.CONSOLE)
                        .failing(new Failure(500, "GET", "/v1/acl/tokens", "No cluster leader"));
            case 1 ->
                Entry.success("policy.update", by)
                        .on(new Target("policy", "deploy", "deploy", null))
                        .changing(Map.of("rules", "a"), Map.of("rules", "b"));
            case 2, 3 -> Entry.success("token.revoke", by).on(token).changing(state, null);
            case 4, 5 ->
                Entry.success("token.create", Attribution.OUTSIDE).on(token).with(state);
            default -> Entry.success("token.view", by).on(token);
        };
    }
}
