package dev.nomadacl.text;

import java.util.regex.Pattern;

/** Keeps a CSV cell from being run as a formula by a spreadsheet, in a way that can be undone. */
public final class Formulas {
    private static final Pattern RISKY = Pattern.compile("'*+(?:[\t\r\n]|\\s*+[=+\\-@])");

    private Formulas() {}

    public static String defuse(String cell) {
        boolean plain = cell.isEmpty() || Character.isLetterOrDigit(cell.charAt(0));
        return !plain && RISKY.matcher(cell).lookingAt() ? "'" + cell : cell;
    }

    public static String restore(String cell) {
        return cell.startsWith("'") && RISKY.matcher(cell).lookingAt() ? cell.substring(1) : cell;
    }
}
