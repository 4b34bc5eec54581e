package dev.nomadacl;

import dev.nomadacl.audit.proof.CheckpointFile;
import dev.nomadacl.audit.proof.SigningKey;
import java.io.IOException;
import java.io.PrintStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipException;
import java.util.zip.ZipFile;
import org.springframework.util.FileSystemUtils;

/** Unpacks a backup into a data folder. It replaces nothing that is there. */
final class RestoreCommand {
    private static final String DATABASE = "console.mv.db";

    private RestoreCommand() {}

    static void run(List<String> arguments, Path folder, PrintStream out) {
        if (arguments.size() != 1) {
            throw new CannotStart("Usage: restore FILE");
        }
        if (Files.exists(folder.resolve(DATABASE))) {
            throw new CannotStart(folder + " has a database already: set CONSOLE_DATA_DIR to an empty folder.");
        }
        boolean hasCheckpoint = Files.exists(folder.resolve(CheckpointFile.FILE));
        try (ZipFile backup = new ZipFile(arguments.get(0))) {
            unpack(backup, hasCheckpoint ? List.of(DATABASE) : List.of(CheckpointFile.FILE, DATABASE), folder);
        } catch (IOException e) {
            throw new CannotStart(
                    arguments.get(0) + " cannot be restored (" + e.getMessage()
                            + "): give a whole file from /api/v1/backup.",
                    e);
        }
        out.println("Restored into " + folder + ".");
        if (hasCheckpoint) {
            out.println(
                    "The folder's own checkpoint was kept. If it is newer than the backup, the log will record that it has lost events.");
        }
        if (Files.notExists(folder.resolve(SigningKey.FILE))) {
            out.println("Put " + SigningKey.FILE
                    + " there before you start, or set CONSOLE_AUDIT_KEY_FILE. Otherwise the console makes a new key.");
            out.println("A checkpoint beside that key file, or in CONSOLE_AUDIT_CHECKPOINT_DIR, counts too."
                    + " Move it away first, or the log will record that it has lost events.");
        }
    }

    /** Nothing takes its place until all has been read and found whole. */
    private static void unpack(ZipFile backup, List<String> names, Path folder) throws IOException {
        Path staging = Files.createTempDirectory(folder, ".restoring-");
        try {
            for (String name : names) {
                extract(backup, name, staging.resolve(name));
            }
            for (String name : names) {
                Files.move(staging.resolve(name), folder.resolve(name));
            }
        } finally {
            FileSystemUtils.deleteRecursively(staging);
        }
    }

    private static void extract(ZipFile backup, String name, Path file) throws IOException {
        ZipEntry entry = backup.getEntry(name);
        if (entry == null) {
            throw new ZipException("it has no " + name);
        }
        try (CheckedInputStream content = new CheckedInputStream(backup.getInputStream(entry), new CRC32())) {
            Files.copy(content, file);
            if (content.getChecksum().getValue() != entry.getCrc()) {
                throw new ZipException(name + " is damaged");
            }
        }
    }
}
