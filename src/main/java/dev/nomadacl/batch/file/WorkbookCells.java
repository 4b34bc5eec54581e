package dev.nomadacl.batch.file;

import java.math.BigDecimal;
import java.math.MathContext;
import java.time.Duration;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.dhatim.fastexcel.reader.Cell;
import org.dhatim.fastexcel.reader.CellType;
import org.dhatim.fastexcel.reader.Row;

/** Gives a sheet's cells the text that their author sees. */
final class WorkbookCells {
    private static final MathContext EXCEL_DIGITS = new MathContext(15);
    private static final int LONGEST_EXPONENT = 30;
    private static final int LAST_DAY = 2_958_465;
    private static final DateTimeFormatter TIME_OF_DAY = DateTimeFormatter.ofPattern("h:mm:ss a", Locale.US);
    /** Quoted text, escaped letters, colours and locales, but not the brackets of elapsed time, as in [h]. */
    private static final Pattern FORMAT_LITERALS =
            Pattern.compile("\"[^\"]*+\"|[\\\\_*].|\\[(?![hms]++])[^\\[\\]]*+]|general");

    private static final Pattern ERROR = Pattern.compile("#(?:N/A|[A-Z_/0]{3,12}[!?])");
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    private final Map<String, String> bareFormats = new HashMap<>();
    private final boolean uncalculated;

    /** @param uncalculated whether a formula without a value was never worked out, rather than giving "" */
    WorkbookCells(boolean uncalculated) {
        this.uncalculated = uncalculated;
    }

    /** Nothing for an empty row. */
    Optional<Line> line(Row row) {
        List<String> texts = new ArrayList<>();
        Map<Integer, String> broken = new HashMap<>();
        int number = 0;
        for (Cell cell : row) {
            if (cell != null) {
                number = cell.getAddress().getRow() + 1;
                problem(cell).ifPresent(cause -> broken.put(texts.size(), cause));
            }
            texts.add(cell == null ? "" : broken.containsKey(texts.size()) ? "#" : text(cell));
        }
        int width = new Line(number, texts, broken).width();
        return width == 0 ? Optional.empty() : Optional.of(new Line(number, texts.subList(0, width), broken));
    }

    /** fastexcel gives every formula the same type, so a failed one is known by its text. */
    private Optional<String> problem(Cell cell) {
        boolean formula = cell.getFormula() != null;
        if (cell.getType() == CellType.ERROR
                || (formula && ERROR.matcher(cell.getText()).matches())) {
            return Optional.of("Cell " + cell.getAddress() + " holds an error instead of a value.");
        }
        if (formula && uncalculated && cell.getValue() == null) {
            return Optional.of("Cell " + cell.getAddress() + " holds a formula that was never calculated."
                    + " Open the workbook in a spreadsheet program and save it.");
        }
        return Optional.empty();
    }

    private String text(Cell cell) {
        if (cell.getValue() instanceof BigDecimal number) {
            return number(cell, number.round(EXCEL_DIGITS).stripTrailingZeros());
        }
        String text = cell.getText();
        return text.contains("_x") ? ESCAPE.matcher(text).replaceAll(code -> unescape(code.group(1))) : text;
    }

    private static String unescape(String hex) {
        return Matcher.quoteReplacement(Character.toString(Integer.parseInt(hex, 16)));
    }

    private String number(Cell cell, BigDecimal number) {
        if (Math.abs((long) number.scale()) > LONGEST_EXPONENT) {
            return number.toString();
        }
        String format = bareFormat(cell);
        double days = number.doubleValue();
        if (days >= 0 && days <= LAST_DAY && hasAny(format, "ydmhs")) {
            return hasAny(format, "yd") || !hasAny(format, "hs[") ? date(cell) : time(cell, days, format);
        }
        String plain = number.toPlainString();
        boolean padded = days >= 0 && number.scale() <= 0 && format.chars().allMatch(c -> c == '0');
        return padded ? "0".repeat(Math.max(0, format.length() - plain.length())) + plain : plain;
    }

    private String bareFormat(Cell cell) {
        String format = cell.getDataFormatString();
        return format == null
                ? ""
                : bareFormats.computeIfAbsent(
                        format,
                        code -> FORMAT_LITERALS
                                .matcher(code.toLowerCase(Locale.ROOT))
                                .replaceAll(""));
    }

    private static boolean hasAny(String format, String letters) {
        return letters.chars().anyMatch(letter -> format.indexOf(letter) >= 0);
    }

    private static String date(Cell cell) {
        return cell.asDate().toLocalTime().equals(LocalTime.MIDNIGHT)
                ? cell.asDate().toLocalDate().toString()
                : cell.asDate().toString();
    }

    /** A time of day keeps its AM or PM, so that 5:00 PM is not taken for a lifetime of 17 hours. */
    private static String time(Cell cell, double days, String format) {
        if (format.contains("am/pm") || format.contains("a/p")) {
            return TIME_OF_DAY.format(cell.asDate());
        }
        Duration time = Duration.ofSeconds(Math.round(days * Duration.ofDays(1).toSeconds()));
        return String.format(Locale.ROOT, "%d:%02d:%02d", time.toHours(), time.toMinutesPart(), time.toSecondsPart());
    }
}
