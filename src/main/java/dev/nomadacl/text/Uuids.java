package dev.nomadacl.text;

import java.util.ArrayList;
import java.util.HexFormat;
import java.util.List;
import java.util.Locale;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/** Nomad's ids and its secrets are both UUIDs, and nothing in the text tells them apart. */
public final class Uuids {
    public static final String MASK = "[masked]";

    private static final String SHAPE = "xxxxxxxx-xxxx-xxxx-xxxx-xxxxxxxxxxxx";
    private static final int LENGTH = SHAPE.length();
    private static final int FIRST_DASH = SHAPE.indexOf('-');

    private Uuids() {}

    public static boolean isUuid(String text) {
        return text.length() == LENGTH && startsAt(text, 0);
    }

    /** Every UUID in the text, in lower case. */
    public static List<String> in(String text) {
        List<String> found = new ArrayList<>();
        mask(text, found::add);
        return found;
    }

    public static String mask(String text) {
        return mask(text, id -> false);
    }

    public static String mask(String text, Predicate<String> keep) {
        return mask(text, keep, false);
    }

    /** An escape can end in hexadecimal digits. They are no part of a UUID, and masking them would break the JSON. */
    public static String maskJson(String json, Predicate<String> keep) {
        return mask(json, keep, true);
    }

    /** Goes from dash to dash, since all that is stored passes here and a pattern would look at every character. */
    private static String mask(String text, Predicate<String> keep, boolean json) {
        StringBuilder masked = new StringBuilder(0);
        int copied = 0;
        for (int dash = text.indexOf('-', FIRST_DASH); dash >= 0; dash = text.indexOf('-', dash + 1)) {
            int start = dash - FIRST_DASH;
            if (startsAt(text, start) && !(json && isInEscape(text, start))) {
                if (!keep.test(text.substring(start, start + LENGTH).toLowerCase(Locale.ROOT))) {
                    masked.append(text, copied, start).append(MASK);
                    copied = start + LENGTH;
                }
                dash = start + LENGTH + FIRST_DASH - 1;
            }
        }
        return copied == 0 ? text : masked.append(text, copied, text.length()).toString();
    }

    private static boolean startsAt(String text, int start) {
        if (start + LENGTH > text.length()) {
            return false;
        }
        for (int i = 0; i < LENGTH; i++) {
            char c = text.charAt(start + i);
            if (SHAPE.charAt(i) == '-' ? c != '-' : !HexFormat.isHexDigit(c)) {
                return false;
            }
        }
        return true;
    }

    /** The escapes that end in a hexadecimal digit are those of backspace, form feed and a character's code. */
    private static boolean isInEscape(String json, int at) {
        return isEscaped(json, at)
                || IntStream.range(Math.max(0, at - 4), at).anyMatch(u -> json.charAt(u) == 'u' && isEscaped(json, u));
    }

    private static boolean isEscaped(String json, int at) {
        int before = at - 1;
        while (before >= 0 && json.charAt(before) == '\\') {
            before--;
        }
        return (at - 1 - before) % 2 == 1;
    }
}
