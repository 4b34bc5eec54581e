package dev.nomadacl.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Kind;
import dev.nomadacl.nomad.Listing;
import dev.nomadacl.nomad.Policy;
import java.time.Duration;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Queue;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import org.junit.jupiter.api.Test;

class ShelfTest {

    private final Map<String, AclObject> nomad = new HashMap<>();
    private final Map<String, AclObject> told = new HashMap<>();
    private Shelf shelf = fresh();
    private long index;

    /** Events keep their order and lag, while replies and lists arrive whenever they like. */
    @Property(seed = "1", tries = 2000)
    void endsUpAsNomadIsOnceEveryEventHasArrived(@ForAll long seed) {
        Random random = new Random(seed);
        shelf = fresh();
        Queue<Runnable> events = new ArrayDeque<>();
        List<Runnable> replies = new ArrayList<>();
        for (int step = 0; step < 40; step++) {
            switch (random.nextInt(5)) {
                case 0, 1 -> {
                    Runnable news = write("p" + random.nextInt(3), random.nextBoolean());
                    events.add(news);
                    if (random.nextBoolean()) {
                        replies.add(news);
                    }
                }
                case 2 -> replies.add(list());
                case 3 -> Optional.ofNullable(events.poll()).ifPresent(Runnable::run);
                default -> deliverOne(replies, random);
            }
        }
        events.forEach(Runnable::run);
        while (!replies.isEmpty()) {
            deliverOne(replies, random);
        }
        assertAsInNomad();
    }

    @Property(seed = "2", tries = 2000)
    void endsUpAsNomadIsAfterAListHoweverManyEventsWereLost(@ForAll long seed) {
        Random random = new Random(seed);
        shelf = fresh();
        List<Runnable> late = new ArrayList<>();
        for (int step = 0; step < 20; step++) {
            late.add(list());
            write("p" + random.nextInt(3), random.nextBoolean());
            if (random.nextBoolean()) {
                deliverOne(late, random);
            }
        }
        late.add(list());
        while (!late.isEmpty()) {
            deliverOne(late, random);
        }
        assertAsInNomad();
    }

    @Test
    void letsAListOverruleOlderEventsThatArrivedWhileItWasOnItsWay() {
        List<Runnable> lagging = List.of(write("changed", true), write("deleted", true));
        write("changed", true);
        write("deleted", false);
        Runnable list = list();

        lagging.forEach(Runnable::run);
        list.run();

        assertAsInNomad();
    }

    @Test
    void goesBackInTimeWithARestoredSnapshot() {
        write("kept", true).run();
        Map<String, AclObject> snapshot = Map.copyOf(nomad);
        write("kept", true).run();
        write("newer", true).run();

        nomad.clear();
        nomad.putAll(snapshot);
        index = 1;
        list().run();

        assertAsInNomad();
    }

    @Test
    void showsWhatWasLastKnownOnlyUntilTheFirstList() {
        write("kept", true);
        Policy gone = new Policy("gone", "", "", null, 1, 1);

        assertThat(shelf.recall(gone)).isTrue();
        assertThat(shelf.recall(new Policy("kept", "as stored", "", null, 1, index)))
                .isTrue();
        assertThat(shelf.size()).isEqualTo(2);
        list().run();

        assertThat(shelf.recall(gone)).isFalse();
        assertAsInNomad();
    }

    private Shelf fresh() {
        nomad.clear();
        told.clear();
        return new Shelf(Kind.POLICY, difference -> told.compute(difference.id(), (id, old) -> difference.now()));
    }

    /** Changes Nomad now, and gives the arrival of that news. */
    private Runnable write(String name, boolean exists) {
        long at = ++index;
        if (!exists) {
            nomad.remove(name);
            return () -> shelf.remove(name, at);
        }
        Policy policy = new Policy(name, "", "", null, 1, at);
        nomad.put(name, policy);
        return () -> shelf.put(policy);
    }

    private Runnable list() {
        long askedAt = shelf.now();
        Listing<AclObject> listing = new Listing<>(List.copyOf(nomad.values()), index, Duration.ZERO);
        return () -> shelf.compareWith(listing, askedAt);
    }

    private static void deliverOne(List<Runnable> waiting, Random random) {
        if (!waiting.isEmpty()) {
            waiting.remove(random.nextInt(waiting.size())).run();
        }
    }

    private void assertAsInNomad() {
        assertThat(shelf.all()).containsExactlyInAnyOrderElementsOf(nomad.values());
        assertThat(told).isEqualTo(nomad);
    }
}
