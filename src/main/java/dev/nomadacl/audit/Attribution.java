package dev.nomadacl.audit;

import dev.nomadacl.signin.Caller;
import dev.nomadacl.signin.Origin;
import org.jspecify.annotations.Nullable;
import reactor.util.context.Context;

/** Whom and what an event is put down to. In a Reactor context, it also labels the Nomad calls that fail there. */
public record Attribution(
        Source source,
        @Nullable Actor actor,
        @Nullable String operationId,
        @Nullable String batchId) {
    public static final Attribution CONSOLE = new Attribution(Source.CONSOLE, null, null, null);
    public static final Attribution OUTSIDE = new Attribution(Source.OUTSIDE, null, null, null);

    public static Attribution to(Caller caller) {
        Actor actor = new Actor(
                caller.token().id(), caller.token().name(), caller.origin().address());
        return new Attribution(sourceOf(caller.origin()), actor, null, null);
    }

    static Attribution to(Origin origin) {
        return new Attribution(sourceOf(origin), new Actor(null, null, origin.address()), null, null);
    }

    public Attribution inOperation(String id) {
        return new Attribution(source, actor, id, batchId);
    }

    /** The batch's start is the attempt for all that it does, so its id is the operation's too. */
    public Attribution inBatch(String id) {
        return new Attribution(source, actor, id, id);
    }

    public Context asContext() {
        return Context.of(Attribution.class, this);
    }

    private static Source sourceOf(Origin origin) {
        return origin.api() ? Source.API : Source.UI;
    }
}
