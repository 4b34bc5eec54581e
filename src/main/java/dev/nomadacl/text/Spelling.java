package dev.nomadacl.text;

import java.util.Collection;
import java.util.Locale;
import java.util.Optional;

/** Finds what a misspelt word was meant to be. */
public final class Spelling {
    private Spelling() {}

    /** The choice that is fewest slips away, ignoring case, if any is close enough to be a typo. */
    public static Optional<String> nearest(String typed, Collection<String> choices) {
        String word = typed.toLowerCase(Locale.ROOT);
        int fewest = (word.length() <= 4 ? 1 : 2) + 1;
        String best = null;
        for (String choice : choices) {
            if (Math.abs(choice.length() - word.length()) < fewest) {
                int slips = slips(word, choice.toLowerCase(Locale.ROOT));
                if (slips < fewest) {
                    fewest = slips;
                    best = choice;
                }
            }
        }
        return Optional.ofNullable(best);
    }

    /** Edit distance in which two swapped neighbours count as one slip. */
    private static int slips(String a, String b) {
        int[][] cost = new int[a.length() + 1][b.length() + 1];
        for (int i = 0; i <= a.length(); i++) {
            for (int j = 0; j <= b.length(); j++) {
                if (i == 0 || j == 0) {
                    cost[i][j] = i + j;
                    continue;
                }
                int replace = cost[i - 1][j - 1] + (a.charAt(i - 1) == b.charAt(j - 1) ? 0 : 1);
                cost[i][j] = Math.min(replace, Math.min(cost[i - 1][j], cost[i][j - 1]) + 1);
                if (i > 1 && j > 1 && a.charAt(i - 1) == b.charAt(j - 2) && a.charAt(i - 2) == b.charAt(j - 1)) {
                    cost[i][j] = Math.min(cost[i][j], cost[i - 2][j - 2] + 1);
                }
            }
        }
        return cost[a.length()][b.length()];
    }
}
