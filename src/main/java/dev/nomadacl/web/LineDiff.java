package dev.nomadacl.web;

import com.github.difflib.DiffUtils;
import com.github.difflib.patch.AbstractDelta;
import dev.nomadacl.text.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Two texts compared line by line. The fragment {@code diff :: lines(diff, label)} shows it. */
public record LineDiff(List<Line> lines) {
    private static final int CONTEXT = 3;

    /** Comparing takes quadratic time, so a longer stretch of differing lines is shown as replaced whole. */
    private static final int MOST_COMPARED = 4_000;

    /** @param kind same, added, removed, or skipped for a stretch of unchanged lines */
    public record Line(
            String kind,
            @Nullable Integer oldNumber,
            @Nullable Integer newNumber,
            String text) {}

    public static LineDiff of(String before, String after) {
        List<String> old = before.lines().toList();
        List<String> now = after.lines().toList();
        List<Line> lines = new ArrayList<>();
        int done = 0;
        for (Edit edit : edits(old, now)) {
            addUnchanged(lines, old, done, edit.oldFrom(), edit.newFrom() - edit.oldFrom());
            IntStream.range(edit.oldFrom(), edit.oldTo())
                    .forEach(i -> lines.add(new Line("removed", i + 1, null, old.get(i))));
            IntStream.range(edit.newFrom(), edit.newTo())
                    .forEach(i -> lines.add(new Line("added", null, i + 1, now.get(i))));
            done = edit.oldTo();
        }
        addUnchanged(lines, old, done, old.size(), now.size() - old.size());
        return new LineDiff(lines);
    }

    public boolean changed() {
        return lines.stream()
                .anyMatch(line -> line.kind().equals("added") || line.kind().equals("removed"));
    }

    private record Edit(int oldFrom, int oldTo, int newFrom, int newTo) {
        static Edit of(AbstractDelta<String> delta, int offset) {
            int oldFrom = offset + delta.getSource().getPosition();
            int newFrom = offset + delta.getTarget().getPosition();
            return new Edit(
                    oldFrom,
                    oldFrom + delta.getSource().size(),
                    newFrom,
                    newFrom + delta.getTarget().size());
        }
    }

    private static List<Edit> edits(List<String> old, List<String> now) {
        int shorter = Math.min(old.size(), now.size());
        int head = (int) IntStream.range(0, shorter)
                .takeWhile(i -> old.get(i).equals(now.get(i)))
                .count();
        int tail = (int) IntStream.rangeClosed(1, shorter - head)
                .takeWhile(i -> old.get(old.size() - i).equals(now.get(now.size() - i)))
                .count();
        if (old.size() + now.size() - 2 * (head + tail) > MOST_COMPARED) {
            return List.of(new Edit(head, old.size() - tail, head, now.size() - tail));
        }
        return DiffUtils.diff(old.subList(head, old.size() - tail), now.subList(head, now.size() - tail))
                .getDeltas()
                .stream()
                .map(delta -> Edit.of(delta, head))
                .toList();
    }

    private static void addUnchanged(List<Line> lines, List<String> old, int from, int to, int shift) {
        boolean folds = to - from > 3 * CONTEXT;
        for (int i = from; i < to; i++) {
            if (!folds || i < from + CONTEXT || i >= to - CONTEXT) {
                lines.add(new Line("same", i + 1, i + 1 + shift, old.get(i)));
            } else if (i == from + CONTEXT) {
                lines.add(new Line("skipped", null, null, Words.count(to - from - 2L * CONTEXT, "unchanged line")));
            }
        }
    }
}
