package dev.nomadacl.audit.proof;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;

/** Replaces a small file whole or not at all, even if the process is killed. */
final class DurableFile {
    private DurableFile() {}

    static void write(Path file, String text) throws IOException {
        // A temporary file can be read by its owner alone.
        Path next = Files.createTempFile(file.toAbsolutePath().getParent(), ".writing-", "");
        try {
            Files.writeString(next, text, StandardOpenOption.WRITE, StandardOpenOption.SYNC);
            Files.move(next, file, StandardCopyOption.ATOMIC_MOVE);
        } finally {
            Files.deleteIfExists(next);
        }
    }
}
