package dev.nomadacl.bench;

import java.text.DecimalFormat;
import java.text.DecimalFormatSymbols;
import java.util.Locale;

/** Prints a part's figures as they come, in Markdown tables. A missed target fails nothing: timings differ from run to run. */
final class Report {
    private final long began = System.nanoTime();
    private String took = "";
    private int met;
    private int missed;
    private boolean failed;

    Report(String title) {
        System.out.println("\n## " + title);
    }

    void say(String sentence) {
        System.out.println("\n" + sentence);
    }

    void table(String... headings) {
        System.out.println();
        cells(headings);
        System.out.println("|---".repeat(headings.length) + "|");
    }

    void table() {
        table("Work", "Result", "Against", "Target");
    }

    void row(String work, String result) {
        cells(work, result, "", "");
    }

    void row(String work, String result, Ratio ratio) {
        String verdict = ratio.target().isEmpty() ? "" : ratio.target() + ", " + verdict(ratio.met());
        cells(work, result, number(ratio.value()) + " " + ratio.words(), verdict);
    }

    void row(String work, String result, String target, boolean isMet) {
        cells(work, result, "", target + ", " + verdict(isMet));
    }

    void cells(String work, String result, String against, String target) {
        System.out.printf("| %-64s | %-20s | %-40s | %-26s |%n", work, result, against, target);
    }

    private void cells(String[] four) {
        cells(four[0], four[1], four[2], four[3]);
    }

    private String verdict(boolean isMet) {
        met += isMet ? 1 : 0;
        missed += isMet ? 0 : 1;
        return isMet ? "met" : "**missed**";
    }

    void fail(String what, Throwable failure) {
        failed = true;
        say("**Failed**: " + what);
        failure.printStackTrace(System.err);
    }

    void end() {
        took = seconds((System.nanoTime() - began) / 1e6);
        say("This part took " + took + ".");
    }

    boolean failed() {
        return failed;
    }

    String took() {
        return took;
    }

    String tally() {
        return met + " met, " + missed + " missed";
    }

    /** Three digits, or all those before the point. */
    static String number(double value) {
        return new DecimalFormat(
                        value < 10 ? "0.##" : value < 100 ? "0.#" : "#,##0",
                        DecimalFormatSymbols.getInstance(Locale.US))
                .format(value);
    }

    static String ms(double millis) {
        return number(millis) + " ms";
    }

    static String seconds(double millis) {
        return number(millis / 1_000) + " s";
    }

    static String rate(double perSecond) {
        return number(perSecond) + " a second";
    }

    static String megabytes(long bytes) {
        return number((double) bytes / (1 << 20)) + " MB";
    }
}
