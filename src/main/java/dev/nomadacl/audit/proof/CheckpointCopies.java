package dev.nomadacl.audit.proof;

import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.Head;
import dev.nomadacl.text.Hashes;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;

/**
 * The newest checkpoint in the data folder, and again beside a key that is elsewhere, out of reach of whoever can edit
 * only the data. The log has to hold what each copy says, so neither a stale nor a forged one hides the other.
 */
@Component
final class CheckpointCopies {
    private static final Logger LOG = LoggerFactory.getLogger(CheckpointCopies.class);

    private final List<CheckpointFile> read = new ArrayList<>();
    private final List<CheckpointFile> written = new ArrayList<>();

    CheckpointCopies(Environment settings) {
        Path data = absolute(settings.getRequiredProperty("console.data-dir"));
        String chosen = settings.getProperty("console.audit.checkpoint-dir", "");
        String key = settings.getProperty("console.audit.key-file", "");
        if (!chosen.isEmpty() && !isWritable(absolute(chosen))) {
            throw new IllegalArgumentException(
                    "Set CONSOLE_AUDIT_CHECKPOINT_DIR to a folder that exists and that the console can write to.");
        }
        Path apart = !chosen.isEmpty()
                ? absolute(chosen)
                : key.isEmpty() ? data : absolute(key).resolveSibling("");
        if (!apart.equals(data)) {
            addApart(apart, nameFor(settings));
        }
        read.add(new CheckpointFile(data.resolve(CheckpointFile.FILE)));
        written.add(new CheckpointFile(data.resolve(CheckpointFile.FILE)));
    }

    /** Read from disk each time, since replicas may share the key's folder. */
    List<Head> heads() {
        return read.stream().flatMap(file -> file.head().stream()).distinct().toList();
    }

    synchronized void keep(AuditEvent checkpoint) {
        written.forEach(file -> file.keep(checkpoint));
    }

    private void addApart(Path folder, String name) {
        CheckpointFile file = new CheckpointFile(folder.resolve(name));
        read.add(file);
        if (isWritable(folder)) {
            written.add(file);
        } else {
            LOG.warn(
                    "The key's folder {} is read-only, so the newest checkpoint is only in the data folder."
                            + " Set CONSOLE_AUDIT_CHECKPOINT_DIR to keep a copy apart from the log.",
                    folder);
        }
    }

    /**
     * Logs that share a key must not take each other's checkpoints for a lost tail. The name comes from the settings,
     * since whoever replaces the database could choose one that came from there.
     */
    private static String nameFor(Environment settings) {
        String database = settings.getProperty("spring.datasource.username", "") + " "
                + settings.getRequiredProperty("spring.datasource.url").replaceAll("(?i)password=[^&;]*", "");
        return "audit-checkpoint-" + Hashes.sha256(database).substring(0, 8) + ".json";
    }

    private static boolean isWritable(Path folder) {
        return Files.isDirectory(folder) && Files.isWritable(folder);
    }

    private static Path absolute(String path) {
        return Path.of(path).toAbsolutePath().normalize();
    }
}
