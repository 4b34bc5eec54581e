package dev.nomadacl.nomad;

import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds where a selector, a bind name or a format for token names refers to a login's claims. */
public final class Claims {
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\{\\s*+([^${}\\s]*+)[^${}]*+}");

    /** Strings are matched too, so that what is inside one is passed over. */
    private static final Pattern STRING_OR_REFERENCE =
            Pattern.compile("\"[^\"]*+\"|`[^`]*+`|(?<![\\w./])((?:value|list)\\.[\\w/]++)");

    private Claims() {}

    /** Such as {@code value.email}, for {@code OIDC-${value.email}}. */
    public static List<String> inTemplate(String template) {
        return references(PLACEHOLDER, template)
                .filter(variable -> variable.startsWith("value.") || variable.startsWith("list."))
                .toList();
    }

    /** Such as {@code list.groups}, for {@code "sre" in list.groups}. */
    public static List<String> inSelector(String selector) {
        return references(STRING_OR_REFERENCE, selector).toList();
    }

    /** With a star for each placeholder, which can stand for anything. */
    static String asGlob(String template) {
        return PLACEHOLDER.matcher(template).replaceAll("*");
    }

    private static Stream<String> references(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .map(found -> found.group(1))
                .filter(Objects::nonNull)
                .distinct();
    }
}
