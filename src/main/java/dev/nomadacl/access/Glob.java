package dev.nomadacl.access;

import java.util.Set;
import java.util.TreeSet;

/** Patterns in which {@code *} stands for any text. A star in the text is matched only by a star in the pattern. */
final class Glob {
    private Glob() {}

    /** With a pattern as the text, this tells whether the first matches everything that the second does. */
    static boolean matches(String pattern, String text) {
        int inPattern = 0;
        int afterStar = -1;
        int starEnd = 0;
        for (int inText = 0; inText < text.length(); ) {
            if (starAt(pattern, inPattern)) {
                afterStar = ++inPattern;
                starEnd = inText;
            } else if (inPattern < pattern.length() && pattern.charAt(inPattern) == text.charAt(inText)) {
                inPattern++;
                inText++;
            } else if (afterStar < 0) {
                return false;
            } else {
                inPattern = afterStar;
                inText = ++starEnd;
            }
        }
        while (starAt(pattern, inPattern)) {
            inPattern++;
        }
        return inPattern == pattern.length();
    }

    /** Whether some text matches both. If both have stars, only what lies outside the stars can conflict. */
    static boolean overlap(String a, String b) {
        if (a.indexOf('*') < 0 || b.indexOf('*') < 0) {
            return matches(a, b) || matches(b, a);
        }
        int head = Math.min(a.indexOf('*'), b.indexOf('*'));
        int tail = Math.min(a.length() - a.lastIndexOf('*'), b.length() - b.lastIndexOf('*')) - 1;
        return a.regionMatches(0, b, 0, head) && a.regionMatches(a.length() - tail, b, b.length() - tail, tail);
    }

    /** Patterns that together match exactly the texts that match both of two overlapping patterns. */
    static Set<String> intersect(String a, String b, Budget budget) {
        if (matches(a, b) || matches(b, a)) {
            return Set.of(matches(a, b) ? b : a);
        }
        Set<String> found = new TreeSet<>();
        weave(a, b, "", found, budget);
        return found;
    }

    /** Tries every way to lay what is left of each pattern over the other. */
    private static void weave(String a, String b, String woven, Set<String> found, Budget budget) {
        if (!overlap(a, b) || !budget.spend(1 + woven.length())) {
            return;
        }
        if (a.isEmpty() || b.isEmpty()) {
            found.add(woven);
        } else if (starAt(a, 0) && starAt(b, 0)) {
            String open = woven.endsWith("*") ? woven : woven + "*";
            weave(a.substring(1), b, open, found, budget);
            weave(a, b.substring(1), open, found, budget);
        } else if (starAt(a, 0)) {
            weave(a.substring(1), b, woven, found, budget);
            weave(a, b.substring(1), woven + b.charAt(0), found, budget);
        } else if (starAt(b, 0)) {
            weave(b, a, woven, found, budget);
        } else {
            weave(a.substring(1), b.substring(1), woven + a.charAt(0), found, budget);
        }
    }

    private static boolean starAt(String pattern, int index) {
        return index < pattern.length() && pattern.charAt(index) == '*';
    }
}
