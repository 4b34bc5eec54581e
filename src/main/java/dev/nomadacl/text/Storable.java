package dev.nomadacl.text;

import java.util.regex.Pattern;

/** Text that every database gives back as it was given. PostgreSQL refuses NUL, and UTF-8 has no half of a pair. */
public final class Storable {
    private static final Pattern UNSTORABLE = Pattern.compile("[\\x00\\p{Cs}]");

    private Storable() {}

    /** Puts the replacement character for each one that cannot be stored. */
    public static String of(String text) {
        for (int i = 0; i < text.length(); i++) {
            if (text.charAt(i) == 0 || Character.isSurrogate(text.charAt(i))) {
                return UNSTORABLE.matcher(text).replaceAll("\uFFFD");
            }
        }
        return text;
    }
}
