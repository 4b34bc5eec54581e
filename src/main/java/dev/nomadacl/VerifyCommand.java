package dev.nomadacl;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.nomadacl.audit.proof.ChainCheck;
import dev.nomadacl.audit.proof.Pem;
import dev.nomadacl.audit.proof.Verdict;
import dev.nomadacl.text.Words;
import java.io.IOException;
import java.io.PrintStream;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.PublicKey;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.stream.Stream;

/** Checks an exported log, with no database and no Nomad. */
final class VerifyCommand {
    private static final String USAGE = "Usage: verify FILE --public-key PEM [--at-least SEQ]";

    private VerifyCommand() {}

    /** Gives the exit code. */
    static int run(List<String> arguments, PrintStream out) {
        List<String> rest = new ArrayList<>(arguments);
        String key = take(rest, "--public-key").orElseThrow(() -> new CannotStart(USAGE));
        String atLeast = take(rest, "--at-least").orElse("0");
        if (rest.size() != 1 || !atLeast.matches("\\d{1,18}")) {
            throw new CannotStart(USAGE);
        }
        Verdict verdict = check(Path.of(rest.get(0)), new ChainCheck(publicKey(Path.of(key))))
                .end(Long.parseLong(atLeast));
        Verdict.Signed last = verdict.checkpoint();
        out.println(
                verdict.valid() && last != null
                        ? "The log is whole: " + Words.count(verdict.events(), "event") + ", up to checkpoint "
                                + last.seq() + " of " + last.time() + "."
                        : "The log is NOT whole. First bad event: " + verdict.firstBadSeq() + ".");
        verdict.problems().forEach(problem -> out.println(problem.message()));
        verdict.notes().forEach(out::println);
        return verdict.valid() ? 0 : 1;
    }

    private static Optional<String> take(List<String> arguments, String option) {
        int at = arguments.indexOf(option);
        if (at < 0 || at == arguments.size() - 1) {
            return Optional.empty();
        }
        arguments.remove(at);
        return Optional.of(arguments.remove(at));
    }

    private static PublicKey publicKey(Path file) {
        try {
            return Pem.publicKey(Files.readString(file));
        } catch (IOException | GeneralSecurityException e) {
            throw new CannotStart(
                    "Give --public-key a file with the key from /api/v1/audit/public-key: " + file + " is not one.", e);
        }
    }

    /** ISO 8859-1 leaves each byte as it is. */
    private static ChainCheck check(Path file, ChainCheck check) {
        try (Stream<String> lines = Files.lines(file, ISO_8859_1)) {
            lines.filter(line -> !line.isEmpty()).forEach(line -> check.accept(line.getBytes(ISO_8859_1)));
            return check;
        } catch (IOException | UncheckedIOException e) {
            throw new CannotStart("Give verify an exported JSON Lines file: " + file + " cannot be read.", e);
        }
    }
}
