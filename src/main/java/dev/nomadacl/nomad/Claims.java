package dev.nomadacl.nomad;

import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** Finds where a selector, a bind name or a format for token names refers to a login's claims. */
public final class Claims {
    private static final String CLAIM = "value.";
    private static final Set<String> OF_THE_METHOD = Set.of("auth_method_type", "auth_method_name");

    private static final String STRING = "\"(?:\\\\.|[^\"\\\\])*+\"?";

    /** Gives the expression, and its closing brace if it has one. Two dollar signs stand for one, and open nothing. */
    private static final Pattern PLACEHOLDER = Pattern.compile("\\$\\$|\\$\\{((?:" + STRING + "|[^\"}])*+)(}?)");

    /** A dollar sign or a brace has no place in an expression, and is found as a variable that does not exist. */
    private static final Pattern STRING_OR_VARIABLE =
            Pattern.compile(STRING + "|(?:true|false)(?![\\w.*-])|([\\p{L}_${][\\p{L}\\p{N}\\p{M}_.*-]*+)");

    /** Strings are matched too, so that what is inside one is passed over. */
    private static final Pattern STRING_OR_REFERENCE =
            Pattern.compile("\"[^\"]*+\"|`[^`]*+`|(?<![\\w./])((?:value|list)\\.[\\w/]++)");

    private Claims() {}

    /** Such as {@code value.email}, for {@code OIDC-${value.email}}. */
    public static List<String> inTemplate(String template) {
        return placeholders(template)
                .flatMap(Claims::variables)
                .filter(variable -> variable.startsWith(CLAIM))
                .distinct()
                .toList();
    }

    /** The placeholders that Nomad can fill for no login, as they are written. */
    public static List<String> unfillableInTokenName(String format) {
        return unfillable(format, OF_THE_METHOD);
    }

    public static List<String> unfillableInBindName(String bindName) {
        return unfillable(bindName, Set.of());
    }

    /** Such as {@code list.groups}, for {@code "sre" in list.groups}. */
    public static List<String> inSelector(String selector) {
        return references(STRING_OR_REFERENCE, selector).toList();
    }

    /** With a star for each placeholder, which can stand for anything. */
    static String asGlob(String template) {
        return PLACEHOLDER.matcher(template).replaceAll(found -> found.group(1) == null ? "$0" : "*");
    }

    private static List<String> unfillable(String template, Set<String> besidesClaims) {
        return placeholders(template)
                .filter(found -> found.group(1).isBlank()
                        || found.group(2).isEmpty()
                        || variables(found).anyMatch(name -> !name.startsWith(CLAIM) && !besidesClaims.contains(name)))
                .map(MatchResult::group)
                .distinct()
                .toList();
    }

    private static Stream<MatchResult> placeholders(String template) {
        return PLACEHOLDER.matcher(template).results().filter(found -> found.group(1) != null);
    }

    private static Stream<String> variables(MatchResult placeholder) {
        return references(STRING_OR_VARIABLE, placeholder.group(1));
    }

    private static Stream<String> references(Pattern pattern, String text) {
        return pattern.matcher(text)
                .results()
                .map(found -> found.group(1))
                .filter(Objects::nonNull)
                .distinct();
    }
}
