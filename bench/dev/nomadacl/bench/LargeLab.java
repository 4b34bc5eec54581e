package dev.nomadacl.bench;

import static java.util.Objects.requireNonNull;
import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.NomadAdmin;
import dev.nomadacl.text.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * 100,000 tokens, 500 policies, 100 roles and 1,000,000 events, with the console in a heap of 256 MB. It is filled when a
 * part first asks for it, and the parts that follow share it.
 */
final class LargeLab implements AutoCloseable {
    private static final int TOKENS = 100_000;
    private static final int EVENTS = 1_000_000;

    private final Options options;
    private @Nullable Lab lab;
    private List<String> accessors = List.of();

    LargeLab(Options options) {
        this.options = options;
    }

    Options options() {
        return options;
    }

    /** With the console running and idle, even if it has ended in an earlier part. */
    Lab ready(Report report) {
        if (lab == null) {
            lab = new Lab(options, 500, 100);
            double millis = Timing.millis(() -> fill(requireNonNull(lab), report));
            report.say("Filling the large cluster and its log took " + Report.seconds(millis) + " of this part.");
        } else {
            assertThat(accessors)
                    .as("the tokens of the large cluster, which failed to fill")
                    .isNotEmpty();
            if (!lab.isRunning() || !lab.hasSmallHeap()) {
                lab.start(Lab.SMALL_HEAP);
            }
            lab.awaitIdle();
        }
        report.say(Words.count(
                        lab.api()
                                .get("/tokens?limit=1")
                                .expect(200)
                                .json()
                                .path("total")
                                .asInt(),
                        "token") + " and " + Words.count(History.length(lab), "event") + ", in `-Xmx256m`.");
        return lab;
    }

    List<String> accessors() {
        return accessors;
    }

    /** Prints how long Nomad's own search takes, and gives the milliseconds. */
    double filterQuery(Report report) {
        NomadAdmin admin = requireNonNull(lab).rig().admin();
        String filter = "/v1/acl/tokens?filter=" + Api.encode("Name matches \"worker-777\"");
        double millis = Timing.medianMillis(
                7, () -> assertThat(admin.call("GET", filter, null).status()).isEqualTo(200));
        report.row("Nomad's own `filter` query, idle", Report.ms(millis));
        return millis;
    }

    /** The making of each token is one of the events. */
    private void fill(Lab empty, Report report) {
        int tokens = options.scaled(TOKENS);
        History.write(empty, options.scaled(EVENTS) - tokens);
        List<String> made = empty.bare().create(BareClient.bodies(empty.fleet().tokens(0, tokens)));
        report.say("A start that had to record all tokens as made while it was down took "
                + Report.seconds(empty.start(Lab.SMALL_HEAP)) + ".");
        empty.awaitIdle();
        accessors = made;
    }

    @Override
    public void close() {
        Lab closing = lab;
        lab = null;
        if (closing != null) {
            closing.close();
        }
    }
}
