package dev.nomadacl.testing;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.util.concurrent.CompletableFuture;

/** The exit status and output of a program that has run to its end. */
public record Finished(int status, String out, String err) {

    public static Finished run(ProcessBuilder program) {
        try {
            Process process = program.start();
            process.getOutputStream().close();
            var err = CompletableFuture.supplyAsync(
                    () -> text(process.getErrorStream()), task -> new Thread(task).start());
            String out = text(process.getInputStream());
            return new Finished(process.onExit().join().exitValue(), out, err.join());
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    private static String text(InputStream stream) {
        try (stream) {
            return new String(stream.readAllBytes(), UTF_8);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
