package dev.nomadacl.bench;

import dev.nomadacl.testing.Pki;
import dev.nomadacl.testing.Rig;
import java.util.function.Consumer;

/** Bulk creation over mutual TLS against the same over plain HTTP, each on a fresh Nomad and a fresh console. */
final class TlsBench {
    private TlsBench() {}

    static void run(Report report) {
        double plain = rate(rig -> {});
        double secured = rate(rig -> rig.overMutualTls(Pki.create(rig.data())));
        report.figure("Create and download over plain HTTP, warm", plain, "tokens/s");
        report.figure("Create and download over mutual TLS, warm", secured, "tokens/s");
        report.atLeast("  against plain HTTP", secured / plain, 0.6);
    }

    private static double rate(Consumer<Rig> setUp) {
        try (Lab lab = new Lab()) {
            setUp.accept(lab.rig());
            lab.start();
            // The first rounds only warm the JVM up.
            BulkBench.creationRate(lab);
            return BulkBench.creationRate(lab);
        }
    }
}
