package dev.nomadacl.bench;

/**
 * One figure against another.
 *
 * @param target empty if there is none
 */
record Ratio(double value, String words, String target, boolean met) {
    /** The words follow the number, as in "0.5 of the limit". */
    static Ratio of(double value, String words) {
        return new Ratio(value, words, "", true);
    }

    Ratio atLeast(double least) {
        return new Ratio(value, words, "At least " + Report.number(least), value >= least);
    }

    Ratio atMost(double most) {
        return new Ratio(value, words, "At most " + Report.number(most), value <= most);
    }

    Ratio orElse(boolean metAnotherWay) {
        return new Ratio(value, words, target, met || metAnotherWay);
    }
}
