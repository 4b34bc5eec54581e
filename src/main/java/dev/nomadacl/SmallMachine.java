package dev.nomadacl;

import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.nio.file.Files;
import java.nio.file.Path;
import javax.management.JMException;
import javax.management.ObjectName;

/**
 * On one or two cores the JVM's optimising compiler takes more of the machine than it gives back: it spends the first
 * several batches on Reactor's and Netty's deep call chains. There it is kept to the tight loops. A jar cannot carry JVM
 * options, so this is done at start, unless the operator has chosen compilers themselves.
 */
final class SmallMachine {
    private static final int MOST_CORES = 2;
    private static final String DIRECTIVES = """
            [
              {
                match: [
                  "sun/security/provider/*.*", "com/sun/crypto/*.*", "java/lang/String*.*", "java/util/concurrent/ConcurrentHashMap*.*",
                  "dev/nomadacl/text/Storable.*", "dev/nomadacl/inventory/Stretch.*", "dev/nomadacl/token/*.*", "dev/nomadacl/access/*.*", "dev/nomadacl/grants/*.*",
                  "dev/nomadacl/audit/CanonicalForm.*", "dev/nomadacl/audit/EventTable.read", "dev/nomadacl/audit/Unreadable.*", "dev/nomadacl/audit/export/*.*",
                  "org/h2/mvstore/Cursor.*", "org/h2/mvstore/Page*.read*", "org/h2/mvstore/DataUtils.read*", "org/h2/mvstore/db/ValueDataType.write*", "org/h2/mvstore/db/*.read*",
                  "org/h2/mvstore/tx/*.read*", "org/h2/compress/*.*", "org/h2/command/query/Select*.fetchNextRow",
                  "dev/nomadacl/web/Download*.*", "de/siegmar/fastcsv/*.*", "tools/jackson/core/json/*.*", "tools/jackson/databind/node/*.serialize*"
                ],
                c2: { Exclude: false }
              },
              { match: "*.*", c2: { Exclude: true } }
            ]""";

    private SmallMachine() {}

    static void spareTheCompiler() {
        boolean chosen = ManagementFactory.getRuntimeMXBean().getInputArguments().stream()
                .anyMatch(option -> option.contains("Tiered"));
        if (chosen || Runtime.getRuntime().availableProcessors() > MOST_CORES) {
            return;
        }
        try {
            Path file = Files.writeString(Files.createTempFile("compiler-", ".json"), DIRECTIVES);
            try {
                ManagementFactory.getPlatformMBeanServer()
                        .invoke(
                                new ObjectName("com.sun.management:type=DiagnosticCommand"),
                                "compilerDirectivesAdd",
                                new Object[] {new String[] {file.toString()}},
                                new String[] {String[].class.getName()});
            } finally {
                Files.delete(file);
            }
        } catch (IOException | JMException notHotSpotOrNoTemporaryFolder) {
            // The console is then only slower to warm up.
        }
    }
}
