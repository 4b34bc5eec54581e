package dev.nomadacl.audit.proof;

import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.CanonicalForm;
import dev.nomadacl.audit.Head;
import dev.nomadacl.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.beans.factory.annotation.Value;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** The newest checkpoint, kept outside the database so that a log without its tail is noticed. */
@Component
public final class CheckpointFile {
    public static final String FILE = "audit-checkpoint.json";

    private static final Logger LOG = LoggerFactory.getLogger(CheckpointFile.class);

    private final Path file;
    private volatile String line = "";

    CheckpointFile(@Value("${console.data-dir}") String folder) {
        this.file = Path.of(folder, FILE);
        try {
            line = Files.exists(file) ? Files.readString(file) : "";
            head();
        } catch (IOException | JacksonException e) {
            throw new IllegalStateException(
                    file + " is not a readable checkpoint: put back the one from the last backup, or remove it.");
        }
    }

    /** Empty before the first checkpoint. */
    public String text() {
        return line;
    }

    Head head() {
        if (line.isEmpty()) {
            return Head.EMPTY;
        }
        JsonNode event = Json.MAPPER.readTree(line);
        return new Head(
                event.required("seq").longValue(), event.required("hash").stringValue());
    }

    synchronized void keep(AuditEvent checkpoint) {
        String next = CanonicalForm.of(checkpoint) + "\n";
        try {
            if (!next.equals(line)) {
                DurableFile.write(file, next);
                line = next;
            }
        } catch (IOException e) {
            LOG.error("The newest checkpoint cannot be kept in {}: {}", file, e.toString());
        }
    }
}
