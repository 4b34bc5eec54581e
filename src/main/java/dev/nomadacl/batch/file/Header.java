package dev.nomadacl.batch.file;

import dev.nomadacl.text.Words;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Where each known column is, among a table's titles or a JSON object's keys. */
final class Header {
    static final int MOST_COLUMNS = 1_000;

    private final List<String> titles;
    private final Map<Column, Integer> places = new EnumMap<>(Column.class);

    Header(List<String> titles) {
        checkWidth(titles.size());
        this.titles = titles.stream().map(Words::trim).toList();
        for (int i = 0; i < titles.size(); i++) {
            int place = i;
            Column.titled(titles.get(i)).ifPresent(column -> places.putIfAbsent(column, place));
        }
    }

    static void checkWidth(int columns) {
        if (columns > MOST_COLUMNS) {
            throw new TooLarge("The file has more than {0} columns.", MOST_COLUMNS);
        }
    }

    int known() {
        return places.size();
    }

    boolean has(Column column) {
        return places.containsKey(column);
    }

    boolean isExport() {
        return has(Column.ACCESSOR);
    }

    /** The list API and Nomad itself describe a token by its dates, from which its lifetime follows. */
    boolean givesLifetimeByDates() {
        return isExport() && !has(Column.TTL) && has(Column.CREATED) && has(Column.EXPIRES);
    }

    /** The places of the columns whose cells matter. */
    Map<Column, Integer> used() {
        Map<Column, Integer> used = new EnumMap<>(places);
        used.keySet().removeIf(column -> !column.isRequested() && column != Column.CREATED && column != Column.EXPIRES);
        return used;
    }

    /** Reports what is wrong with the titles, and which of them are ignored. */
    void review(int row, SheetBuilder sheet) {
        if (has(Column.SECRET)) {
            sheet.discard();
            throw new Unreadable("This file has a secretId column, so it is a download of secrets, not a request."
                    + " To reissue tokens, export the token list instead.");
        }
        for (int i = 0; i < titles.size(); i++) {
            review(i, row, sheet);
        }
    }

    /** A table needs names, and they are probably under a title that is not known. A misspelt one has its own fault. */
    void requireNames(int row, SheetBuilder sheet) {
        List<String> unknown = titles.stream()
                .filter(title -> !title.isEmpty() && Column.titled(title).isEmpty())
                .toList();
        boolean misspelt = unknown.stream()
                .anyMatch(title -> Column.misspeltAs(title, places.keySet()).equals(Optional.of(Column.NAME)));
        if (!has(Column.NAME) && !isExport() && !unknown.isEmpty() && !misspelt) {
            sheet.fault(
                    row,
                    Column.NAME,
                    "No column has the title “name”. If the names are under " + Words.quote(unknown.get(0))
                            + " or another title, change that to “name”.");
        }
    }

    private void review(int place, int row, SheetBuilder sheet) {
        String title = titles.get(place);
        Optional<Column> known = Column.titled(title);
        if (known.isPresent()) {
            reviewKnown(known.get(), place, row, sheet);
        } else if (!Words.isBlank(title)) {
            Column.misspeltAs(title, places.keySet())
                    .ifPresentOrElse(
                            meant -> sheet.fault(
                                    row,
                                    meant,
                                    "There is no column %s: did you mean %s? Correct its title, or remove it."
                                            .formatted(Words.quote(title), Words.quote(meant.title()))),
                            () -> ignore(title, sheet));
        }
    }

    private void reviewKnown(Column column, int place, int row, SheetBuilder sheet) {
        String title = titles.get(place);
        int first = places.getOrDefault(column, place);
        if (first != place) {
            sheet.fault(
                    row,
                    column,
                    "The column %s is there twice, as %s and %s. Keep one."
                            .formatted(column.title(), Words.quote(titles.get(first)), Words.quote(title)));
        } else if (column == Column.EXPIRES && !has(Column.TTL) && !givesLifetimeByDates()) {
            sheet.fault(
                    row,
                    Column.TTL,
                    "The column " + Words.quote(title) + " is an expiry date, but tokens are asked for by lifetime."
                            + " Add a column ttl, with values such as 8h, 7d or never.");
        } else if (!column.isRequested() && !isExport()) {
            ignore(title, sheet);
        }
    }

    private static void ignore(String title, SheetBuilder sheet) {
        sheet.warn("The column " + Words.quote(title) + " is ignored.");
    }
}
