package dev.nomadacl.grants;

import dev.nomadacl.access.Question;
import dev.nomadacl.access.Survey;
import dev.nomadacl.inventory.Inventory;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Token;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.BiConsumer;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/**
 * Every token beside what it holds, in flat lists: a pass over these is several times quicker than looking each token's
 * grants up. A changed token, policy or role is worked out again only for the tokens that it touches.
 */
@Component
public final class Roster {
    /** With more changes waiting than this, they are dropped and the roster starts afresh. */
    private static final int MOST_WAITING = 20_000;

    private record Copy(List<Token> tokens, List<Holding> holdings) {}

    private final Inventory inventory;
    private final Queue<String> changed = new LinkedBlockingQueue<>(MOST_WAITING);
    private final AtomicBoolean behind = new AtomicBoolean(true);
    private final Map<String, Integer> places = new HashMap<>();
    private final List<Token> tokens = new ArrayList<>();
    private final List<Holding> holdings = new ArrayList<>();
    private @Nullable Rulebook readIn;

    Roster(Inventory inventory) {
        this.inventory = inventory;
        inventory.onDifference(difference -> {
            if (difference.kind() == Kind.TOKEN && !changed.offer(difference.id())) {
                behind.set(true);
            }
        });
    }

    /** Expired tokens included. Not for the event loop. */
    public void forEach(Rulebook book, BiConsumer<Token, Holding> action) {
        Copy copy = copy(book);
        for (int place = 0; place < copy.tokens().size(); place++) {
            action.accept(copy.tokens().get(place), copy.holdings().get(place));
        }
    }

    /** The tokens that have not expired and may do it. */
    public List<Token> able(Rulebook book, Question question) {
        Survey survey = new Survey(question);
        Instant now = Instant.now();
        List<Token> able = new ArrayList<>();
        forEach(book, (token, holding) -> {
            if (survey.allows(holding.access()) && !token.expiredAt(now)) {
                able.add(token);
            }
        });
        return able;
    }

    public Usage usage(Rulebook book) {
        Usage usage = new Usage(inventory);
        forEach(book, (token, holding) -> usage.add(holding));
        return usage;
    }

    private synchronized Copy copy(Rulebook book) {
        Rulebook earlier = readIn;
        if (behind.getAndSet(false) || earlier == null || !earlier.vocabulary().equals(book.vocabulary())) {
            List.of(changed, places.keySet(), tokens, holdings).forEach(Collection::clear);
            inventory.tokens().forEach(token -> put(token, book));
        } else if (!earlier.equals(book)) {
            readAgain(book, book.outdates(earlier));
        }
        readIn = book;
        for (String id = changed.poll(); id != null; id = changed.poll()) {
            remove(id);
            Optional.ofNullable(inventory.token(id)).ifPresent(token -> put(token, book));
        }
        return new Copy(new ArrayList<>(tokens), new ArrayList<>(holdings));
    }

    private void readAgain(Rulebook book, Predicate<Holding> outdated) {
        for (int place = 0; place < tokens.size(); place++) {
            if (outdated.test(holdings.get(place))) {
                holdings.set(place, book.holding(tokens.get(place)));
            }
        }
    }

    private void put(Token token, Rulebook book) {
        if (places.putIfAbsent(token.id(), tokens.size()) == null) {
            tokens.add(token);
            holdings.add(book.holding(token));
        }
    }

    /** The last token takes its place, so that the lists have no gaps. */
    private void remove(String id) {
        Integer place = places.remove(id);
        if (place != null) {
            int last = tokens.size() - 1;
            Collections.swap(tokens, place, last);
            Collections.swap(holdings, place, last);
            places.replace(tokens.get(place).id(), place);
            tokens.remove(last);
            holdings.remove(last);
        }
    }
}
