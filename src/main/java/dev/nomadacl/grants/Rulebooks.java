package dev.nomadacl.grants;

import dev.nomadacl.access.Vocabulary;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.inventory.InventorySync;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.text.Version;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;
import reactor.core.publisher.Mono;
import reactor.core.scheduler.Schedulers;

/** Keeps the current {@link Rulebook}. A change of tokens leaves it standing, and a changed policy alone is parsed again. */
@Component
public final class Rulebooks {
    private record Edition(Version version, long policies, long roles) {}

    private record Kept(Edition edition, Rulebook book) {}

    private final Inventory inventory;
    private final InventorySync sync;
    private @Nullable Kept kept;

    Rulebooks(Inventory inventory, InventorySync sync) {
        this.inventory = inventory;
        this.sync = sync;
    }

    /** Does the work away from the event loop. */
    public <T> Mono<T> read(Function<Rulebook, T> work) {
        return Mono.fromSupplier(() -> work.apply(current())).subscribeOn(Schedulers.boundedElastic());
    }

    /** As {@link #read}, once the inventory shows all that Nomad has now. Without Nomad, what was last seen has to do. */
    public <T> Mono<T> readFresh(Caller caller, Function<Rulebook, T> work) {
        Mono<Void> caughtUp = caller.live()
                ? Mono.when(sync.catchUp(Kind.TOKEN), sync.catchUp(Kind.POLICY), sync.catchUp(Kind.ROLE))
                : Mono.empty();
        return caughtUp.then(read(work));
    }

    /** As {@link #readFresh}, for work that also looks at objects of this kind and at what they link to. */
    public <T> Mono<T> readFresh(Kind kind, Caller caller, Function<Rulebook, T> work) {
        Mono<Void> caughtUp = caller.live() && kind.isForLogins()
                ? Mono.when(sync.cluster(), sync.catchUp(Kind.AUTH_METHOD), sync.catchUp(Kind.BINDING_RULE))
                : Mono.empty();
        return caughtUp.then(readFresh(caller, work));
    }

    /** For code that is off the event loop already. */
    public synchronized Rulebook current() {
        Edition now = new Edition(
                inventory.cluster().version(), inventory.revision(Kind.POLICY), inventory.revision(Kind.ROLE));
        Kept old = kept;
        if (old != null && old.edition().equals(now)) {
            old.book().tidy(inventory.count(Kind.TOKEN));
            return old.book();
        }
        Rulebook earlier = old != null && old.edition().version().equals(now.version()) ? old.book() : null;
        Vocabulary vocabulary = earlier == null ? Vocabulary.of(now.version()) : earlier.vocabulary();
        Rulebook book = new Rulebook(vocabulary, inventory.policies(), inventory.roles(), earlier);
        kept = new Kept(now, book);
        return book;
    }
}
