package dev.nomadacl.change.run;

import dev.nomadacl.change.Throttle;
import dev.nomadacl.nomad.NomadException;
import dev.nomadacl.nomad.Retries;
import java.util.function.Supplier;
import reactor.core.publisher.Mono;
import reactor.util.retry.Retry;

/** One kind of call that an item can need. */
interface Step {
    Retry WHILE_NOT_APPLIED =
            Retry.indefinitely().filter(error -> error instanceof NomadException failure && failure.isPassing());

    /** Empty if the call may or may not have been applied. The item then stays as it is until it is settled. */
    Mono<Result> send(Run run, Item item);

    /** A call that Nomad has not applied is sent again, as fast as the throttle allows, while the item is cleared. */
    static <T> Mono<T> paced(Throttle throttle, Run run, Item item, Supplier<Mono<T>> call) {
        Mono<T> once = throttle.shared(() -> run.maySend(item) ? call.get() : Mono.<T>empty());
        return Retries.lazily(Retries.lazily(once, WHILE_NOT_APPLIED), NomadException.ONCE_IF_DENIED);
    }

    static Mono<Result> afterFailure(Run run, Item item, NomadException failure) {
        return failure.mayHaveApplied() ? Mono.empty() : Mono.just(Result.refused(run, item, failure));
    }
}
