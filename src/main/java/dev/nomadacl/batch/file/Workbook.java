package dev.nomadacl.batch.file;

import dev.nomadacl.text.Words;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Stream;
import javax.xml.stream.XMLStreamException;
import org.dhatim.fastexcel.reader.ReadableWorkbook;
import org.dhatim.fastexcel.reader.ReadingOptions;
import org.dhatim.fastexcel.reader.Row;
import org.dhatim.fastexcel.reader.Sheet;
import org.dhatim.fastexcel.reader.SheetVisibility;

/** Reads the one visible sheet of an xlsx workbook that lists tokens. */
final class Workbook {
    static final String SAVE_AGAIN = " Save it as an .xlsx workbook or as CSV UTF-8.";
    private static final int SIGNATURE_BYTES = 8;

    private final WorkbookCells cells;
    private final SheetBuilder result;

    private Workbook(WorkbookCells cells, SheetBuilder result) {
        this.cells = cells;
        this.result = result;
    }

    static boolean looksLike(byte[] content) {
        return content.length >= SIGNATURE_BYTES
                && (ReadableWorkbook.isOOXMLZipHeader(content) || ReadableWorkbook.isOLE2Header(content));
    }

    static void read(byte[] content, SheetBuilder result) {
        if (ReadableWorkbook.isOLE2Header(content)) {
            throw new Unreadable("This is an old .xls workbook, or one that a password protects." + SAVE_AGAIN);
        }
        try {
            WorkbookSurvey survey = WorkbookSurvey.of(content);
            ReadingOptions options = new ReadingOptions(survey.hasStyles(), true);
            try (ReadableWorkbook book = new ReadableWorkbook(new ByteArrayInputStream(content), options)) {
                new Workbook(new WorkbookCells(survey.hasUncalculatedFormulas()), result).read(book);
            }
        } catch (Unreadable | TooLarge explained) {
            throw explained;
        } catch (IOException | XMLStreamException | RuntimeException damaged) {
            // fastexcel reports damage with whatever exception it runs into.
            throw new Unreadable("This file is damaged, or is not an .xlsx workbook." + SAVE_AGAIN);
        }
    }

    private void read(ReadableWorkbook book) {
        List<Candidate> found = new ArrayList<>();
        book.getSheets().forEach(sheet -> header(sheet).ifPresent(header -> found.add(new Candidate(sheet, header))));
        Candidate chosen = choose(found);
        Table table = new Table(chosen.header(), result);
        withRows(chosen.sheet(), rows -> {
            table.read(lines(rows, true));
            return table;
        });
    }

    private Optional<Line> header(Sheet sheet) {
        if (sheet.getVisibility() != SheetVisibility.VISIBLE) {
            result.warn("The hidden sheet " + Words.quote(sheet.getName()) + " is ignored.");
            return Optional.empty();
        }
        TableStart start = withRows(sheet, rows -> new TableStart(lines(rows, false)));
        if (start.header().isEmpty() && !start.isEmpty()) {
            result.warn("The sheet " + Words.quote(sheet.getName()) + " has no header, and is ignored.");
        }
        return start.header();
    }

    /** A sheet of instructions may have one known title, such as Description; it yields to a sheet with more. */
    private Candidate choose(List<Candidate> found) {
        if (found.isEmpty()) {
            throw new Unreadable(TableStart.NO_HEADER);
        }
        List<Candidate> clear = found.stream().filter(Candidate::isClear).toList();
        List<Candidate> best = clear.isEmpty() ? found : clear;
        if (best.size() > 1) {
            throw new Unreadable("The sheets " + best.get(0).name() + " and "
                    + best.get(1).name() + " both list tokens. Put them on one sheet, or hide all but one.");
        }
        found.stream()
                .filter(other -> !best.contains(other))
                .forEach(other -> result.warn("The sheet " + other.name() + " is ignored."));
        return best.get(0);
    }

    private Iterator<Line> lines(Stream<Row> rows, boolean warnOfHidden) {
        return rows.<Line>mapMulti((row, lines) -> cells.line(row).ifPresent(line -> {
                    if (warnOfHidden && row.isHidden()) {
                        result.warn("The sheet has hidden rows, which are read like the others.");
                    }
                    lines.accept(line);
                }))
                .iterator();
    }

    private static <T> T withRows(Sheet sheet, Function<Stream<Row>, T> reader) {
        try (Stream<Row> rows = sheet.openStream()) {
            return reader.apply(rows);
        } catch (IOException damaged) {
            throw new UncheckedIOException(damaged);
        }
    }

    private record Candidate(Sheet sheet, Line header) {
        boolean isClear() {
            return new Header(header.cells()).known() > 1;
        }

        String name() {
            return Words.quote(sheet.getName());
        }
    }
}
