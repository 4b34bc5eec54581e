package dev.nomadacl.batch.file;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;

/** The first lines of a table, among which the header is looked for: titles may come before it. */
final class TableStart {
    static final String NO_HEADER = "No header was found. Start with a line that names the columns, some of: "
            + Column.requestedTitles() + ". In text, separate them with commas, semicolons or tabs.";
    private static final int LINES = 50;

    private final List<Line> lines = new ArrayList<>();
    private Optional<Unreadable> stop = Optional.empty();

    TableStart(Iterator<Line> table) {
        try {
            while (lines.size() < LINES && table.hasNext()) {
                lines.add(table.next());
            }
        } catch (Unreadable broken) {
            stop = Optional.of(broken);
        }
    }

    /** The first of the lines that name the most columns. */
    Optional<Line> header() {
        return lines.stream().filter(line -> score(line) > 0).max(Comparator.comparingInt(TableStart::score));
    }

    int score() {
        return header().map(TableStart::score).orElse(0);
    }

    boolean isEmpty() {
        return lines.isEmpty();
    }

    /** What kept the search from seeing all its lines. */
    Optional<Unreadable> stop() {
        return stop;
    }

    /** One known word among others is more likely a row of data, unless the word is "name". */
    private static int score(Line line) {
        Header header = new Header(line.cells());
        boolean plausible = header.known() > 1 || header.has(Column.NAME) || line.filled() == 1;
        return plausible ? header.known() : 0;
    }
}
