package dev.nomadacl.bench;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.nomadacl.bench.Timing.Timed;
import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.WebUser;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.function.IntToDoubleFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** The two ways to have the console make tokens, each timed from the first request until the secrets are downloaded. */
final class Creation {

    private static final Pattern DRAFT = Pattern.compile("name=\"draft\" value=\"([^\"]+)\"");

    private Creation() {}

    /** Gives the accessors. */
    static Timed<List<String>> byApi(Lab lab, List<Wish> wishes) {
        String request = Wish.json(wishes);
        return Timing.timed(() -> download(lab, lab.run(request), wishes.size()));
    }

    /** The requests of the pages: upload and preview, start, follow the progress, and download. */
    static Timed<List<String>> byForm(Lab lab, List<Wish> wishes) {
        WebUser user = lab.signIn();
        user.get("/batches/new").expect(200);
        String file = Wish.csv(wishes);
        return Timing.timed(() -> {
            String preview = preview(user, file).expect(200).text();
            String draft =
                    DRAFT.matcher(preview).results().findFirst().orElseThrow().group(1);
            String page = user.post("/batches", "draft=" + draft).expect(303).header("Location");
            await().atMost(Duration.ofMinutes(5))
                    .pollDelay(Duration.ZERO)
                    .pollInterval(Duration.ofMillis(1))
                    .until(() -> !poll(user, page).expect(200).text().contains("id=\"cancel\""));
            return accessorsIn(user.post(page + "/secrets", "format=csv"), wishes.size());
        });
    }

    /** As the page of a running batch asks for itself. The console paces it, by answering late. */
    static Api.Reply poll(WebUser user, String page) {
        return user.get(page, "X-Poll", "true");
    }

    static Api.Reply preview(WebUser user, String file) {
        return user.upload("/batches/new", Map.of("source", "file"), file);
    }

    /** Tokens a second by API, after a round that warms the console. A rest before each lets its background work end. */
    static double warmRate(Lab lab, Options options, int tokens) {
        IntToDoubleFunction round = n -> {
            lab.awaitIdle();
            return byApi(lab, lab.fleet().tokens(n, tokens)).perSecond(tokens);
        };
        byApi(lab, lab.fleet().tokens(0, tokens));
        return Timing.median(IntStream.rangeClosed(1, options.rounds()).mapToDouble(round));
    }

    /** Gives the accessors, and fails unless there are so many, each with a secret. */
    static List<String> download(Lab lab, String batch, int tokens) {
        return accessorsIn(lab.api().post("/batches/" + batch + "/secrets?format=csv", null), tokens);
    }

    private static List<String> accessorsIn(Api.Reply secrets, int tokens) {
        List<String> accessors = secrets.expect(200)
                .text()
                .lines()
                .skip(1)
                .map(line -> line.split(",", -1))
                .filter(cells -> !cells[2].isEmpty())
                .map(cells -> cells[1])
                .toList();
        assertThat(accessors.size()).as("secrets").isEqualTo(tokens);
        return accessors;
    }
}
