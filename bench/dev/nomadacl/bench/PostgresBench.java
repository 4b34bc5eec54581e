package dev.nomadacl.bench;

import dev.nomadacl.testing.LocalPostgres;
import dev.nomadacl.testing.Rig;
import java.util.function.Consumer;

/** Bulk creation on a PostgreSQL with its default durability, against the default database. Each has a new Nomad. */
final class PostgresBench {
    private PostgresBench() {}

    static void run(Report report) {
        double standard = warmRate(rig -> {});
        report.figure("Create and download on the default database, warm", standard, "tokens/s");
        try (LocalPostgres server = new LocalPostgres()) {
            double postgres = warmRate(rig -> rig.storingIn(server));
            report.figure("Create and download on PostgreSQL, warm", postgres, "tokens/s");
            report.atLeast("  against the default", postgres / standard, 0.6);
        }
    }

    /** The first round is the slowest, so the median leaves it out. */
    private static double warmRate(Consumer<Rig> setUp) {
        try (Lab lab = new Lab()) {
            setUp.accept(lab.rig());
            lab.start();
            return BulkBench.creationRate(lab);
        }
    }
}
