package dev.nomadacl.batch.file;

import dev.nomadacl.text.Spelling;
import dev.nomadacl.text.Words;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The columns that mean something in a file, and the titles that people give them. */
enum Column {
    NAME("name", "names tokenname tokennames"),
    TYPE("type", "tokentype kind"),
    POLICIES("policies", "policy policys policyname policynames aclpolicy aclpolicies"),
    ROLES("roles", "role rolename rolenames aclrole aclroles"),
    TTL(
            "ttl",
            "expirationttl expiryttl tokenttl lifetime timetolive duration expiresin expiresafter validfor validity"
                    + " ttlseconds ttlminutes ttlhours ttldays"),
    GLOBAL("global", "isglobal globaltoken"),
    REGION("region", "nomadregion"),
    COUNT("count", "copies quantity qty tokencount numberoftokens"),
    OWNER("owner", "ownedby tokenowner"),
    NOTE("note", "notes comment comments description"),

    ACCESSOR("accessorId", "accessor"),
    SECRET("secretId", "secret tokensecret"),
    CREATOR("creator", ""),
    CREATED("createdAt", "createtime"),
    EXPIRES(
            "expiresAt",
            "expires expire expiry expiration expireson expirydate expirationdate expiredate expirytime"
                    + " expirationtime validuntil validto enddate");

    private static final int LONGEST_TITLE = 80;
    private static final Pattern DECORATION = Pattern.compile("\\([^()]*\\)|[^\\p{L}\\p{N}]");
    private static final Map<String, Column> BY_KEY = Arrays.stream(values())
            .flatMap(column -> column.keys().map(key -> Map.entry(key, column)))
            .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));

    private final String title;
    private final String aliases;

    Column(String title, String aliases) {
        this.title = title;
        this.aliases = aliases;
    }

    static Optional<Column> titled(String title) {
        return Optional.ofNullable(BY_KEY.get(key(title)));
    }

    /** The column that a title was probably meant to be, among those that a request could have and lacks. */
    static Optional<Column> misspeltAs(String title, Collection<Column> present) {
        String typed = key(title);
        // Two letters more make another word: "title" is not "ttl", nor "account" "count".
        List<String> choices = BY_KEY.entrySet().stream()
                .filter(known -> Math.abs(known.getKey().length() - typed.length()) <= 1)
                .filter(known -> known.getValue().isRequested() && !present.contains(known.getValue()))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
        return Spelling.nearest(typed, choices).map(BY_KEY::get);
    }

    static String requestedTitles() {
        return Arrays.stream(values())
                .filter(Column::isRequested)
                .map(Column::title)
                .collect(Collectors.joining(", "));
    }

    /** The others are the read-only columns of our own downloads. */
    boolean isRequested() {
        return compareTo(NOTE) <= 0;
    }

    String title() {
        return title;
    }

    private Stream<String> keys() {
        return Words.list(key(title) + " " + aliases).stream();
    }

    /** Letter case, spaces, punctuation and remarks in brackets do not tell titles apart. */
    private static String key(String title) {
        String text = Words.trim(title);
        return text.length() > LONGEST_TITLE
                ? ""
                : DECORATION.matcher(text).replaceAll("").toLowerCase(Locale.ROOT);
    }
}
