package dev.nomadacl.testing;

import static java.util.Objects.requireNonNullElse;

import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.Random;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Function;
import java.util.function.Predicate;

/** Ways to pick faults for {@link FaultProxy#faults}. */
public final class Disturb {

    private static final List<Fault> KINDS = List.of(
            Fault.dropReply(),
            Fault.reset(),
            Fault.forwardThenReset(),
            Fault.landLate(Duration.ofMillis(50)),
            Fault.answer(429, "Your IP is issuing too many concurrent connections, please rate limit your calls"),
            Fault.answer(500, "No cluster leader"),
            Fault.answer(500, "rpc error: leadership lost while committing log"),
            Fault.forwardThenAnswer(500, "leadership lost while committing log"),
            Fault.forwardThenAnswer(502, "Bad Gateway"));

    private Disturb() {}

    /** Disturbs about that share of the requests in every way. Two time out, which is as many as a test can wait for. */
    public static Function<Request, Fault> seeded(long seed, double share, Predicate<Request> which) {
        Random random = new Random(seed);
        Queue<Fault> timeOuts = new ConcurrentLinkedQueue<>(List.of(Fault.hold(), Fault.forwardThenHold()));
        return request -> {
            synchronized (random) {
                return which.test(request) && random.nextDouble() < share
                        ? requireNonNullElse(timeOuts.poll(), KINDS.get(random.nextInt(KINDS.size())))
                        : Fault.pass();
            }
        };
    }

    /** The first such requests get these faults, one each. */
    public static Function<Request, Fault> first(Predicate<Request> which, Fault... faults) {
        Queue<Fault> left = new ConcurrentLinkedQueue<>(List.of(faults));
        return request -> which.test(request) ? requireNonNullElse(left.poll(), Fault.pass()) : Fault.pass();
    }

    public static Function<Request, Fault> all(Predicate<Request> which, Fault fault) {
        return request -> which.test(request) ? fault : Fault.pass();
    }

    /** Acts when the nth such request arrives. That one and the later ones wait meanwhile, and then pass. */
    public static Function<Request, Fault> at(int nth, Predicate<Request> which, Runnable action) {
        int[] seen = {0};
        return request -> {
            if (which.test(request)) {
                synchronized (seen) {
                    if (++seen[0] == nth) {
                        action.run();
                    }
                }
            }
            return Fault.pass();
        };
    }

    public static boolean deletes(Request request) {
        return request.method().equals("DELETE");
    }

    public static boolean edits(Request request) {
        return request.method().equals("POST") && request.path().startsWith("/v1/acl/token/");
    }

    public static boolean writes(Request request) {
        return !request.method().equals("GET");
    }
}
