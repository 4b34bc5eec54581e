package dev.nomadacl.store;

import static org.assertj.core.api.Assertions.assertThat;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditLog;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.testing.Events;
import dev.nomadacl.testing.Rig;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class CompactionTest {
    @Test
    void theFileShrinksOnceUrgentWorkEndsAndNoReadOrWriteFails() throws IOException {
        try (Rig rig = Rig.standard().with("console.compaction-slack", "2MB").start()) {
            Path file = rig.data().resolve("console.mv.db");
            Store store = rig.console().bean(Store.class);
            AuditLog log = rig.console().bean(AuditLog.class);
            AtomicBoolean urgent = new AtomicBoolean(true);
            store.busyWhile(urgent::get);
            AtomicInteger written = new AtomicInteger();
            Runnable writeAndRead = () -> {
                log.record(Entry.success("test.small", Attribution.CONSOLE)).block();
                assertThat(store.read(sql -> sql.list(
                                        "select seq from audit_event where action = 'test.small'", (row, n) -> n))
                                .block())
                        .hasSize(written.incrementAndGet());
            };
            while (Files.size(file) < 10_000_000) {
                writeAndRead.run();
            }

            urgent.set(false);
            for (long size = 0; Files.size(file) >= size; writeAndRead.run()) {
                size = Files.size(file) / 2;
                assertThat(written).hasValueLessThan(20_000);
            }

            assertThat(rig.api().audit("action:test.small")).hasSize(written.get());
            assertThat(Events.verify(rig.api()).path("valid").asBoolean()).isTrue();
        }
    }
}
