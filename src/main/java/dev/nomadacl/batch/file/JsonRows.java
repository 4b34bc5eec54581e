package dev.nomadacl.batch.file;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Turns JSON objects into rows. Each object's keys are its own header, so rows may differ in shape. */
final class JsonRows {
    private static final int MOST_KEYS = 50_000;

    private final Map<List<String>, Header> headers = new HashMap<>();
    private final SheetBuilder sheet;
    private int keysSeen;

    JsonRows(SheetBuilder sheet) {
        this.sheet = sheet;
    }

    void addAll(@Nullable JsonNode array) {
        if (array == null || !array.isArray()) {
            throw new Unreadable("The tokens must be in an array, as in {\"create\": [{\"name\": \"ci\"}]}.");
        }
        sheet.count(array.size());
        for (int i = 0; i < array.size(); i++) {
            add(i + 1, array.get(i));
        }
    }

    void add(int row, JsonNode object) {
        List<String> keys = List.copyOf(object.propertyNames());
        Header header = headers.computeIfAbsent(keys, unseen -> review(row, unseen));
        if (header.known() == 0) {
            sheet.fault(row, null, "A row must be an object with some of the keys " + Column.requestedTitles() + ".");
            return;
        }
        Map<Column, Integer> used = header.used();
        Map<Column, String> cells = new EnumMap<>(Column.class);
        used.forEach((column, place) -> cell(column, object.get(keys.get(place)))
                .ifPresentOrElse(text -> cells.put(column, text), () -> sheet.fault(row, column, wanted(column))));
        if (cells.size() == used.size()) {
            sheet.add(row, header, cells);
        }
    }

    /** A fault in the keys is reported for the first row that has them, as a table's is for its header. */
    private Header review(int row, List<String> keys) {
        keysSeen += keys.size();
        if (keysSeen > MOST_KEYS) {
            throw new TooLarge("The rows differ too much: their different shapes have over {0} keys.", MOST_KEYS);
        }
        Header header = new Header(keys);
        header.review(row, sheet);
        return header;
    }

    private static Optional<String> cell(Column column, JsonNode value) {
        if (value.isArray() && isList(column)) {
            return names(value);
        }
        // The parser has already turned 1.10 into 1.1, which would be another name.
        return value.isFloatingPointNumber() && column == Column.NAME ? Optional.empty() : text(value);
    }

    /** Nomad itself writes a role as an object with a Name. */
    private static Optional<String> names(JsonNode array) {
        List<String> names = new ArrayList<>();
        for (JsonNode item : array) {
            Optional<String> name = text(item.isObject() ? item.path(item.has("Name") ? "Name" : "name") : item);
            if (name.isEmpty()) {
                return Optional.empty();
            }
            names.add(name.get());
        }
        return Optional.of(String.join(",", names));
    }

    private static Optional<String> text(JsonNode value) {
        if (value.isNull()) {
            return Optional.of("");
        }
        return value.isValueNode() ? Optional.of(value.asString()) : Optional.empty();
    }

    private static boolean isList(Column column) {
        return column == Column.POLICIES || column == Column.ROLES;
    }

    private static String wanted(Column column) {
        return "Write " + column.title() + (isList(column) ? " as a string or an array of names." : " as one string.");
    }
}
