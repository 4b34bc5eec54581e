package dev.nomadacl.batch.file;

import dev.nomadacl.change.Fault;
import dev.nomadacl.change.Limits;
import dev.nomadacl.change.TokenRequest;
import dev.nomadacl.text.Durations;
import dev.nomadacl.text.Words;
import java.time.Duration;
import java.time.OffsetDateTime;
import java.time.format.DateTimeParseException;
import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Gathers the rows, warnings and faults of one file, whatever its format, within bounds. */
final class SheetBuilder {
    private static final int MOST_FAULTS = 200;
    private static final int MOST_WARNINGS = 20;
    /** Programs write 12 as 12.0. Three zeros stay, as they may be thousands. */
    private static final Pattern ZERO_DECIMALS = Pattern.compile("(?<=\\d)\\.00?$");

    private final List<TokenRequest> rows = new ArrayList<>();
    private final Set<String> warnings = new LinkedHashSet<>();
    private final List<Fault> faults = new ArrayList<>();
    private int rowsSeen;
    private int faultsSeen;
    private boolean literalNames;

    /** Counts a row towards the limit, whether or not it turns out to be readable. */
    void count(int moreRows) {
        rowsSeen += moreRows;
        if (rowsSeen > Limits.TOKENS_PER_BATCH) {
            throw new TooLarge("There are more than {0} rows. Split them into batches.", Limits.TOKENS_PER_BATCH);
        }
    }

    /** Takes the name as it is, and trims the other cells. */
    void add(int row, Header header, Map<Column, String> cells) {
        Function<Column, String> cell = column -> Words.trim(cells.getOrDefault(column, ""));
        String ttl = lifetime(header, cell);
        if (ttl == null) {
            fault(row, Column.TTL, "This row has an expiry date but no lifetime. Give it a ttl, such as 8h or 7d.");
            return;
        }
        literalNames |= header.isExport();
        rows.add(new TokenRequest(
                row,
                cells.getOrDefault(Column.NAME, ""),
                cell.apply(Column.TYPE),
                Words.list(cell.apply(Column.POLICIES)),
                Words.list(cell.apply(Column.ROLES)),
                ttl,
                cell.apply(Column.GLOBAL),
                cell.apply(Column.REGION),
                ZERO_DECIMALS.matcher(cell.apply(Column.COUNT)).replaceFirst(""),
                cell.apply(Column.OWNER),
                cell.apply(Column.NOTE)));
    }

    void warn(String sentence) {
        if (warnings.size() < MOST_WARNINGS) {
            warnings.add(sentence);
        } else if (!warnings.contains(sentence)) {
            warnings.add("Further warnings are not shown.");
        }
    }

    void fault(@Nullable Integer row, @Nullable Column column, String sentence) {
        if (++faultsSeen <= MOST_FAULTS) {
            faults.add(new Fault(row, column == null ? null : column.title(), sentence));
        }
    }

    /** Forgets all that was read, so that none of it is shown. */
    void discard() {
        rows.clear();
        warnings.clear();
        faults.clear();
        faultsSeen = 0;
    }

    TokenSheet build() {
        List<Fault> shown = new ArrayList<>(faults);
        if (faultsSeen > MOST_FAULTS) {
            shown.add(new Fault(
                    null, null, "Only the first " + MOST_FAULTS + " of " + faultsSeen + " faults are shown."));
        } else if (rows.isEmpty() && faults.isEmpty()) {
            shown.add(new Fault(null, null, "There are no rows: list at least one token."));
        }
        return new TokenSheet(List.copyOf(rows), List.copyOf(warnings), List.copyOf(shown), literalNames);
    }

    /** Null if the row's expiry would be lost. A header that lacks a ttl altogether has its own fault. */
    private static @Nullable String lifetime(Header header, Function<Column, String> cell) {
        String ttl = cell.apply(Column.TTL);
        String expires = cell.apply(Column.EXPIRES);
        if (header.givesLifetimeByDates()) {
            return between(cell.apply(Column.CREATED), expires);
        }
        return header.has(Column.TTL) && ttl.isEmpty() && !expires.isEmpty() && !header.isExport() ? null : ttl;
    }

    private static @Nullable String between(String created, String expires) {
        try {
            OffsetDateTime start = OffsetDateTime.parse(created);
            return expires.isEmpty()
                    ? "never"
                    : Durations.compact(Duration.between(start, OffsetDateTime.parse(expires)));
        } catch (DateTimeParseException unknownDate) {
            return null;
        }
    }
}
