package dev.nomadacl.text;

import java.util.List;
import java.util.Locale;
import java.util.UUID;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** Nomad's ids and its secrets are both UUIDs, and nothing in the text tells them apart. */
public final class Uuids {
    public static final String MASK = "[masked]";

    private static final int LENGTH = 36;
    private static final Pattern UUID =
            Pattern.compile("\\p{XDigit}{8}-\\p{XDigit}{4}-\\p{XDigit}{4}-\\p{XDigit}{4}-\\p{XDigit}{12}");
    private static final Pattern ESCAPE_OR_UUID = Pattern.compile("\\\\(?:u.{4}|.)|" + UUID.pattern());

    private Uuids() {}

    public static boolean isUuid(String text) {
        return UUID.matcher(text).matches();
    }

    /** Every UUID in the text, in lower case. */
    public static List<String> in(String text) {
        return mayHoldOne(text)
                ? UUID.matcher(text)
                        .results()
                        .map(match -> lower(match.group()))
                        .toList()
                : List.of();
    }

    public static String mask(String text) {
        return mask(text, id -> false);
    }

    public static String mask(String text, Predicate<String> keep) {
        return mask(UUID, text, keep);
    }

    /** An escape can end in hexadecimal digits. They are no part of a UUID, and masking them would break the JSON. */
    public static String maskJson(String json, Predicate<String> keep) {
        return mask(ESCAPE_OR_UUID, json, found -> found.startsWith("\\") || keep.test(found));
    }

    private static String mask(Pattern pattern, String text, Predicate<String> keep) {
        return mayHoldOne(text)
                ? pattern.matcher(text).replaceAll(match -> keep.test(lower(match.group())) ? "$0" : MASK)
                : text;
    }

    /** A scan for the dashes, since the pattern is slow on the many texts that have no UUID. */
    private static boolean mayHoldOne(String text) {
        int last = text.length() - (LENGTH - 8);
        for (int dash = text.indexOf('-', 8); dash >= 0 && dash <= last; dash = text.indexOf('-', dash + 1)) {
            if (text.charAt(dash + 5) == '-' && text.charAt(dash + 10) == '-' && text.charAt(dash + 15) == '-') {
                return true;
            }
        }
        return false;
    }

    private static String lower(String id) {
        return id.toLowerCase(Locale.ROOT);
    }
}
