package dev.nomadacl.nomad;

import dev.nomadacl.text.Uuids;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/** The console's own token: given once, or kept in a file that something else renews. */
public final class ConsoleToken {
    private final @Nullable Path file;
    private volatile Secret current;

    private ConsoleToken(@Nullable Path file, Secret current) {
        this.file = file;
        this.current = current;
    }

    /** The file wins, since a Nomad job or an operator's shell may have a NOMAD_TOKEN that is meant for something else. */
    static ConsoleToken from(@Nullable String given, @Nullable String file) {
        if (file != null) {
            return new ConsoleToken(Path.of(file), secretIn(Path.of(file)));
        }
        if (given == null) {
            throw new IllegalArgumentException(
                    "Set NOMAD_TOKEN to the secret of a management token, or start with --demo to try the console.");
        }
        if (!Uuids.isUuid(given)) {
            throw new IllegalArgumentException(
                    "NOMAD_TOKEN is not a token's secret: set it to the Secret ID of a management token.");
        }
        return new ConsoleToken(null, new Secret(given));
    }

    public Secret current() {
        return current;
    }

    /** Where the token came from, as a message would name it. */
    public String setting() {
        return file == null ? "NOMAD_TOKEN" : "the token in NOMAD_TOKEN_FILE";
    }

    /**
     * What the file holds, if that is not the token in use. It blocks.
     *
     * @throws IllegalArgumentException with a sentence that says what is wrong with the file
     */
    public @Nullable Secret offered() {
        Secret found = file == null ? current : secretIn(file);
        return found.reveal().equals(current.reveal()) ? null : found;
    }

    public void use(Secret renewed) {
        current = renewed;
    }

    private static Secret secretIn(Path file) {
        try {
            String text = Files.readString(file).strip();
            if (!Uuids.isUuid(text)) {
                throw new IllegalArgumentException(
                        "Check NOMAD_TOKEN_FILE: its file must hold a Secret ID and nothing else.");
            }
            return new Secret(text);
        } catch (IOException e) {
            throw new IllegalArgumentException("Check NOMAD_TOKEN_FILE: it names no text file that can be read.", e);
        }
    }
}
