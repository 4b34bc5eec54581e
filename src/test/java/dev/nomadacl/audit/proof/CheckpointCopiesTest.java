package dev.nomadacl.audit.proof;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.Head;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.audit.Source;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.springframework.core.env.MapPropertySource;
import org.springframework.core.env.StandardEnvironment;

class CheckpointCopiesTest {
    @TempDir
    Path root;

    @TempDir
    Path keys;

    @Test
    void replicasShareTheCopyBesideTheirKeyAndEachCopyCounts() throws IOException {
        CheckpointCopies active = copies("one", "", "");
        CheckpointCopies standby = copies("one", "", "");

        standby.keep(checkpoint(3));
        active.keep(checkpoint(7));

        assertThat(standby.heads()).extracting(Head::seq).containsExactly(7L, 3L);
    }

    @Test
    void anotherLogWithTheSameKeyHasItsOwnCopy() throws IOException {
        copies("one?password=old", "", "").keep(checkpoint(7));

        assertThat(copies("two", "", "").heads()).isEmpty();
        assertThat(copies("one?password=new", "", "").heads()).hasSize(1);
    }

    /** A folder that is not there, since root can write to one whatever its mode. */
    @Test
    void aKeyFolderThatCannotBeWrittenLeavesTheDataFolderOrAChosenOne() throws IOException {
        CheckpointCopies alone = copies("one", "sealed", "");
        alone.keep(checkpoint(3));
        assertThat(alone.heads()).extracting(Head::seq).containsExactly(3L);
        assertThat(keys).isEmptyDirectory();

        String chosen = Files.createDirectory(root.resolve("chosen")).toString();
        copies("one", "sealed", chosen).keep(checkpoint(7));
        assertThat(copies("one", "sealed", chosen).heads())
                .extracting(Head::seq)
                .containsExactly(7L);
    }

    @Test
    void aChosenFolderHasToBeWritable() {
        assertThatThrownBy(() -> copies("one", "", root.resolve("missing").toString()))
                .hasMessageContaining("CONSOLE_AUDIT_CHECKPOINT_DIR");
    }

    /** Of a console with a new data folder. */
    private CheckpointCopies copies(String database, String keyFolder, String chosen) throws IOException {
        Map<String, Object> settings = Map.of(
                "console.data-dir",
                Files.createTempDirectory(root, "data").toString(),
                "console.audit.key-file",
                keys.resolve(keyFolder).resolve("key.pem").toString(),
                "console.audit.checkpoint-dir",
                chosen,
                "spring.datasource.url",
                "jdbc:postgresql:" + database);
        StandardEnvironment environment = new StandardEnvironment();
        environment.getPropertySources().addFirst(new MapPropertySource("test", settings));
        return new CheckpointCopies(environment);
    }

    private static AuditEvent checkpoint(long seq) {
        return new AuditEvent(
                seq,
                Instant.now(),
                Checkpoints.ACTION,
                Outcome.SUCCESS,
                Source.CONSOLE,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                null,
                "hash-" + seq);
    }
}
