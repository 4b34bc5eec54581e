package dev.nomadacl.batch.file;

import de.siegmar.fastcsv.reader.AbstractBaseCsvCallbackHandler;
import de.siegmar.fastcsv.reader.CsvParseException;
import de.siegmar.fastcsv.reader.CsvReader;
import de.siegmar.fastcsv.reader.FieldMismatchStrategy;
import java.io.StringReader;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Comparator;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** CSV with commas, semicolons or tabs. The separator is the one under which the header names most columns. */
final class DelimitedText {
    private DelimitedText() {}

    static void read(String text, SheetBuilder sheet) {
        Guess best = Collections.max(
                Stream.of(',', ';', '\t')
                        .map(separator -> new Guess(separator, new TableStart(new Lines(text, separator))))
                        .toList(),
                Comparator.comparingInt(guess -> guess.start().score()));
        Line header = best.start().header().orElseThrow(() -> whyNoHeader(best.start()));
        new Table(header, sheet).read(new Lines(text, best.separator()));
    }

    private static Unreadable whyNoHeader(TableStart start) {
        return start.stop()
                .orElseGet(() -> new Unreadable(start.isEmpty() ? "The file is empty." : TableStart.NO_HEADER));
    }

    private record Guess(char separator, TableStart start) {}

    /** The lines that are not empty. */
    private static final class Lines implements Iterator<Line> {
        private final LineHandler handler = new LineHandler();
        private final Iterator<Line> lines;

        Lines(String text, char separator) {
            lines = CsvReader.builder()
                    .fieldSeparator(separator)
                    .extraFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .missingFieldStrategy(FieldMismatchStrategy.IGNORE)
                    .trimWhitespacesAroundQuotes(true)
                    .allowUnclosedQuote(false)
                    .build(handler, new StringReader(text))
                    .stream()
                    .filter(line -> line.width() > 0)
                    .iterator();
        }

        @Override
        public boolean hasNext() {
            try {
                return lines.hasNext();
            } catch (CsvParseException broken) {
                if (broken.getCause() instanceof TooLarge tooWide) {
                    throw tooWide;
                }
                throw new Unreadable(
                        handler.number,
                        "A quote is not closed where its cell ends, so nothing from this line on was read."
                                + " Close it, and write a quote inside a quoted cell twice: \"say \"\"hi\"\"\".");
            }
        }

        @Override
        public Line next() {
            return lines.next();
        }
    }

    /** Unlike FastCSV's own handlers, it tells on which line a record that failed began. */
    private static final class LineHandler extends AbstractBaseCsvCallbackHandler<Line> {
        private List<String> cells = new ArrayList<>();
        private int number = 1;

        @Override
        protected void handleBegin(long startingLineNumber) {
            number = Math.toIntExact(startingLineNumber);
            cells = new ArrayList<>();
        }

        @Override
        protected void handleField(int place, char[] buffer, int offset, int length, boolean quoted) {
            Header.checkWidth(place + 1);
            cells.add(new String(buffer, offset, length));
        }

        @Override
        protected Line buildRecord() {
            return new Line(number, cells, Map.of());
        }
    }
}
