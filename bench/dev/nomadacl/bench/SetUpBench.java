package dev.nomadacl.bench;

import dev.nomadacl.testing.LocalPostgres;
import dev.nomadacl.testing.Pki;
import dev.nomadacl.testing.Rig;
import java.util.function.Consumer;

/** Bulk creation over mutual TLS, and on PostgreSQL with its default durability, against the default set-up. */
record SetUpBench(Options options, Report report) implements Runnable {
    @Override
    public void run() {
        report.table();
        double standard = warmRate(rig -> {});
        report.row("Create and download, warm, over plain HTTP and on H2", Report.rate(standard));
        compare("Over mutual TLS", warmRate(rig -> rig.overMutualTls(Pki.create(rig.data()))), standard);
        try (LocalPostgres server = new LocalPostgres()) {
            compare("On PostgreSQL", warmRate(rig -> rig.storingIn(server)), standard);
        }
    }

    private void compare(String setUp, double rate, double standard) {
        report.row(
                setUp,
                Report.rate(rate),
                Ratio.of(rate / standard, "of the default").atLeast(0.6));
    }

    /** On a new Nomad and a new console. */
    private double warmRate(Consumer<Rig> setUp) {
        try (Lab lab = new Lab(options)) {
            setUp.accept(lab.rig());
            lab.start();
            return Creation.warmRate(lab, options, options.scaled(BulkBench.TOKENS));
        }
    }
}
