package dev.nomadacl.batch;

import dev.nomadacl.change.Fault;
import dev.nomadacl.text.Words;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A mistake that was filled down a column is shown once, so that it does not bury the others. */
final class RepeatedFaults {
    private static final int MOST_LISTED = 10;

    private RepeatedFaults() {}

    static List<Fault> folded(List<Fault> faults) {
        return faults.stream()
                .collect(Collectors.groupingBy(
                        fault -> new Fault(null, fault.field(), fault.message()),
                        LinkedHashMap::new,
                        Collectors.toList()))
                .values()
                .stream()
                .flatMap(same -> same.size() > MOST_LISTED ? Stream.of(one(same)) : same.stream())
                .toList();
    }

    private static Fault one(List<Fault> same) {
        Fault first = same.get(0);
        return new Fault(
                first.row(),
                first.field(),
                first.message() + " The same goes for " + Words.count(same.size() - 1, "more line") + ", up to line "
                        + same.get(same.size() - 1).row() + ".");
    }
}
