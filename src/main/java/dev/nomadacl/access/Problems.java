package dev.nomadacl.access;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Collects what is wrong with one policy, and turns offsets into lines and columns. */
final class Problems {
    static final int MOST_OF_A_SEVERITY = 100;

    private final int[] lineStarts;
    private final List<Problem> errors = new ArrayList<>();
    private final List<Problem> warnings = new ArrayList<>();
    private int reported;
    private boolean understood = true;
    private boolean locksOut;

    Problems(String text) {
        IntStream afterBreaks = IntStream.rangeClosed(1, text.length()).filter(at -> text.charAt(at - 1) == '\n');
        lineStarts = IntStream.concat(IntStream.of(0), afterBreaks).toArray();
    }

    /** No Nomad that we know stores this, so if one has, our reading of it cannot be trusted. */
    void error(int offset, Supplier<String> message) {
        understood = false;
        add(errors, Problem.Severity.ERROR, offset, message);
    }

    /** An older Nomad may have stored this, and this one then refuses every token that holds it. */
    void lockout(int offset, Supplier<String> message) {
        locksOut = true;
        add(errors, Problem.Severity.ERROR, offset, message);
    }

    /** Nomad refuses to save this, but passes over it in a stored policy. */
    void refusal(int offset, Supplier<String> message) {
        add(errors, Problem.Severity.ERROR, offset, message);
    }

    void warning(int offset, Supplier<String> message) {
        add(warnings, Problem.Severity.WARNING, offset, message);
    }

    /** Messages are made only while there is room for them, as finding a nearest spelling is costly. */
    private void add(List<Problem> list, Problem.Severity severity, int offset, Supplier<String> message) {
        reported++;
        if (list.size() < MOST_OF_A_SEVERITY) {
            int line = line(offset);
            list.add(new Problem(severity, line, offset - lineStarts[line - 1] + 1, message.get()));
        }
    }

    int line(int offset) {
        int found = Arrays.binarySearch(lineStarts, offset);
        return found >= 0 ? found + 1 : -found - 1;
    }

    int reported() {
        return reported;
    }

    boolean understood() {
        return understood;
    }

    boolean locksOut() {
        return locksOut;
    }

    List<Problem> inOrder() {
        return Stream.concat(errors.stream(), warnings.stream())
                .distinct()
                .sorted(Comparator.comparingInt(Problem::line).thenComparingInt(Problem::column))
                .toList();
    }
}
