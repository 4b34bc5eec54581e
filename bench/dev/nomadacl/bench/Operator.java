package dev.nomadacl.bench;

import dev.nomadacl.testing.Api;
import dev.nomadacl.testing.WebUser;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.SplittableRandom;
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import java.util.stream.Stream;

/** One person with a token and a session of their own, who opens a page, thinks, and opens another. */
final class Operator {
    static final String HABITS =
            "Each thinks for 1 to 5 seconds between pages. Of ten pages, three are the list, two a search, two a token, one the audit log, and two the batch, which asks for itself every 400 ms while it is open.";
    static final String LIST = "The token list, with searches";

    /** @param error empty if the page came */
    record Request(String page, double millis, String error) {}

    private final WebUser user;
    private final List<String> accessors;
    private final SplittableRandom random;
    private final List<Request> requests = new ArrayList<>();

    Operator(Lab lab, int number, List<String> accessors, long seed) {
        String secret = lab.rig().manager("operator-" + number).path("SecretID").asString();
        this.user = WebUser.signedIn(lab.console().address(), secret);
        this.accessors = accessors;
        this.random = new SplittableRandom(seed * 1_000 + number);
    }

    /** Each kind of page once, untimed. */
    void lookAround() {
        Stream.of("/tokens", search(), "/tokens/" + accessors.get(0), "/audit")
                .forEach(path -> user.get(path).expect(200));
    }

    /** Begins at a random moment, so that not all ask at once. */
    void browse(String batch, BooleanSupplier running) {
        Timing.pause(Duration.ofMillis(random.nextInt(3_000)));
        while (running.getAsBoolean()) {
            Duration thinking = Duration.ofMillis(random.nextInt(1_000, 5_000));
            int choice = random.nextInt(10);
            if (choice < 2) {
                watch(batch, Instant.now().plus(thinking), running);
            } else {
                open(choice);
                Timing.pause(thinking);
            }
        }
    }

    List<Request> requests() {
        return requests;
    }

    private void open(int choice) {
        switch (choice) {
            case 2, 3, 4 -> get(LIST, "/tokens?page=" + random.nextInt(1, 4));
            case 5, 6 -> get(LIST, search());
            case 7, 8 -> {
                String page = "/tokens/" + Fleet.any(accessors, random);
                get("A token's page, and its access", page);
                get("A token's page, and its access", page + "/access");
            }
            default -> get("The audit log", "/audit");
        }
    }

    private String search() {
        return "/tokens?"
                + (random.nextBoolean()
                        ? Fleet.any(ScaleBench.SEARCHES, random)
                        : "q=runner-" + random.nextInt(10_000));
    }

    private void watch(String batch, Instant until, BooleanSupplier running) {
        while (running.getAsBoolean() && Instant.now().isBefore(until)) {
            time("The batch's progress, held back for 400 ms", () -> Creation.poll(user, "/batches/" + batch));
        }
    }

    private void get(String page, String path) {
        time(page, () -> user.get(path));
    }

    private void time(String page, Supplier<Api.Reply> request) {
        Timing.Timed<String> error = Timing.timed(() -> {
            try {
                int status = request.get().status();
                return status == 200 ? "" : "status " + status;
            } catch (UncheckedIOException e) {
                return e.getMessage();
            }
        });
        requests.add(new Request(page, error.millis(), error.result()));
    }
}
