package dev.nomadacl.access;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Nomad's endpoints accept some capabilities in place of others: whoever may submit jobs may also purge them. */
final class StandIns {
    /** Any one of the alternatives will do; each may need several capabilities. */
    private static final Map<String, List<String>> ALTERNATIVES = Map.of(
            "parse-job", List.of("submit-job"),
            "scale-job", List.of("submit-job"),
            "read-job-scaling", List.of("read-job"),
            "list-scaling-policies", List.of("list-jobs read-job"),
            "read-scaling-policy", List.of("list-jobs read-job"),
            "read-logs", List.of("read-fs"),
            "csi-list-volume", List.of("csi-read-volume", "csi-mount-volume", "list-jobs"),
            "csi-read-volume", List.of("csi-mount-volume", "read-job"),
            "deregister-job", List.of("submit-job", "purge-job"),
            "force-periodic-job", List.of("submit-job", "dispatch-job"));

    private static final List<String> PARTS_OF_SUBMIT = TermsBuilder.words(Grammar.PARTS_OF_SUBMIT);

    private StandIns() {}

    /** Each set of capabilities that is enough for an action or level, starting with its own. */
    static List<Long> sufficient(Terms terms, String action) {
        if (!terms.actions().contains(action)) {
            return List.of(terms.granted(terms.levelBits(action)));
        }
        List<String> alternatives =
                ALTERNATIVES.getOrDefault(action, PARTS_OF_SUBMIT.contains(action) ? List.of("submit-job") : List.of());
        return Stream.concat(Stream.of(action), alternatives.stream())
                .map(names -> TermsBuilder.words(names).stream()
                        .mapToLong(terms::actionBit)
                        .sum())
                .toList();
    }
}
