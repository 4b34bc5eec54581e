package dev.nomadacl.audit.export;

import dev.nomadacl.audit.AuditEvent;
import dev.nomadacl.audit.CanonicalForm;
import dev.nomadacl.web.Download;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.springframework.http.ResponseEntity;
import reactor.core.publisher.Flux;

enum ExportFormat {
    CSV,
    JSONL,
    OCSF;

    static Optional<ExportFormat> named(String name) {
        return Arrays.stream(values())
                .filter(format -> format.name().equalsIgnoreCase(name))
                .findFirst();
    }

    String label() {
        return name().toLowerCase(Locale.ROOT);
    }

    ResponseEntity<Flux<byte[]>> file(String name, Flux<List<AuditEvent>> pages) {
        return switch (this) {
            case CSV -> Download.CSV.of(name, EventColumns.ALL, pages);
            case JSONL -> Download.JSON_LINES.attachment(name).body(pages.map(CanonicalForm::lines));
            case OCSF ->
                Download.JSON_LINES.of(
                        name + ".ocsf",
                        List.of(),
                        pages.map(page -> page.stream().map(Ocsf::of).toList()));
        };
    }
}
