package dev.nomadacl.inventory;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.nomad.AclObject;
import dev.nomadacl.nomad.Policy;
import java.util.ArrayList;
import java.util.List;
import java.util.Random;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;

class RowTest {
    @Property(seed = "1", tries = 100)
    void holdsWhatAListWouldWhileItGrowsAndShrinks(@ForAll long seed) {
        Random random = new Random(seed);
        Row row = new Row();
        List<Row.Place> places = new ArrayList<>();
        List<AclObject> expected = new ArrayList<>();

        for (int step = 0; step < 600; step++) {
            Policy policy = new Policy("p" + step, "", "", null, step, step);
            int at = random.nextInt(places.size() + 1);
            if (at == places.size() || random.nextInt(600) > step + 100) {
                places.add(row.add(policy));
                expected.add(policy);
            } else if (random.nextInt(4) == 0) {
                row.set(places.get(at), policy);
                expected.set(at, policy);
            } else {
                row.remove(places.remove(at));
                expected.remove(at);
            }
            assertThat(row.stream().toList()).isEqualTo(expected);
        }
    }
}
