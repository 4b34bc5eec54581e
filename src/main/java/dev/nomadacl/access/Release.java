package dev.nomadacl.access;

import java.util.Comparator;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** The version of a Nomad server, which settles the words that a policy may use and what they mean. */
public record Release(int major, int minor, int patch) {
    private static final Pattern NUMBERS = Pattern.compile("v?(\\d{1,4})\\.(\\d{1,4})\\.(\\d{1,4})(?:[-+].*)?");
    private static final Comparator<Release> ORDER = Comparator.comparingInt(Release::major)
            .thenComparingInt(Release::minor)
            .thenComparingInt(Release::patch);

    /** Reads text such as {@code 1.6.3} or {@code 1.11.3+ent}. */
    public static Release parse(String text) {
        Matcher numbers = NUMBERS.matcher(text.strip());
        if (!numbers.matches()) {
            throw new IllegalArgumentException(Wording.quote(text) + " is not a Nomad version such as 1.11.3.");
        }
        return new Release(
                Integer.parseInt(numbers.group(1)),
                Integer.parseInt(numbers.group(2)),
                Integer.parseInt(numbers.group(3)));
    }

    boolean atLeast(Release other) {
        return ORDER.compare(this, other) >= 0;
    }

    /** Blocks without a label became an error in patch releases of three lines at once. */
    boolean requiresLabels() {
        return atLeast(new Release(1, 5, 7)) || (atLeast(new Release(1, 4, 11)) && !atLeast(new Release(1, 5, 0)));
    }

    boolean refusesLeadingSlash() {
        return atLeast(new Release(1, 8, 3));
    }

    /** Only a save is refused: a policy that an older version stored keeps working. */
    boolean refusesStrayBlocks() {
        return atLeast(new Release(1, 11, 0));
    }

    @Override
    public String toString() {
        return major + "." + minor + "." + patch;
    }
}
