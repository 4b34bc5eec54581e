package dev.nomadacl.audit.export;

import static java.util.Objects.requireNonNull;

import dev.nomadacl.audit.Attribution;
import dev.nomadacl.audit.AuditNotes;
import dev.nomadacl.audit.CanonicalForm;
import dev.nomadacl.audit.Entry;
import dev.nomadacl.audit.Failure;
import dev.nomadacl.audit.Outcome;
import dev.nomadacl.audit.proof.CheckpointFile;
import dev.nomadacl.audit.proof.Checkpoints;
import dev.nomadacl.audit.proof.SigningKey;
import dev.nomadacl.signin.Caller;
import dev.nomadacl.store.DatabaseFile;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.CacheControl;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.security.core.annotation.AuthenticationPrincipal;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ResponseStatusException;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** A zip of the database and the checkpoint that goes with it. The signing key never leaves by HTTP. */
@RestController
class BackupRoute {
    private static final String ACTION = "audit.backup";
    private static final int CHUNK = 1 << 16;

    private final DatabaseFile database;
    private final Checkpoints checkpoints;
    private final SigningKey key;
    private final AuditNotes notes;

    BackupRoute(DatabaseFile database, Checkpoints checkpoints, SigningKey key, AuditNotes notes) {
        this.database = database;
        this.checkpoints = checkpoints;
        this.key = key;
        this.notes = notes;
    }

    @PostMapping("/api/v1/backup")
    Mono<Void> backup(@AuthenticationPrincipal Caller caller, ServerWebExchange exchange) {
        if (!database.exists()) {
            throw new ResponseStatusException(
                    HttpStatus.UNPROCESSABLE_CONTENT,
                    "The console does not keep this database in a file. Back it up with its own tools.");
        }
        // The checkpoint comes first, so that the copy is sure to hold it.
        Attribution by = Attribution.to(caller);
        Mono<Map<String, String>> proof = Mono.defer(() -> checkpoints.signAfter(List.of(Entry.success(ACTION, by))))
                .map(checkpoint -> Map.of(
                        CheckpointFile.FILE,
                        CanonicalForm.of(checkpoint) + "\n",
                        "audit-public-key.pem",
                        key.publicPem()));
        return database.backup(proof, zip -> send(zip, exchange.getResponse()))
                .doOnError(
                        ResponseStatusException.class,
                        failure -> notes.note(Entry.of(ACTION, Outcome.FAILURE, by)
                                .failing(Failure.of(requireNonNull(failure.getReason())))));
    }

    private static Mono<Void> send(Path zip, ServerHttpResponse response) {
        response.getHeaders().setContentType(MediaType.parseMediaType("application/zip"));
        response.getHeaders().setCacheControl(CacheControl.noStore());
        response.getHeaders().set(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"console-backup.zip\"");
        return response.writeWith(DataBufferUtils.read(zip, response.bufferFactory(), CHUNK));
    }
}
