package dev.nomadacl.bench;

import dev.nomadacl.text.Words;

/** From asking for the token list until its first rows show, against Nomad's UI. */
record ListBench(Options options, Report report) implements Runnable {
    static final int VISITS = 7;

    private static final int NOMAD_VISITS = 3;

    @Override
    public void run() {
        report.say("A new Chromium profile each time; the median of " + VISITS + " visits, and of " + NOMAD_VISITS
                + " to Nomad's UI.");
        report.table();
        try (Lab lab = new Lab(options)) {
            lab.start();
            compare(lab, 100, 5);
            compare(lab, 1_000, 20);
        }
    }

    static void fillUpTo(Lab lab, int tokens) {
        int missing = tokens - lab.rig().admin().tokens().size();
        lab.bare().create(BareClient.bodies(lab.fleet().tokens(tokens, missing)));
    }

    private void compare(Lab lab, int tokens, double target) {
        fillUpTo(lab, tokens);
        String size = Words.count(tokens, "token") + ": ";
        Visit nomad = Visit.median(NOMAD_VISITS, () -> Visit.toNomad(lab));
        report.row(size + "first rows in Nomad's UI", Report.ms(nomad.millis()));
        report.row(size + "transferred by Nomad's UI", Report.number(nomad.kilobytes()) + " KB");
        double first = Visit.toConsole(lab).millis();
        report.row(
                size + "first rows, the console's first visit at this size",
                Report.ms(first),
                Ratio.of(nomad.millis() / first, "times sooner"));
        Visit console = Visit.median(VISITS, () -> Visit.toConsole(lab));
        report.row(
                size + "first rows in the console",
                Report.ms(console.millis()),
                Ratio.of(nomad.millis() / console.millis(), "times sooner").atLeast(target));
        console.printSize(size + "transferred by the console", report);
    }
}
