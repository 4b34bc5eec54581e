package dev.nomadacl.change.run;

import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Failure;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.audit.Target;
import dev.nomadacl.change.ledger.Change;
import dev.nomadacl.change.plan.Task;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.NomadException;
import java.util.List;
import java.util.stream.Stream;

/** What has become of an item, with the changes and other events to store along with it. */
record Result(Item item, List<Change> changes, List<Entry> events) {
    private static final int MOST_DOUBTS = 8;

    static Result of(Item item, Change... changes) {
        return new Result(item, List.of(changes), List.of());
    }

    static Result notSent(Item item) {
        return of(item.in(Item.State.PENDING, null));
    }

    /** It was sent with no clear answer, and Nomad shows no trace of it. */
    static Result notApplied(Batch batch, Item item) {
        Item doubted = item.doubtedOnceMore();
        return doubted.doubts() < MOST_DOUBTS
                ? notSent(doubted)
                : failed(
                        batch,
                        doubted,
                        Failure.of("Nomad gave no clear answer " + MOST_DOUBTS + " times, and did not apply it."));
    }

    static Result failed(Batch batch, Item item, Failure why) {
        return ended(batch, item.in(Item.State.FAILED, why.message()), Outcome.FAILURE, why);
    }

    static Result denied(Batch batch, Item item, String why) {
        return ended(batch, item.in(Item.State.FAILED, why), Outcome.DENIED, Failure.of(why));
    }

    static Result unknown(Batch batch, Item item, String why) {
        return ended(batch, item.in(Item.State.UNKNOWN, why), Outcome.UNKNOWN, Failure.of(why));
    }

    /** Nomad said no. If that was to the operator's token rather than to this item, the whole batch stops. */
    static Result refused(Run run, Item item, NomadException refusal) {
        if (refusal.why() == NomadException.Cause.DENIED) {
            run.stop(
                    Batch.State.INTERRUPTED,
                    "Nomad no longer accepts the token that this batch ran with: " + refusal.nomadMessage());
            return notSent(item);
        }
        return failed(run.batch(), item, Failure.of(refusal));
    }

    static Entry eventAbout(Batch batch, Task task, Outcome outcome) {
        return Entry.of(batch.action().auditAction(), outcome, batch.runBy())
                .on(new Target(
                        Kind.TOKEN.label(),
                        task.subject(),
                        task.spec().name(),
                        task.spec().region()))
                .because(batch.reason());
    }

    private static Result ended(Batch batch, Item item, Outcome outcome, Failure why) {
        return new Result(
                item, List.of(), List.of(eventAbout(batch, item.task(), outcome).failing(why)));
    }

    Result with(Change... more) {
        return new Result(item, Stream.concat(changes.stream(), Stream.of(more)).toList(), events);
    }
}
