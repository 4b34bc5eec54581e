package dev.nomadacl.batch.file;

import dev.nomadacl.text.Formulas;
import dev.nomadacl.text.Words;
import java.util.EnumMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.IntStream;

/** Turns the lines under a header into rows, for text and workbooks alike. */
final class Table {
    private static final Pattern TOTAL = Pattern.compile("(?i)(?:grand |sub-?)?(?:totals?|sum):?");

    private final Line titles;
    private final Header header;
    private final Map<Column, Integer> used;
    private final List<Integer> untitled;
    private final SheetBuilder sheet;

    Table(Line titles, SheetBuilder sheet) {
        this.titles = titles;
        this.header = new Header(titles.cells());
        this.used = header.used();
        this.untitled = IntStream.range(0, titles.width())
                .filter(i -> Words.isBlank(titles.cell(i)))
                .boxed()
                .toList();
        this.sheet = sheet;
    }

    /** Takes all the lines that are not empty, from the top. */
    void read(Iterator<Line> lines) {
        header.review(titles.number(), sheet);
        header.requireNames(titles.number(), sheet);
        lines.forEachRemaining(line -> {
            if (line.number() < titles.number()) {
                skipTitle(line);
            } else if (!repeatsHeader(line)) {
                sheet.count(1);
                if (fits(line) && isWhole(line) && !isTotal(line)) {
                    add(line);
                }
            }
        });
    }

    private void skipTitle(Line line) {
        if (line.filled() >= titles.filled()) {
            sheet.warn("Line " + line.number() + " is above the header, and is ignored.");
        }
    }

    /** Files that were joined have the header again. Under a single title, the same word may be a value. */
    private boolean repeatsHeader(Line line) {
        return line.number() == titles.number()
                || (header.known() > 1 && line.cells().equals(titles.cells()));
    }

    /** Even an empty extra cell counts: an unquoted comma pushes an empty last cell over the edge. */
    private boolean fits(Line line) {
        boolean fits = line.cells().size() <= titles.cells().size() && line.width() <= titles.width();
        if (!fits) {
            sheet.fault(
                    line.number(),
                    null,
                    "This row has more cells than the header's " + titles.width() + " columns. Remove the extra"
                            + " cells or, in text, put quotes around a cell that holds a separator: \"a,b\".");
        }
        return fits;
    }

    private boolean isWhole(Line line) {
        boolean whole = true;
        for (Map.Entry<Column, Integer> column : used.entrySet()) {
            String cause = line.broken().get(column.getValue());
            if (cause != null && column.getKey().isRequested()) {
                sheet.fault(line.number(), column.getKey(), cause);
                whole = false;
            }
        }
        return whole;
    }

    /** A total under the count column would otherwise ask for as many tokens again. */
    private boolean isTotal(Line line) {
        List<String> words = line.cells().stream()
                .filter(cell -> cell.chars().anyMatch(Character::isLetter))
                .limit(2)
                .toList();
        boolean total = words.size() == 1
                && line.filled() > 1
                && TOTAL.matcher(Words.trim(words.get(0))).matches();
        if (total) {
            sheet.fault(
                    line.number(),
                    null,
                    "This row looks like a total. Remove it or, if it is a token, give it a type.");
        }
        return total;
    }

    private void add(Line line) {
        Map<Column, String> cells = new EnumMap<>(Column.class);
        used.forEach((column, place) -> cells.put(column, value(line.cell(place))));
        sheet.add(line.number(), header, cells);
        for (int place : untitled) {
            if (!Words.isBlank(line.cell(place))) {
                sheet.warn("Column " + (place + 1) + " has no title, and is ignored.");
            }
        }
        // A footer or a remark would otherwise pass for a token, with the form's fields in its gaps.
        if (titles.filled() > 2 && line.filled() == 1 && !header.isExport()) {
            sheet.warn("Line " + line.number() + " has only one value, and is read as a token.");
        }
    }

    private String value(String cell) {
        return header.isExport() ? Formulas.restore(cell) : Words.trim(cell);
    }
}
