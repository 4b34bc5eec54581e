package dev.nomadacl;

import dev.nomadacl.operations.Announcements;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import org.springframework.core.env.StandardEnvironment;

/** The command line. Whatever stops a start is one sentence on standard error, and exit code 1. */
public final class Main {
    private static final String HELP = """
            Nomad ACL Console: see, bulk-create and audit the ACL tokens of a Nomad cluster.

            Usage: java -jar nomad-acl-console.jar [--demo | --help | --version | COMMAND]

              (nothing)   Serve the cluster at NOMAD_ADDR, reading with the management token in NOMAD_TOKEN.
              --demo      Serve a throwaway Nomad on loopback. Needs NOMAD_BIN, or nomad on PATH.
              verify FILE --public-key PEM [--at-least SEQ]
                          Check an exported audit log. Exits with 0 only if it is whole.
              restore FILE
                          Unpack a backup into CONSOLE_DATA_DIR.

            SERVER_ADDRESS (127.0.0.1) and SERVER_PORT (8080) say where to listen, and CONSOLE_DATA_DIR (./data)
            where the audit log lives. The other NOMAD_ variables work as they do for Nomad's CLI.""";

    private Main() {}

    public static void main(String[] args) {
        SmallMachine.spareTheCompiler();
        try {
            List<String> arguments = Arrays.stream(args).skip(1).toList();
            switch (args.length > 0 && !args[0].startsWith("-") ? args[0] : String.join(" ", args)) {
                case "verify" -> System.exit(VerifyCommand.run(arguments, System.out));
                case "restore" ->
                    RestoreCommand.run(arguments, Console.dataFolder(new StandardEnvironment()), System.out);
                case "" -> serve();
                case "--demo" -> Demo.run();
                case "--help", "-h" -> System.out.println(HELP);
                case "--version" ->
                    System.out.println(
                            "Nomad ACL Console " + Main.class.getPackage().getImplementationVersion());
                default -> throw new CannotStart("That is not an option of the console. See --help.");
            }
        } catch (CannotStart e) {
            System.err.println(e.getMessage());
            System.exit(1);
        }
    }

    /** A replica that has lost its turn starts afresh on the same port, which leaves nothing of its old state. */
    private static void serve() {
        Map<String, Object> overrides = Map.of();
        while (true) {
            try (Console console = Console.launch(overrides)) {
                console.awaitReady();
                Announcements.say("Nomad ACL Console is ready at " + console.address());
                overrides = Map.of("server.port", console.address().getPort());
                Announcements.say(console.awaitSpent() + " Starting afresh.");
            }
        }
    }
}
