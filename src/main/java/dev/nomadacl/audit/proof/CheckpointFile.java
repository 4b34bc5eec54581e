package dev.nomadacl.audit.proof;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.CanonicalForm;
import dev.nomadacl.audit.Head;
import dev.nomadacl.text.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** One copy of the newest checkpoint, kept outside the database so that a log without its tail is noticed. */
public record CheckpointFile(Path path) {
    public static final String FILE = "audit-checkpoint.json";

    private static final Logger LOG = LoggerFactory.getLogger(CheckpointFile.class);

    /** Empty before the first checkpoint. */
    Optional<Head> head() {
        try {
            return Optional.of(text()).filter(line -> !line.isEmpty()).map(CheckpointFile::headOf);
        } catch (IOException | JacksonException e) {
            throw new IllegalStateException(
                    path + " is not a readable checkpoint: put back the one from the last backup, or remove it.");
        }
    }

    void keep(AuditEvent checkpoint) {
        byte[] line = CanonicalForm.lines(List.of(checkpoint));
        try {
            if (Files.notExists(path) || !Arrays.equals(line, Files.readAllBytes(path))) {
                DurableFile.write(path, new String(line, UTF_8));
            }
        } catch (IOException e) {
            LOG.error("The newest checkpoint cannot be kept in {}: {}", path, e.toString());
        }
    }

    private String text() throws IOException {
        return Files.exists(path) ? Files.readString(path) : "";
    }

    private static Head headOf(String line) {
        JsonNode event = Json.MAPPER.readTree(line);
        return new Head(
                event.required("seq").longValue(), event.required("hash").stringValue());
    }
}
