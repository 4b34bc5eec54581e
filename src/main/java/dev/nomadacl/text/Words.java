package dev.nomadacl.text;

import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Small pieces of English, typed or shown. */
public final class Words {
    private static final int QUOTED_LENGTH = 60;
    private static final Pattern SEPARATORS = Pattern.compile("[,;\\h\\v]+");

    private Words() {}

    public static String number(long value) {
        return String.format(Locale.US, "%,d", value);
    }

    /** "1 token", "1,200 tokens", "2 policies". */
    public static String count(long value, String noun) {
        return number(value) + " " + (value == 1 ? noun : plural(noun));
    }

    public static String quote(String typed) {
        return "“" + excerpt(typed) + "”";
    }

    /** What someone typed, short enough for a message. It is masked before it is cut, since half a UUID looks like none. */
    public static String excerpt(String typed) {
        String masked = Uuids.mask(typed);
        boolean fits = masked.codePointCount(0, masked.length()) <= QUOTED_LENGTH;
        return fits ? masked : masked.substring(0, masked.offsetByCodePoints(0, QUOTED_LENGTH)) + "…";
    }

    /** " Did you mean …?", or nothing if no choice is close. */
    public static String suggestion(String typed, Collection<String> choices) {
        return Spelling.nearest(typed, choices)
                .map(choice -> " Did you mean " + quote(choice) + "?")
                .orElse("");
    }

    public static String noSuch(String noun, String typed, Collection<String> choices) {
        return "There is no " + noun + " " + quote(typed) + "." + suggestion(typed, choices);
    }

    /** The names in a typed list, each once. Commas, semicolons and white space separate them. */
    public static List<String> list(String cell) {
        return SEPARATORS
                .splitAsStream(cell)
                .map(Words::trim)
                .filter(name -> !name.isEmpty())
                .distinct()
                .toList();
    }

    /** Also drops the no-break and zero-width spaces that come along with text copied from a page. */
    public static String trim(String cell) {
        int start = 0;
        int end = cell.length();
        while (start < end && isPadding(cell.charAt(start))) {
            start++;
        }
        while (start < end && isPadding(cell.charAt(end - 1))) {
            end--;
        }
        return cell.substring(start, end);
    }

    public static boolean isBlank(String cell) {
        return trim(cell).isEmpty();
    }

    private static boolean isPadding(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\u200b' || c == '\ufeff';
    }

    private static String plural(String noun) {
        if (noun.endsWith("y") && !noun.endsWith("ay")) {
            return noun.substring(0, noun.length() - 1) + "ies";
        }
        return noun + (noun.endsWith("ch") ? "es" : "s");
    }
}
