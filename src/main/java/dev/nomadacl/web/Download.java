package dev.nomadacl.web;

import de.siegmar.fastcsv.writer.CsvWriter;
import de.siegmar.fastcsv.writer.QuoteStrategy;
import dev.nomadacl.text.Formulas;
import dev.nomadacl.text.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Objects;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import reactor.core.publisher.Flux;
import reactor.core.scheduler.Schedulers;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.SequenceWriter;
import tools.jackson.databind.SerializationFeature;

/** Streams rows as a CSV or JSON Lines file, one page of rows at a time. */
public enum Download {
    CSV("csv", "text/csv;charset=UTF-8"),
    JSON_LINES("jsonl", MediaType.APPLICATION_NDJSON_VALUE);

    private static final ObjectWriter LINES =
            Json.MAPPER.writer().withRootValueSeparator("\n").without(SerializationFeature.FLUSH_AFTER_WRITE_VALUE);

    /** One column of the CSV form. A null value is an empty cell. */
    public record Column<T>(String name, Function<T, @Nullable Object> value) {}

    private final String extension;
    private final String type;

    Download(String extension, String type) {
        this.extension = extension;
        this.type = type;
    }

    public static Download askedFor(Form request) {
        String format = request.has("format") ? request.text("format") : CSV.extension;
        return Arrays.stream(values())
                .filter(each -> each.extension.equalsIgnoreCase(format))
                .findFirst()
                .orElseThrow(() -> new BadInput("format", "The format is csv or jsonl."));
    }

    public String extension() {
        return extension;
    }

    /** A JSON line is the row itself, as Jackson writes it. */
    public <T> ResponseEntity<Flux<byte[]>> of(String fileName, List<Column<T>> columns, Flux<List<T>> pages) {
        Flux<byte[]> body = this == CSV
                ? pages.map(page -> csv(page.stream().map(row -> cells(columns, row))))
                        .startWith(
                                csv(Stream.of(columns.stream().map(Column::name).toList())))
                : pages.map(Download::jsonLines);
        return attachment(fileName).body(body);
    }

    public ResponseEntity.BodyBuilder attachment(String fileName) {
        return ResponseEntity.ok()
                .contentType(MediaType.parseMediaType(type))
                .cacheControl(CacheControl.noStore())
                .header(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + fileName + "." + extension + "\"");
    }

    /** Rows that are in memory, in pages that are written away from the event loop. */
    public static <T> Flux<List<T>> pages(List<T> rows) {
        return Flux.fromIterable(rows).buffer(1_000).publishOn(Schedulers.parallel(), 1);
    }

    private static <T> List<String> cells(List<Column<T>> columns, T row) {
        List<String> cells = new ArrayList<>(columns.size());
        for (Column<T> column : columns) {
            cells.add(cell(column.value().apply(row)));
        }
        return cells;
    }

    private static String cell(@Nullable Object value) {
        String text = value instanceof Collection<?> several
                ? several.stream().map(String::valueOf).collect(Collectors.joining(" "))
                : Objects.toString(value, "");
        return Formulas.defuse(text);
    }

    private static byte[] csv(Stream<List<String>> records) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream();
        // Unquoted, a semicolon would start a new cell, and maybe a formula, in many locales.
        QuoteStrategy separators = new QuoteStrategy() {
            @Override
            public boolean quoteValue(int line, int field, String value) {
                return value.indexOf(';') >= 0 || value.indexOf('\t') >= 0;
            }
        };
        try (CsvWriter writer = CsvWriter.builder().quoteStrategy(separators).build(bytes)) {
            records.forEach(writer::writeRecord);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }

    private static byte[] jsonLines(List<?> page) {
        ByteArrayOutputStream lines = new ByteArrayOutputStream(page.size() * 512);
        try (SequenceWriter writer = LINES.writeValues(lines)) {
            page.forEach(writer::write);
        }
        if (!page.isEmpty()) {
            lines.write('\n');
        }
        return lines.toByteArray();
    }
}
