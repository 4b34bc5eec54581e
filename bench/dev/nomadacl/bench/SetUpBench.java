package dev.nomadacl.bench;

import dev.nomadacl.testing.LocalPostgres;
import dev.nomadacl.testing.Pki;
import dev.nomadacl.testing.Rig;
import java.util.function.Consumer;

/** Bulk creation over mutual TLS, and on PostgreSQL with its default durability, against the default set-up. */
final class SetUpBench {
    private SetUpBench() {}

    static void run(Report report) {
        double standard = warmRate(rig -> {});
        report.figure("Create and download, over plain HTTP and on H2", standard, "tokens/s");
        double secured = warmRate(rig -> rig.overMutualTls(Pki.create(rig.data())));
        report.figure("Over mutual TLS", secured, "tokens/s");
        report.atLeast("  against the default", secured / standard, 0.6);
        try (LocalPostgres server = new LocalPostgres()) {
            double postgres = warmRate(rig -> rig.storingIn(server));
            report.figure("On PostgreSQL", postgres, "tokens/s");
            report.atLeast("  against the default", postgres / standard, 0.6);
        }
    }

    /** On a new Nomad and a new console. The first round is the slowest, so the median leaves it out. */
    private static double warmRate(Consumer<Rig> setUp) {
        try (Lab lab = new Lab()) {
            setUp.accept(lab.rig());
            lab.start();
            return BulkBench.creationRate(lab);
        }
    }
}
